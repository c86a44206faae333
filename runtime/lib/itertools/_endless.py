"""Iterators that need not end."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.iteration import Iterator, advance
from _xc.intrinsics import ABSENT, STOP, class_of, exact_sub, has_method, inline, mistake


class count(Iterator):
    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        if not (is_number(start) and is_number(step)):
            mistake(TypeError, "a number is required")
        self._number = int(start) if isinstance(start, bool) and isinstance(step, int) and step == 1 else start
        self._stride = step

    @inline
    def _next(self) -> Any:
        number = self._number
        self._number = number + self._stride
        return number

    def __repr__(self) -> str:
        stride = "" if isinstance(self._stride, int) and self._stride == 1 else ", " + repr(self._stride)
        return f"{class_of(self).__name__}({self._number!r}{stride})"


@inline
def is_number(subject: Any) -> bool:
    return has_method(subject, "__index__") or has_method(subject, "__float__") or isinstance(subject, complex)


class cycle(Iterator):
    def __init__(self, iterable: Any, /) -> None:
        self._source = iter(iterable)
        self._saved = []
        self._position = 0

    def _next(self) -> Any:
        source, saved = self._source, self._saved
        if source is not None:
            item = advance(source)
            if item is not STOP:
                saved.append(item)
                return item
            self._source = None
        if not saved:
            return STOP
        position = self._position
        self._position = 0 if position + 1 == len(saved) else position + 1
        return saved[position]


class repeat(Iterator):
    def __init__(self, object: Any, times: Any = ABSENT) -> None:
        self._item = object
        self._remaining = None if times is ABSENT else max(to_index(times), 0)

    @inline
    def _next(self) -> Any:
        remaining = self._remaining
        if remaining is not None:
            if remaining == 0:
                return STOP
            self._remaining = exact_sub(remaining, 1)
        return self._item

    def __repr__(self) -> str:
        times = "" if self._remaining is None else f", {self._remaining}"
        return f"{class_of(self).__name__}({self._item!r}{times})"
