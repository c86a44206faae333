"""The limit of recursion that a program sets."""

from typing import Any

from _xc.indexing import to_index
from _xc.raising import fail

_recursion_limit = 1000


def getrecursionlimit() -> int:
    return _recursion_limit


def setrecursionlimit(limit: Any, /) -> None:
    """Only noted: the size of the stack is what limits recursion."""
    global _recursion_limit
    if to_index(limit) < 1:
        fail(ValueError, "recursion limit must be greater or equal than 1")
    _recursion_limit = to_index(limit)
