"""The limit of recursion that a program sets."""

from typing import NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import Const, cold, exact_add, inline, is_constant, lang

# No stack holds this many frames, so a program whose limits are all at least this does not count them.
OUT_OF_REACH = 1_000_000
LARGEST_LIMIT = 0x7FFF_FFFF

_recursion_limit = 1000
_depth = 0


def getrecursionlimit() -> int:
    return _recursion_limit


@inline
def setrecursionlimit(limit: Const, /) -> None:
    global _recursion_limit
    if is_constant(limit) and isinstance(limit, int) and OUT_OF_REACH <= limit <= LARGEST_LIMIT:
        _recursion_limit = int(limit)
    else:
        limit_depth(to_index(limit))


@lang("limit_depth")
def limit_depth(limit: int) -> None:
    """Where this is called, the compiler has the user's code call the next two."""
    global _recursion_limit
    if not -LARGEST_LIMIT - 1 <= limit <= LARGEST_LIMIT:
        fail(OverflowError, "Python int too large to convert to C int")
    if limit < 1:
        fail(ValueError, "recursion limit must be greater or equal than 1")
    # CPython counts the call of `setrecursionlimit` too.
    depth = exact_add(_depth, 1)
    if depth >= limit:
        fail(
            RecursionError,
            f"cannot set the recursion limit to {limit} at the recursion depth {depth}: the limit is too low",
        )
    _recursion_limit = limit


@lang("enter_frame")
@inline
def enter_frame() -> None:
    if _depth >= _recursion_limit:
        refuse_frame()
    shift_depth(1)


@lang("shift_depth")
@inline
def shift_depth(change: int) -> None:
    global _depth
    _depth = exact_add(_depth, change)


@cold
def refuse_frame() -> NoReturn:
    fail(RecursionError, "maximum recursion depth exceeded")
