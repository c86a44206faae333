"""What a program must print: what CPython prints. Checks are added only to watch it."""

import ast
import gc
import io
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

WRAPPING = (ast.Add, ast.Sub, ast.Mult, ast.LShift, ast.BitOr, ast.BitXor, ast.USub, ast.Invert)
# For each program in a file.
MOST_CHECKS = 20_000
MOST_OUTPUT = 20_000
LONGEST = 2_000
# Arithmetic takes time by the square of a number's size. At this size it counts as one more check.
BITS_FOR_A_CHECK = 2_000
# A well-typed program raises none of these, and prints no address.
MISTAKES = ("TypeError", "NameError", "UnboundLocalError", "AttributeError", "RecursionError", " at 0x")


class Unfit(BaseException):
    """The program runs too long, or prints or keeps too much."""


@dataclass(frozen=True)
class Expected:
    output: str
    # Whether an int left 64 bits, other than under a mask.
    is_wide: bool


def expected_output(text: str, programs: int = 1) -> Expected | None:
    """None for a program that is no fit test."""
    run = Run(programs)
    # What a generator raises while it is being freed is no part of the output.
    sys.unraisablehook = lambda _: None
    names = {"print": run.print, "sum": run.sum, "checked": run.checked}
    variables = names | {"__name__": "__main__", "abs": lambda number: run.checked(abs(number))}
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(ast.fix_missing_locations(AddChecks().visit(ast.parse(text))), "<generated>", "exec")
        exec(code, variables)
    except (Unfit, Exception):
        return None
    output = run.output.getvalue()
    # What is freed as the program ends has no set order, and neither has a cycle that it leaves behind.
    variables.update({name: None for name in variables if name.startswith("shared")})
    gc.collect()
    run.unfit |= run.output.tell() > len(output)
    return None if run.unfit or any(mistake in output for mistake in MISTAKES) else Expected(output, run.is_wide)


class Run:
    def __init__(self, programs: int) -> None:
        self.programs = programs
        self.output = io.StringIO()
        self.checks = 0
        self.is_wide = False
        # A `finally` or a `with` can swallow `Unfit`.
        self.unfit = False

    def require(self, holds: bool) -> None:
        self.unfit |= not holds
        if self.unfit:
            raise Unfit

    def print(self, *values: Any) -> None:
        print(*values, file=self.output)
        self.require(self.output.tell() < MOST_OUTPUT * self.programs)

    def sum(self, items: Iterable[int]) -> int:
        total = 0
        for item in items:
            total = self.checked(total + item)
        return total

    def checked(self, value: Any) -> Any:
        self.checks += 1
        if isinstance(value, list | str | bytearray):
            self.require(len(value) < LONGEST)
        for part in value if isinstance(value, tuple) else [value]:
            if isinstance(part, int):
                self.checks += (part.bit_length() // BITS_FOR_A_CHECK) ** 2
                self.is_wide |= not -(2**63) <= part < 2**63
        self.require(self.checks < MOST_CHECKS * self.programs)
        return value


def passed_to(function: str, node: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function, ast.Load()), [node], [])


class AddChecks(ast.NodeTransformer):
    def __init__(self) -> None:
        self.temporaries = 0

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        return passed_to("checked", node) if type(node.value) is int and node.value > 2**63 else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        return passed_to("checked", self.generic_visit(node))

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> ast.expr:
        """So that a list that is extended in place cannot grow unseen."""
        self.generic_visit(node)
        node.value = passed_to("checked", node.value)
        return node

    visit_Subscript = visit_Attribute

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        return passed_to("checked", self.generic_visit(node))

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        if not isinstance(node.op, ast.BitAnd | ast.Mod):
            return passed_to("checked", self.generic_visit(node))
        left = self.under_mask(node.left, node.right, node.op)
        if isinstance(node.op, ast.Mod):
            return ast.BinOp(left, node.op, self.visit(node.right))
        return ast.BinOp(left, node.op, self.under_mask(node.right, node.left, node.op))

    def under_mask(self, term: ast.expr, mask: ast.expr, operator: ast.operator) -> ast.expr:
        """A literal mask makes the arithmetic exact in 64 bits."""
        is_literal = isinstance(mask, ast.Constant) and type(mask.value) is int
        if is_literal and (isinstance(operator, ast.BitAnd) or mask.value.bit_count() == 1):
            return self.term(term, None)
        return self.term(term, "checked")

    def term(self, node: ast.expr, check: str | None) -> ast.expr:
        match node:
            case ast.BinOp(left, operator, right) if isinstance(operator, WRAPPING):
                right = self.visit(right) if isinstance(operator, ast.LShift) else self.term(right, check)
                node = ast.BinOp(self.term(left, check), operator, right)
            case ast.UnaryOp(operator, operand) if isinstance(operator, WRAPPING):
                node = ast.UnaryOp(operator, self.term(operand, check))
            case _:
                return self.visit(node)
        return passed_to(check, node) if check else node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        """The target's parts are evaluated once."""
        statements: list[ast.stmt] = []
        target = self.visit(node.target)
        for part in {ast.Attribute: ["value"], ast.Subscript: ["value", "slice"]}.get(type(target), []):
            name = self.temporary()
            statements.append(ast.Assign([ast.Name(name, ast.Store())], getattr(target, part)))
            setattr(target, part, ast.Name(name, ast.Load()))
        place, new = ast.unparse(target), self.temporary()
        load, store = ast.parse(f"{new} = {place}\n{place} = checked({new})").body
        return [*statements, load, ast.AugAssign(ast.Name(new, ast.Store()), node.op, self.visit(node.value)), store]

    def visit_For(self, node: ast.For | ast.While) -> ast.stmt:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(passed_to("checked", ast.Constant(0))))
        return node

    visit_While = visit_For

    def temporary(self) -> str:
        self.temporaries += 1
        return f"temporary{self.temporaries}"
