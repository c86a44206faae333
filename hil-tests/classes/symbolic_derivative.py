"""Expressions as frozen dataclasses, rewritten with match."""

from __future__ import annotations
import math
from dataclasses import dataclass
from typing import Union


@dataclass(frozen=True)
class Var:
    name: str


@dataclass(frozen=True)
class Add:
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Mul:
    left: Expr
    right: Expr


@dataclass(frozen=True)
class Call:
    function: str
    argument: Expr


Expr = Union[int, float, Var, Add, Mul, Call]


def derive(e: Expr, x: Var) -> Expr:
    match e:
        case int() | float():
            return 0
        case Var():
            return int(e == x)
        case Add(a, b):
            return Add(derive(a, x), derive(b, x))
        case Mul(a, b):
            return Add(Mul(derive(a, x), b), Mul(a, derive(b, x)))
        case Call("sin", a):
            return Mul(Call("cos", a), derive(a, x))
        case Call(function="cos", argument=a):
            return Mul(Mul(-1, Call("sin", a)), derive(a, x))
    raise NotImplementedError(e)


def simplify(e: Expr) -> Expr:
    if isinstance(e, Add | Mul):
        e = type(e)(simplify(e.left), simplify(e.right))
    match e:
        case Add(0, a) | Add(a, 0) | Mul(1, a) | Mul(a, 1):
            return a
        case Mul(0, _) | Mul(_, 0):
            return 0
        case Add(a, b) if a == b:
            return Mul(2, a)
        case _:
            return e


def value(e: Expr, **names: float) -> float:
    match e:
        case Var(name):
            return names[name]
        case Add(a, b):
            return value(a, **names) + value(b, **names)
        case Mul(a, b):
            return value(a, **names) * value(b, **names)
        case Call(f, a):
            return {"sin": math.sin, "cos": math.cos}[f](value(a, **names))
        case number:
            return number


x = Var("x")
f = Add(Mul(x, x), Call("sin", Mul(0.5, x)))
seen = {f}
for _ in range(2):
    f = simplify(derive(f, x))
    seen.add(f)
    print(f, round(value(f, x=1.0), 6))
print(len(seen))
