"""What a list comprehension fills. The list is made last, so that nothing sees it grow and its length has bounds."""

from typing import Any

from _xc.containers.indexing import checked_length
from _xc.containers.lists import grown_items, list_from
from _xc.intrinsics import (
    allocate,
    buffer_empty,
    buffer_length,
    buffer_new,
    buffer_set,
    exact_add,
    fresh,
    has_method,
    inline,
    lang,
    size,
)


class GrowingBuilder:
    _size: size

    @inline
    def append(self, item: Any) -> None:
        length = self._size
        if length == buffer_length(self._items):
            self._items = grown_items(self._items, length, exact_add(length, 1))
        buffer_set(self._items, length, item)
        self._size = exact_add(length, 1)

    @inline
    def _built_list(self) -> Any:
        result = allocate(list)
        result._items = self._items
        result._size = self._size
        return result


class ExactBuilder:
    _size: size

    @inline
    def append(self, item: Any) -> None:
        buffer_set(self._items, self._size, item)
        self._size = exact_add(self._size, 1)

    @inline
    def _built_list(self) -> Any:
        return list_from(self._items)


@lang("list_builder")
@fresh
@inline
def list_builder() -> Any:
    builder = allocate(GrowingBuilder)
    builder._items = buffer_empty()
    builder._size = 0
    return builder


@lang("list_builder_for")
@fresh
@inline
def list_builder_for(state: Any) -> Any:
    """For an item in each turn of a loop."""
    if not has_method(state, "_turns"):
        growing = list_builder()
        if has_method(state, "_likely_turns"):
            growing._items = buffer_new(state._likely_turns())
        return growing
    builder = allocate(ExactBuilder)
    builder._items = buffer_new(checked_length(state._turns()))
    builder._size = 0
    return builder
