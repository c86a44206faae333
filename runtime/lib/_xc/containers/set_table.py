"""What a set is stored in."""

from typing import Any, NoReturn

from _xc.containers.dict_index import no_table
from _xc.containers.set_index import (
    FEWEST_SLOTS,
    UNUSED,
    VACATED,
    first_probe,
    free_slot,
    is_crowded,
    new_tags,
    occupied_from,
    set_tag,
    slots_above,
    tag_at,
    tag_of,
)
from _xc.control.raising import fail
from _xc.intrinsics import (
    STOP,
    Memory,
    buffer_clear,
    buffer_empty,
    buffer_get,
    buffer_length,
    buffer_new,
    buffer_set,
    class_of,
    cold,
    exact_add,
    exact_mul,
    exact_sub,
    inline,
    make,
    never_inline,
    size,
    split,
    value,
)
from _xc.model.comparisons import same_key


class SetTable:
    """`_items` is a buffer with an element for each tag. `_used` counts vacated slots too."""

    _tags: Memory
    _size: size
    _used: size

    _drops_forwards = True

    @inline
    def _clear(self) -> None:
        self._size = 0
        self._used = 0
        self._tags = no_table()
        self._items = buffer_empty()

    def _find(self, item: Any, tag: int) -> int:
        """The item's slot, or -1."""
        while self._size:
            tags, items = self._tags, self._items
            mask = exact_sub(buffer_length(items), 1)
            probe = first_probe(tag, mask)
            while (found := tag_at(tags, probe.slot)) != tag or not same_key(buffer_get(items, probe.slot), item):
                if found == UNUSED:
                    return -1
                probe = probe.following(mask)
            # Otherwise the comparison changed the set.
            if self._items is items and tag_at(tags, probe.slot) == tag:
                return probe.slot
        return -1

    @inline
    def _has(self, item: Any) -> bool:
        return self._find(item, tag_of(item)) >= 0

    def _add(self, item: Any, /) -> None:
        tag = tag_of(item)
        if self._find(item, tag) >= 0:
            return
        self._place(item, tag)
        if is_crowded(self._used, buffer_length(self._items)):
            self._make_roomy()

    def _place(self, item: Any, tag: int) -> None:
        # There is no table yet, or a `MemoryError` has left it crowded.
        if exact_add(self._used, 1) >= buffer_length(self._items):
            self._make_roomy()
        slot = free_slot(self._tags, exact_sub(buffer_length(self._items), 1), tag)
        if tag_at(self._tags, slot) == UNUSED:
            self._used = exact_add(self._used, 1)
        set_tag(self._tags, slot, tag)
        buffer_set(self._items, slot, item)
        self._size = exact_add(self._size, 1)

    def _make_roomy(self) -> None:
        self._rebuild(exact_mul(self._size, 2 if self._size > 50_000 else 4))

    @never_inline
    def _rebuild(self, room: int) -> None:
        count = slots_above(room)
        tags, items = new_tags(count), buffer_new(count)
        for old in self._slots():
            tag = tag_at(self._tags, old)
            slot = free_slot(tags, exact_sub(count, 1), tag)
            set_tag(tags, slot, tag)
            buffer_set(items, slot, buffer_get(self._items, old))
        self._tags = tags
        self._used = self._size
        self._items = items

    def _vacate(self, slot: int) -> None:
        set_tag(self._tags, slot, VACATED)
        self._size = exact_sub(self._size, 1)
        buffer_clear(self._items, slot)

    def _discard(self, item: Any) -> bool:
        slot = self._find(item, tag_of(item))
        if slot >= 0:
            self._vacate(slot)
        return slot >= 0

    @split
    def _update(self, iterable: Any) -> None:
        if isinstance(iterable, SetTable):
            self._merge(iterable)
            return
        if class_of(iterable) is dict:
            self._reserve(iterable._size)
        for item in iterable:
            self._add(item)

    def _reserve(self, count: int) -> None:
        slots = buffer_length(self._items)
        if is_crowded(exact_add(self._used, count), max(slots, FEWEST_SLOTS)):
            self._rebuild(exact_mul(exact_add(self._size, count), 2))
        elif slots == 0:
            self._rebuild(0)

    def _merge(self, other: Any) -> None:
        if other._size == 0 or other is self:
            return
        self._reserve(other._size)
        if self._used or other._used != other._size or buffer_length(self._items) != buffer_length(other._items):
            for item in other._loop():
                self._add(item)
            return
        for slot in other._slots():
            set_tag(self._tags, slot, tag_at(other._tags, slot))
            buffer_set(self._items, slot, buffer_get(other._items, slot))
        self._size = other._size
        self._used = other._size

    @split
    def _subtract(self, iterable: Any) -> None:
        if iterable is self:
            self._clear()
            return
        for item in iterable:
            self._discard(item)
        if exact_sub(self._used, self._size) > exact_sub(buffer_length(self._items), 1) >> 2:
            self._make_roomy()

    def _toggle(self, other: Any) -> None:
        if other is self:
            self._clear()
            return
        for item in other._loop():
            if not self._discard(item):
                self._add(item)

    @inline
    def _slots(self) -> Any:
        return make(SlotLoop, self, 0, self._size)

    @inline
    def _loop(self) -> Any:
        return make(SetLoop, self._slots())


@value
class SlotLoop:
    _set: Any
    _slot: size
    _size: size

    @inline
    def _step(self) -> Any:
        source = self._set
        if source._size != self._size:
            refuse_resizing()
        end = buffer_length(source._items)
        slot = occupied_from(source._tags, self._slot, end)
        return STOP if slot >= end else (slot, make(SlotLoop, source, exact_add(slot, 1), self._size))


@value
class SetLoop:
    _slots: Any

    @inline
    def _step(self) -> Any:
        step = self._slots._step()
        if step is STOP:
            return STOP
        return buffer_get(self._slots._set._items, step[0]), make(SetLoop, step[1])


@cold
def refuse_resizing() -> NoReturn:
    fail(RuntimeError, "Set changed size during iteration")
