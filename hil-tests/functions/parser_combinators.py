"""Parsers built from closures and operators."""

from typing import Callable, Generic, Optional, TypeVar

T = TypeVar("T")
U = TypeVar("U")


class P(Generic[T]):
    def __init__(self, run: Callable[[str, int], Optional[tuple[T, int]]]):
        self.run = run

    def __or__(self, other: "P[T]") -> "P[T]":
        return P(lambda s, i: self.run(s, i) or other.run(s, i))

    def __and__(self, other):
        def run(s, i):
            if (a := self.run(s, i)) and (b := other.run(s, a[1])):
                return (a[0], b[0]), b[1]
            return None

        return P(run)

    def __rshift__(self, f: Callable[[T], U]) -> "P[U]":
        def run(s, i):
            r = self.run(s, i)
            return r and (f(r[0]), r[1])

        return P(run)

    def many(self) -> "P[list[T]]":
        def run(s, i):
            out = []
            while r := self.run(s, i):
                value, i = r
                out.append(value)
            return out, i

        return P(run)


def char(allowed: str) -> P[str]:
    return P(lambda s, i: (s[i], i + 1) if s[i : i + 1] and s[i] in allowed else None)


def fold(parsed):
    total, rest = parsed
    for symbol, value in rest:
        total = {"+": total + value, "-": total - value, "*": total * value}[symbol]
    return total


digit = char("0123456789")
number = (digit & digit.many()) >> (lambda p: int(p[0] + "".join(p[1])))
atom = number | (char("(") & P(lambda s, i: expr.run(s, i)) & char(")")) >> (lambda p: p[0][1])
term = (atom & (char("*") & atom).many()) >> fold
expr = (term & (char("+-") & term).many()) >> fold
for text in ("12+3*4", "(1+2)*(10-3)", "7*", "x"):
    print(text, expr.run(text, 0))
