"""What stands for a `__getattr__` that has no annotation, where looking ahead has found no value."""

import ast
import functools
from typing import Any

from xc._embedding.survey import Survey


def attribute_uses(survey: Survey) -> tuple[set[str], set[str]]:
    """The names of the attributes that device code calls, and of those that it reads for any other purpose."""
    uses = [_uses_in(found.source.text) for found in survey.code.functions]
    return set[str]().union(*(called for called, _ in uses)), set[str]().union(*(read for _, read in uses))


@functools.lru_cache(maxsize=1024)
def _uses_in(text: str) -> tuple[set[str], set[str]]:
    nodes = list(ast.walk(ast.parse("if 1:\n" + text if text[0].isspace() else text)))
    callees = {node.func for node in nodes if isinstance(node, ast.Call)}
    loads = [node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)]
    return {node.attr for node in loads if node in callees}, {node.attr for node in loads if node not in callees}


def reader_for(cls: type) -> Any:
    """An RPC for each read."""

    def read(subject: Any, name: str) -> bool | int | float | str | bytes | None:
        found: bool | int | float | str | bytes | None = getattr(subject, name)
        return found

    read.__qualname__ = f"{cls.__qualname__}.__getattr__"
    return read
