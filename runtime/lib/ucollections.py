"""MicroPython's other name for `collections`."""

import collections
from collections import OrderedDict, defaultdict, namedtuple
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import ABSENT

__all__ = ["OrderedDict", "defaultdict", "deque", "namedtuple"]


class deque(collections.deque):
    """With 1 for `flags`, a full one refuses an item, where CPython's drops another."""

    def __init__(self, iterable: Any = ABSENT, maxlen: Any = None, flags: Any = 0) -> None:
        self._is_strict = flags & 1 != 0
        super().__init__(ABSENT, maxlen)
        if iterable is not ABSENT:
            deque.extend(self, iterable)

    def append(self, item: Any, /) -> None:
        self._require_room()
        super().append(item)

    def appendleft(self, item: Any, /) -> None:
        self._require_room()
        super().appendleft(item)

    def extend(self, items: Any, /) -> None:
        for item in list(items) if items is self else items:
            deque.append(self, item)

    def _require_room(self) -> None:
        if self._is_strict and self._is_full():
            fail(IndexError, "full")
