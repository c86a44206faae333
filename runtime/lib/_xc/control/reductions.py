"""The builtins that consume an iterable."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.containers.sorting import sort_items
from _xc.control.iteration import is_iterable, loop_begin
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, STOP, Const, class_of, fresh, inline, is_fixed_tuple, lang, mistake
from _xc.model.comparisons import Greater, Less, order

__lang__ = ("big_sums",)


@lang("min")
@inline
def min(*arguments: Any, key: Any = None, default: Any = ABSENT) -> Any:
    if len(arguments) == 2 and key is None and default is ABSENT:
        return arguments[1] if arguments[1] < arguments[0] else arguments[0]
    if is_fixed_tuple(arguments) and 2 < len(arguments) <= 4 and key is None and default is ABSENT:
        return min(min(arguments[0], arguments[1]), *arguments[2:])
    return extreme(candidates(arguments, default, "min"), key, default, Less, "min")


@lang("max")
@inline
def max(*arguments: Any, key: Any = None, default: Any = ABSENT) -> Any:
    if len(arguments) == 2 and key is None and default is ABSENT:
        return arguments[1] if arguments[1] > arguments[0] else arguments[0]
    if is_fixed_tuple(arguments) and 2 < len(arguments) <= 4 and key is None and default is ABSENT:
        return max(max(arguments[0], arguments[1]), *arguments[2:])
    return extreme(candidates(arguments, default, "max"), key, default, Greater, "max")


@inline
def candidates(arguments: Any, default: Any, name: Const) -> Any:
    """A loop state. Arguments from a `*` are counted only at run time, so a wrong count of them is no mistake."""
    counted = is_fixed_tuple(arguments)
    if len(arguments) == 0:
        if counted:
            mistake(TypeError, "{!c} expected at least 1 argument, got 0", name)
        fail(TypeError, name + " expected at least 1 argument, got 0")
    if len(arguments) == 1:
        if not counted and not is_iterable(arguments[0]):
            fail(TypeError, "'" + class_of(arguments[0]).__name__ + "' object is not iterable")
        return loop_begin(arguments[0])
    if default is not ABSENT:
        mistake(TypeError, "Cannot specify a default for {!c}() with multiple positional arguments", name)
    return arguments._loop()


def extreme(state: Any, key: Any, default: Any, ordering: Any, name: Const) -> Any:
    step = state._step()
    if step is STOP:
        if default is ABSENT:
            fail(ValueError, name + "() arg is an empty sequence")
        return default
    best = step[0]
    if key is None:
        for item in step[1]:
            if order(item, best, ordering):
                best = item
        return best
    best_rank = key(best)
    for item in step[1]:
        rank = key(item)
        if order(rank, best_rank, ordering):
            best, best_rank = item, rank
    return best


def sum(iterable: Any, /, start: Any = 0) -> Any:
    if isinstance(start, str):
        mistake(TypeError, "sum() can't sum strings [use ''.join(seq) instead]")
    if isinstance(start, (bytes, bytearray)):
        mistake(TypeError, "sum() can't sum {} [use b''.join(seq) instead]", start)
    total = start
    for item in iterable:
        total = total + item
    return total


def any(iterable: Any, /) -> bool:
    for item in iterable:
        if item:
            return True
    return False


def all(iterable: Any, /) -> bool:
    for item in iterable:
        if not item:
            return False
    return True


@fresh
def sorted(iterable: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    result = list(iterable)
    sort_items(result._items, result._size, key, to_index(reverse) != 0)
    return result
