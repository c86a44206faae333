"""The iterator protocol, and the loop states that let a `for` do without an iterator."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.intrinsics import (
    ABSENT,
    STOP,
    assume,
    exact_add,
    has_method,
    inline,
    is_callable,
    is_disabled,
    is_overridden,
    lang,
    make,
    mistake,
    never_inline,
    split,
    value,
)
from _xc.model.comparisons import same


@lang("loop_begin")
@inline
@split
def loop_begin(iterable: Any) -> Any:
    if has_method(iterable, "_step"):
        return iterable
    if has_method(iterable, "_loop") and not is_overridden(iterable, "__iter__"):
        return iterable._loop()
    return make(IteratorLoop, iter(iterable))


@lang("loop_enumerate")
@inline
def loop_enumerate(iterable: Any, start: Any) -> Any:
    state = loop_begin(iterable)
    if has_method(state, "_steps_taken"):
        return make(OffsetLoop, state, to_index(start))
    return make(OffsetLoop, make(CountingLoop, state, 0), to_index(start))


@lang("loop_zip")
@inline
def loop_zip(first: Any, second: Any) -> Any:
    return make(PairLoop, loop_begin(first), loop_begin(second))


@lang("loop_reversed")
@inline
@split
def loop_reversed(sequence: Any) -> Any:
    if has_method(sequence, "_loop_reversed") and not is_overridden(sequence, "__reversed__"):
        return sequence._loop_reversed()
    return make(IteratorLoop, reversed(sequence))


@value
class IteratorLoop:
    _iterator: Any

    @inline
    def _step(self) -> Any:
        item = advance(self._iterator)
        return STOP if item is STOP else (item, self)


@value
class CountingLoop:
    _inner: Any
    _count: int

    @inline
    def _step(self) -> Any:
        step = self._inner._step()
        if step is STOP:
            return STOP
        # No machine lives to take so many steps.
        return step[0], make(CountingLoop, step[1], exact_add(assume(self._count, 0, 1 << 62), 1))

    @inline
    def _steps_taken(self) -> int:
        return self._count


@value
class OffsetLoop:
    """`enumerate` over a state that counts its steps."""

    _inner: Any
    _start: int

    @inline
    def _step(self) -> Any:
        step = self._inner._step()
        if step is STOP:
            return STOP
        return (self._start + self._inner._steps_taken(), step[0]), make(OffsetLoop, step[1], self._start)


@value
class PairLoop:
    _first: Any
    _second: Any

    @inline
    def _step(self) -> Any:
        first = self._first._step()
        if first is STOP:
            return STOP
        second = self._second._step()
        if second is STOP:
            return STOP
        return (first[0], second[0]), make(PairLoop, first[1], second[1])


@inline
@split
def advance(iterator: Any) -> Any:
    """The next item, or `STOP`."""
    if has_method(iterator, "_next") and not is_overridden(iterator, "__next__"):
        return iterator._next()
    try:
        return iterator.__next__()
    except StopIteration:
        return STOP


@inline
def is_iterable(subject: Any) -> bool:
    return has_method(subject, "__iter__") or (
        has_method(subject, "__getitem__") and not is_disabled(subject, "__iter__")
    )


@inline
def iter(iterable: Any, sentinel: Any = ABSENT, /) -> Any:
    if sentinel is not ABSENT:
        if is_callable(iterable):
            return callable_iterator(iterable, sentinel)
        mistake(TypeError, "iter(v, w): v must be callable")
    if has_method(iterable, "__iter__"):
        result = iterable.__iter__()
        if has_method(result, "__next__"):
            return result
        mistake(TypeError, "iter() returned non-iterator of type '{}'", result)
    if has_method(iterable, "__getitem__") and not is_disabled(iterable, "__iter__"):
        return iterator(iterable)
    mistake(TypeError, "'{}' object is not iterable", iterable)


@inline
def next(source: Any, default: Any = ABSENT, /) -> Any:
    if not has_method(source, "__next__"):
        mistake(TypeError, "'{}' object is not an iterator", source)
    if default is ABSENT:
        return source.__next__()
    item = advance(source)
    return default if item is STOP else item


class Iterator:
    """The base of the library's iterators, which define `_next`."""

    @inline
    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        item = self._next()
        if item is STOP:
            stop_iteration()
        return item


@never_inline
def stop_iteration() -> NoReturn:
    raise StopIteration


class LoopIterator(Iterator):
    """A loop state on the heap. Once it has ended it stays so, and lets go of its container."""

    @inline
    def __init__(self, state: Any) -> None:
        self._state = state

    def _next(self) -> Any:
        state = self._state
        if state is None:
            return STOP
        step = state._step()
        if step is STOP:
            self._state = None
            return STOP
        self._state = step[1]
        return step[0]


class iterator(Iterator):
    """Over an object that has only `__getitem__`."""

    def __init__(self, sequence: Any) -> None:
        self._sequence = sequence
        self._index = 0

    def _next(self) -> Any:
        index = self._index
        if index < 0:
            return STOP
        try:
            item = self._sequence[index]
        except (IndexError, StopIteration):
            self._index = -1
            return STOP
        self._index = exact_add(index, 1)
        return item


class callable_iterator(Iterator):
    def __init__(self, function: Any, sentinel: Any) -> None:
        self._function = function
        self._sentinel = sentinel
        self._ended = False

    def _next(self) -> Any:
        if not self._ended:
            item = call_or_stop(self._function)
            if item is not STOP and not same(self._sentinel, item):
                return item
            self._ended = True
        return STOP


@inline
def call_or_stop(function: Any, *arguments: Any) -> Any:
    """For a call within `_next`, whose `StopIteration` ends the iteration as it would from `__next__`."""
    try:
        return function(*arguments)
    except StopIteration:
        return STOP
