"""Iterators that put items or iterables together."""

from typing import Any

from _xc.control.iteration import Iterator, advance, call_or_stop
from _xc.control.iterators import iterators_of
from _xc.intrinsics import ABSENT, STOP, allocate, fresh, is_fixed_tuple, split, tuple_concat


class accumulate(Iterator):
    def __init__(self, iterable: Any, func: Any = None, *, initial: Any = None) -> None:
        self._source = iter(iterable)
        self._function = func
        self._initial = initial
        self._total = ABSENT

    def _next(self) -> Any:
        total, function, item = self._total, self._function, self._initial
        if item is None:
            item = advance(self._source)
        else:
            self._initial = None
            self._total = item
            return item
        if item is not STOP and total is not ABSENT:
            item = total + item if function is None else call_or_stop(function, total, item)
        if item is not STOP:
            self._total = item
        return item


class chain(Iterator):
    def __init__(self, *iterables: Any) -> None:
        self._sources = iter(iterables)
        self._current = None

    @classmethod
    @fresh
    def from_iterable(cls, iterable: Any, /) -> Any:
        result = allocate(cls)
        result._sources = iter(iterable)
        result._current = None
        return result

    def _next(self) -> Any:
        while True:
            current = self._current
            if current is not None:
                item = advance(current)
                if item is not STOP:
                    return item
                self._current = None
            sources = self._sources
            if sources is None:
                return STOP
            # It stays so if the sources end or raise.
            self._sources = None
            iterable = advance(sources)
            if iterable is STOP:
                return STOP
            self._current = iter(iterable)
            self._sources = sources


class pairwise(Iterator):
    def __init__(self, iterable: Any, /) -> None:
        self._source = iter(iterable)
        self._previous = ABSENT

    def _next(self) -> Any:
        source, previous = self._source, self._previous
        if previous is ABSENT:
            previous = advance(source)
        self._previous = STOP
        if previous is STOP:
            return STOP
        item = advance(source)
        self._previous = item
        return STOP if item is STOP else (previous, item)


class starmap(Iterator):
    def __init__(self, function: Any, iterable: Any, /) -> None:
        self._function = function
        self._source = iter(iterable)

    def _next(self) -> Any:
        arguments = advance(self._source)
        return STOP if arguments is STOP else call_or_stop(self._function, *arguments)


class zip_longest(Iterator):
    def __init__(self, *iterables: Any, fillvalue: Any = None) -> None:
        self._sources = iterators_of(iterables)
        self._filler = fillvalue
        self._has_ended = [False] * len(iterables)
        self._running = len(iterables)

    def _next(self) -> Any:
        if self._running == 0:
            return STOP
        row = row_from(self, self._sources, 0)
        return row if self._running else STOP

    def _take(self, source: Any, index: int) -> Any:
        if not self._has_ended[index]:
            item = advance(source)
            if item is not STOP:
                return item
            self._has_ended[index] = True
            self._running -= 1
        return self._filler


@split
def row_from(zipped: Any, sources: Any, start: int) -> Any:
    if not is_fixed_tuple(sources):
        return [zipped._take(source, index) for index, source in enumerate(sources)]._frozen()
    if len(sources) == 0:
        return ()
    return tuple_concat((zipped._take(sources[0], start),), row_from(zipped, sources[1:], start + 1))
