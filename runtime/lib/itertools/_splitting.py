"""Several iterators from one."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.iteration import Iterator, advance, call_or_stop
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, STOP, fresh
from _xc.model.comparisons import same


class groupby(Iterator):
    def __init__(self, iterable: Any, key: Any = None) -> None:
        self._source = iter(iterable)
        self._function = key
        # A key and an item that have been read and not yet given out.
        self._ahead = None
        self._key = ABSENT
        # Tells the current group from those that were left behind.
        self._serial = 0

    def _peek(self) -> Any:
        if self._ahead is None:
            item, function = advance(self._source), self._function
            if item is not STOP:
                key = item if function is None else call_or_stop(function, item)
                if key is not STOP:
                    self._ahead = key, item
        return self._ahead

    def _next(self) -> Any:
        self._serial += 1
        previous = self._key
        while (ahead := self._peek()) is not None:
            if previous is ABSENT or not same(previous, ahead[0]):
                self._key = ahead[0]
                return ahead[0], _grouper(self, ahead[0])
            self._ahead = None
        return STOP


class _grouper(Iterator):
    def __init__(self, groups: Any, key: Any) -> None:
        self._groups = groups
        self._key = key
        self._serial = groups._serial

    def _next(self) -> Any:
        groups = self._groups
        ahead = groups._peek() if groups._serial == self._serial else None
        if ahead is None or not same(self._key, ahead[0]):
            return STOP
        groups._ahead = None
        return ahead[1]


@fresh
def tee(iterable: Any, n: Any = 2, /) -> Any:
    if to_index(n) < 0:
        fail(ValueError, "n must be >= 0")
    source, start = iter(iterable), Link()
    return [_tee(source, start) for _ in range(n)]._frozen()


class Link:
    """`_rest` becomes an item and the next link. What every reader has passed is freed."""

    def __init__(self) -> None:
        self._rest = None


class _tee(Iterator):
    def __init__(self, source: Any, link: Any) -> None:
        self._source = source
        self._link = link

    def _next(self) -> Any:
        rest = self._link._rest
        if rest is None:
            item = advance(self._source)
            if item is STOP:
                return STOP
            rest = item, Link()
            self._link._rest = rest
        self._link = rest[1]
        return rest[0]

    def __copy__(self) -> Any:
        return _tee(self._source, self._link)
