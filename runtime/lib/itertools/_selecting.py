"""Iterators that leave items out."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.iteration import Iterator, advance, call_or_stop
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, STOP, exact_add, has_method
from _xc.numbers.integers import MAX_INT


class compress(Iterator):
    def __init__(self, data: Any, selectors: Any) -> None:
        self._source = iter(data)
        self._selectors = iter(selectors)

    def _next(self) -> Any:
        while (item := advance(self._source)) is not STOP:
            selector = advance(self._selectors)
            if selector is STOP:
                break
            if selector:
                return item
        return STOP


class filterfalse(Iterator):
    def __init__(self, function: Any, iterable: Any, /) -> None:
        self._predicate = function
        self._source = iter(iterable)

    def _next(self) -> Any:
        predicate = self._predicate
        while (item := advance(self._source)) is not STOP:
            verdict = item if predicate is None else call_or_stop(predicate, item)
            if verdict is STOP:
                break
            if not verdict:
                return item
        return STOP


class dropwhile(Iterator):
    def __init__(self, predicate: Any, iterable: Any, /) -> None:
        self._predicate = predicate
        self._source = iter(iterable)
        self._dropping = True

    def _next(self) -> Any:
        while (item := advance(self._source)) is not STOP:
            verdict = self._dropping and call_or_stop(self._predicate, item)
            if verdict is STOP:
                break
            if not verdict:
                self._dropping = False
                return item
        return STOP


class takewhile(Iterator):
    def __init__(self, predicate: Any, iterable: Any, /) -> None:
        self._predicate = predicate
        self._source = iter(iterable)
        self._taking = True

    def _next(self) -> Any:
        item = advance(self._source) if self._taking else STOP
        if item is STOP:
            return STOP
        verdict = call_or_stop(self._predicate, item)
        if verdict is STOP:
            return STOP
        if verdict:
            return item
        self._taking = False
        return STOP


class islice(Iterator):
    def __init__(self, iterable: Any, first: Any, stop: Any = ABSENT, step: Any = None, /) -> None:
        self._stop = count_from(first if stop is ABSENT else stop, MAX_INT)
        self._wanted = 0 if stop is ABSENT else count_from(first, 0)
        self._stride = count_from(step, 1)
        if self._stop == -1:
            fail(ValueError, "Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
        if self._stop < 0 or self._wanted < 0:
            fail(ValueError, "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
        if self._stride < 1:
            fail(ValueError, "Step for islice() must be a positive integer or None.")
        self._source = iter(iterable)
        self._taken = 0

    def _next(self) -> Any:
        source = self._source
        if source is None:
            return STOP
        # It stays so if the source ends or raises.
        self._source = None
        while self._taken < self._wanted:
            if advance(source) is STOP:
                return STOP
            self._taken = exact_add(self._taken, 1)
        item = advance(source) if self._taken < self._stop else STOP
        if item is not STOP:
            self._source = source
            self._taken = exact_add(self._taken, 1)
            self._wanted += min(self._stride, self._stop - self._wanted)
        return item


def count_from(argument: Any, default: int) -> int:
    if argument is None:
        return default
    return to_index(argument) if has_method(argument, "__index__") else -1
