"""Makes a failing program smaller for as long as it still fails."""

import ast
from collections.abc import Callable
from typing import Any

COMPOUND = ast.If | ast.For | ast.While | ast.Try | ast.With


def shrink(text: str, fails: Callable[[str], bool]) -> str:
    tree = ast.parse(text)
    shrinker = Shrinker(lambda: fails(ast.unparse(tree) + "\n"))
    shrinker.statements(tree)
    shrinker.statements(tree)
    shrinker.expressions(tree)
    shrinker.expressions(tree)
    shrinker.expressions(tree)
    shrinker.statements(tree)
    return ast.unparse(tree) + "\n"


class Shrinker:
    def __init__(self, still_fails: Callable[[], bool]) -> None:
        self.still_fails = still_fails

    def attempt(self, node: ast.AST, field: str, new: Any) -> bool:
        old = getattr(node, field)
        setattr(node, field, new)
        if self.still_fails():
            return True
        setattr(node, field, old)
        return False

    def statements(self, node: ast.AST) -> None:
        """From the end, so that a definition is tried after what used it has gone."""
        for field in ("finalbody", "orelse", "handlers", "cases", "body"):
            for index in reversed(range(len(getattr(node, field, [])))):
                items = getattr(node, field)
                before, old, after = items[:index], items[index], items[index + 1 :]
                if self.attempt(node, field, before + after):
                    continue
                self.statements(old)
                if isinstance(old, COMPOUND):
                    self.attempt(node, field, before + old.body + after)

    def expressions(self, node: ast.AST) -> None:
        """Puts one of an expression's own parts, or a small constant, in its place."""
        for field, value in ast.iter_fields(node):
            if isinstance(value, list):
                for index in range(len(value)):
                    items = getattr(node, field)
                    edits = ([*items[:index], part, *items[index + 1 :]] for part in simpler(items[index]))
                    any(self.attempt(node, field, edit) for edit in edits)
            else:
                any(self.attempt(node, field, part) for part in simpler(value))
        for child in ast.iter_child_nodes(node):
            self.expressions(child)


def simpler(node: Any) -> list[ast.expr]:
    if not isinstance(node, ast.expr) or isinstance(node, ast.Name | ast.Constant):
        return []
    return [ast.Constant(1), *(part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))]
