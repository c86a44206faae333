"""An iterator that an RPC gives stays on the host, and each item is another RPC."""

import functools
from collections.abc import Iterable
from typing import Any


class HostIterator:
    def __init__(self, source: Iterable[Any]) -> None:
        self._items = iter(source)


@functools.cache
def iterator_class(item_annotation: Any) -> type[HostIterator]:
    def itself(self: HostIterator) -> Any:
        return self

    def next_item(self: HostIterator) -> Any:
        return next(self._items)

    cls = type("iterator", (HostIterator,), {"__iter__": itself, "__next__": next_item})
    itself.__annotations__["return"], next_item.__annotations__["return"] = cls, item_annotation
    return cls
