"""The index of a set. It is probed and grown as CPython's is, so that sets of numbers print in the familiar order.

Each slot has a tag: `UNUSED`, `VACATED`, or an odd number that holds its item's hash.
"""

from typing import Any

from _xc.control.raising import out_of_memory
from _xc.intrinsics import (
    Memory,
    assume,
    exact_add,
    exact_mul,
    exact_sub,
    i64,
    inline,
    make,
    memory_get,
    memory_new,
    memory_set,
    never_inline,
    size,
    unsigned_shr,
    value,
    wrapping_add,
    wrapping_shl,
)

UNUSED = 0
VACATED = 2
FEWEST_SLOTS = 8
MAX_SLOTS = 0x800_0000
NEIGHBOURS = 9


@inline
def tag_of(item: Any) -> int:
    return wrapping_shl(hash(item), 1) | 1


@inline
def tag_at(tags: Memory, slot: int) -> int:
    return memory_get(tags, i64, exact_mul(assume(slot, 0, MAX_SLOTS), 8))


@inline
def set_tag(tags: Memory, slot: int, tag: int) -> None:
    memory_set(tags, i64, exact_mul(assume(slot, 0, MAX_SLOTS), 8), tag)


@inline
def new_tags(count: int) -> Memory:
    return memory_new(exact_mul(count, 8))


@value
class Probe:
    """Visits a slot and its neighbours, then jumps by more bits of the hash."""

    slot: size
    _start: size
    _bits: int

    @inline
    def following(self, mask: int) -> Any:
        start = self._start
        if self.slot < exact_add(start, NEIGHBOURS) <= mask:
            return make(Probe, exact_add(self.slot, 1), start, self._bits)
        bits = unsigned_shr(self._bits, 5)
        start = wrapping_add(exact_add(exact_mul(start, 5), 1), bits) & mask
        return make(Probe, start, start, bits)


@inline
def first_probe(tag: int, mask: int) -> Any:
    code = tag >> 1
    return make(Probe, code & mask, code & mask, code)


@never_inline
def free_slot(tags: Memory, mask: int, tag: int) -> int:
    """For an item that the set lacks."""
    probe, vacated = first_probe(tag, mask), -1
    while (found := tag_at(tags, probe.slot)) != UNUSED:
        if found == VACATED:
            vacated = probe.slot
        probe = probe.following(mask)
    return probe.slot if vacated < 0 else vacated


@never_inline
def occupied_from(tags: Memory, slot: int, end: int) -> int:
    """The first slot from this one on that holds an item. It is `end` or more if there is none."""
    while slot < end and tag_at(tags, slot) & 1 == 0:
        slot = exact_add(slot, 1)
    return assume(slot, 0, MAX_SLOTS)


@never_inline
def slots_above(count: int) -> int:
    if count >= MAX_SLOTS:
        out_of_memory()
    slots = FEWEST_SLOTS
    while slots <= count:
        slots = exact_mul(slots, 2)
    return assume(slots, FEWEST_SLOTS, MAX_SLOTS)


@inline
def is_crowded(used: int, slots: int) -> bool:
    return exact_mul(used, 5) >= exact_mul(exact_sub(slots, 1), 3)
