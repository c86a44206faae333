"""Indices and lengths, as every sequence takes them."""

from typing import Any

from _xc.control.raising import fail, out_of_memory
from _xc.intrinsics import (
    assume,
    cold,
    exact_add,
    exact_mul,
    has_method,
    inline,
    int_value,
    mistake,
    unsigned_le,
    unsigned_lt,
)
from _xc.numbers.big import Wide
from _xc.numbers.integers import MAX_INT

MAX_LENGTH = 0x7FFF_FFFF


@inline
def to_index(number: Any) -> int:
    if isinstance(number, int):
        return int_value(number)
    if has_method(number, "__index__"):
        result = number.__index__()
        if isinstance(result, int):
            return int_value(result)
        mistake(TypeError, "__index__ returned non-int (type {})", result)
    mistake(TypeError, "'{}' object cannot be interpreted as an integer", number)


@inline
def to_subscript(index: Any) -> int:
    if isinstance(index, Wide):
        fail(IndexError, "cannot fit 'int' into an index-sized integer")
    return to_index(index)


@cold
def unlikely() -> None:
    """Costs nothing, but keeps the calling path out of a loop's fast copy."""


@inline
def locate(index: int, length: int, refuse: Any) -> int:
    """The position that an index names, counting from the end if it is negative. `refuse()` raises."""
    if not unsigned_lt(index, length):
        unlikely()
        if index >= 0:
            refuse()
        index = exact_add(index, length)
        if index < 0:
            refuse()
    return assume(index, 0, 0x7FFF_FFFE)


@inline
def checked_length(length: int) -> int:
    if not unsigned_le(length, MAX_LENGTH):
        out_of_memory()
    return assume(length, 0, MAX_LENGTH)


@inline
def repeated_length(length: int, times: int) -> int:
    if times <= 0 or length == 0:
        return 0
    return checked_length(exact_mul(length, checked_length(times)))


@inline
def clamp(index: int, length: int) -> int:
    """A position from 0 to `length`, counting from the end if the index is negative."""
    if index < 0:
        index = exact_add(index, length)
        if index < 0:
            return 0
    return assume(length if index > length else index, 0, MAX_LENGTH)


@inline
def saturated(number: Any) -> int:
    """Like `to_index`, where one beyond 64 bits is as good as the largest."""
    if isinstance(number, Wide):
        return -MAX_INT if number._is_negative() else MAX_INT
    return to_index(number)


@inline
def plain_bound(bound: Any) -> Any:
    if bound is None:
        return None
    if has_method(bound, "__index__"):
        return saturated(bound)
    mistake(TypeError, "slice indices must be integers or None or have an __index__ method")


def clamp_bound(bound: Any, length: int, default: int) -> int:
    """The `start` or `end` argument of a search."""
    index = plain_bound(bound)
    return default if index is None else clamp(index, length)
