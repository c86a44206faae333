"""Assignments to several targets."""

from typing import Any, NoReturn

from _xc.containers.lists import list_from
from _xc.containers.sequences import copied_items
from _xc.containers.tuples import tuple_from
from _xc.control.arguments import splat
from _xc.control.iteration import is_iterable
from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    buffer_new,
    buffer_set,
    class_of,
    cold,
    exact_add,
    exact_sub,
    fresh,
    has_method,
    inline,
    is_constant,
    is_fixed_tuple,
    is_overridden,
    lang,
    mistake,
    split,
)
from _xc.numerals.conversions import int_repr


@lang("unpack")
@inline
@split
def unpack(source: Any, count: Const) -> Any:
    if not is_iterable(source):
        mistake(TypeError, "cannot unpack non-iterable {} object", source)
    if is_overridden(source, "__iter__"):
        return take_exactly(source, count)
    if has_method(source, "_unpack"):
        return source._unpack(count)
    if isinstance(source, tuple):
        return require_exactly(source._as_tuple(), count)
    if class_of(source) is list:
        return require_exactly(source, count)
    return take_exactly(source, count)


@inline
@split
def require_exactly(items: Any, count: Const) -> Any:
    length = len(items)
    if is_constant(length):
        if length < count:
            mistake(ValueError, "not enough values to unpack (expected {!c}, got {!c})", count, length)
        if length > count:
            mistake(ValueError, "too many values to unpack (expected {!c})", count)
    elif length != count:
        if length < count:
            refuse_too_few(count, length)
        refuse_too_many(count)
    return items


def take_exactly(source: Any, count: int) -> Any:
    """Takes at most one item too many, since the source may be endless."""
    items = buffer_new(count)
    taken = 0
    for item in source:
        if taken == count:
            refuse_too_many(count)
        buffer_set(items, taken, item)
        taken = exact_add(taken, 1)
    if taken < count:
        refuse_too_few(count, taken)
    return tuple_from(items)


@lang("unpack_at_least")
@split
def unpack_at_least(source: Any, count: Const) -> Any:
    if not is_iterable(source):
        mistake(TypeError, "cannot unpack non-iterable {} object", source)
    return require_at_least(source if class_of(source) is list else splat(source), count)


@inline
@split
def require_at_least(items: Any, count: Const) -> Any:
    length = len(items)
    if length < count:
        if is_constant(length):
            mistake(ValueError, "not enough values to unpack (expected at least {!c}, got {!c})", count, length)
        fail(ValueError, f"not enough values to unpack (expected at least {count}, got {length})")
    return items


@lang("starred_items")
@fresh
@split
def starred_items(items: Any, before: Const, after: Const) -> Any:
    if is_fixed_tuple(items):
        return list(items[before : len(items) - after])
    return list_from(copied_items(items._items, exact_sub(len(items), before + after), before))


@cold
def refuse_too_few(expected: int, got: int) -> NoReturn:
    fail(ValueError, "not enough values to unpack (expected " + int_repr(expected) + ", got " + int_repr(got) + ")")


@cold
def refuse_too_many(expected: int) -> NoReturn:
    fail(ValueError, "too many values to unpack (expected " + int_repr(expected) + ")")
