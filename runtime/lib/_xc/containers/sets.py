"""`set` and `frozenset`."""

from typing import Any

from _xc.containers.dict_index import no_table
from _xc.containers.dicts import refuse_key
from _xc.containers.sequences import is_being_shown, items_repr
from _xc.containers.set_index import (
    occupied_from,
)
from _xc.containers.set_table import SetTable
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    address_of,
    buffer_empty,
    buffer_get,
    buffer_length,
    class_of,
    exact_add,
    exact_sub,
    fresh,
    has_method,
    inline,
    is_fixed_tuple,
    is_overridden,
    keep_alive,
    lang,
    mistake,
    size,
    split,
    unsigned_shr,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
)
from _xc.model.comparisons import opposite
from _xc.model.finalizing import columns


class AnySet(SetTable):
    """What does not change a set. A subclass has `_new(iterable)`, which makes a plain one of its kind."""

    @inline
    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Any:
        return set_iterator(self._loop())

    def __contains__(self, item: Any) -> bool:
        return self._has(as_member(item))

    def _within(self, other: Any) -> bool:
        if self._size > other._size:
            return False
        for item in self._loop():
            if not other._has(item):
                return False
        return True

    def issubset(self, other: Any, /) -> bool:
        return self._within(as_set(other))

    def issuperset(self, other: Any, /) -> bool:
        for item in other:
            if not self._has(item):
                return False
        return True

    def isdisjoint(self, other: Any, /) -> bool:
        for item in other:
            if self._has(item):
                return False
        return True

    def __ne__(self, other: Any) -> Any:
        return opposite(AnySet.__eq__(self, other))

    def __eq__(self, other: Any) -> Any:
        return self._size == other._size and self._within(other) if isinstance(other, AnySet) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._within(other) if isinstance(other, AnySet) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._size < other._size and self._within(other) if isinstance(other, AnySet) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return other._within(self) if isinstance(other, AnySet) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return other._size < self._size and other._within(self) if isinstance(other, AnySet) else NotImplemented

    @fresh
    def copy(self) -> Any:
        return self._new(self)

    def union(self, *others: Any) -> Any:
        result = self._new(self)
        apply_each(SetTable._update, result, others)
        return result

    @split
    def _common(self, other: Any) -> Any:
        result = self._new(())
        if other is self:
            result._merge(self)
        elif isinstance(other, SetTable) and other._size > self._size:
            keep_those_in(result, self._loop(), other)
        else:
            keep_those_in(result, other, self)
        return result

    def intersection(self, *others: Any) -> Any:
        result = self._new(self)
        apply_each(AnySet._intersect, result, others)
        return result

    def _intersect(self, other: Any) -> None:
        common = self._common(other)
        self._tags = common._tags
        self._size = common._size
        self._used = common._used
        self._items = common._items

    @split
    def _without(self, other: Any) -> Any:
        result = self._new(())
        if (isinstance(other, SetTable) or class_of(other) is dict) and self._size >> 2 <= other._size:
            for item in self._loop():
                if item not in other:
                    result._add(item)
        else:
            result._merge(self)
            result._subtract(other)
        return result

    def difference(self, first: Any = (), /, *others: Any) -> Any:
        result = self._without(first)
        apply_each(SetTable._subtract, result, others)
        return result

    def symmetric_difference(self, other: Any, /) -> Any:
        result = self._new(other)
        result._toggle(self)
        return result

    def __or__(self, other: Any) -> Any:
        return AnySet.union(self, other) if isinstance(other, AnySet) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return self._common(other) if isinstance(other, AnySet) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return self._without(other) if isinstance(other, AnySet) else NotImplemented

    def __xor__(self, other: Any) -> Any:
        return AnySet.symmetric_difference(self, other) if isinstance(other, AnySet) else NotImplemented

    def __repr__(self) -> str:
        name = class_of(self).__name__
        if is_being_shown(address_of(self)):
            return name + "(...)"
        if self._size == 0:
            return name + "()"
        text = items_repr(self._loop(), self, "{", "}")
        return text if class_of(self) is set else name + "(" + text + ")"


@lang("Set")
class set(AnySet):
    # Where `pop` looks first.
    _finger: size

    __hash__ = None

    @inline
    def _prepare(self, *arguments: Any, **keywords: Any) -> None:
        self._size = 0
        self._used = 0
        self._finger = 0
        self._tags = no_table()
        self._items = buffer_empty()

    @inline
    def __init__(self, iterable: Any = ABSENT, /) -> None:
        if self._size:
            self._clear()
        if iterable is not ABSENT:
            self._update(iterable)

    @fresh
    def _new(self, iterable: Any) -> Any:
        return set(iterable)

    @inline
    def add(self, item: Any, /) -> None:
        self._add(item)

    def discard(self, item: Any, /) -> None:
        self._discard(as_member(item))

    def remove(self, item: Any, /) -> None:
        if not self._discard(as_member(item)):
            refuse_key(item)

    def pop(self) -> Any:
        if self._size == 0:
            fail(KeyError, "pop from an empty set")
        end = buffer_length(self._items)
        slot = occupied_from(self._tags, self._finger & exact_sub(end, 1), end)
        if slot == end:
            slot = occupied_from(self._tags, 0, end)
        item = buffer_get(self._items, slot)
        self._finger = exact_add(slot, 1)
        self._vacate(slot)
        return item

    def clear(self) -> None:
        old = columns(self._items, None)
        self._clear()
        keep_alive(old)

    def update(self, *others: Any) -> None:
        apply_each(SetTable._update, self, others)

    def intersection_update(self, *others: Any) -> None:
        apply_each(AnySet._intersect, self, others)

    def difference_update(self, *others: Any) -> None:
        apply_each(SetTable._subtract, self, others)

    def symmetric_difference_update(self, other: Any, /) -> None:
        self._toggle(as_set(other))

    def __ior__(self, other: Any) -> Any:
        return updated(SetTable._merge, self, other)

    def __iand__(self, other: Any) -> Any:
        return updated(AnySet._intersect, self, other)

    def __isub__(self, other: Any) -> Any:
        return updated(SetTable._subtract, self, other)

    def __ixor__(self, other: Any) -> Any:
        return updated(SetTable._toggle, self, other)


@lang("Frozenset")
class frozenset(AnySet):
    @inline
    def _prepare(self, iterable: Any = ABSENT, /, **keywords: Any) -> None:
        if keywords and not is_overridden(self, "__init__"):
            mistake(TypeError, "{}() takes no keyword arguments", self)
        self._size = 0
        self._used = 0
        self._tags = no_table()
        self._items = buffer_empty()
        if iterable is not ABSENT:
            self._update(iterable)

    @fresh
    def _new(self, iterable: Any) -> Any:
        return frozenset(iterable)

    def __hash__(self) -> int:
        """CPython's, which does not depend on the order of the items."""
        code = wrapping_mul(exact_add(self._size, 1), 1927868237)
        for item in self._loop():
            bits = hash(item)
            code ^= wrapping_mul(bits ^ 89869747 ^ wrapping_shl(bits, 16), 3644798167)
        code ^= unsigned_shr(code, 11) ^ unsigned_shr(code, 25)
        code = wrapping_add(wrapping_mul(code, 69069), 907133923)
        return 590923713 if code == -1 else code


@inline
def as_member(item: Any) -> Any:
    """A set can be sought, though it cannot be held."""
    return frozenset(item) if isinstance(item, set) and not has_method(item, "__hash__") else item


@inline
@fresh
def as_set(iterable: Any) -> Any:
    return iterable if isinstance(iterable, SetTable) else set(iterable)


def keep_those_in(result: Any, candidates: Any, table: Any) -> None:
    for item in candidates:
        if table._has(item):
            result._add(item)


@split
def apply_each(change: Any, target: Any, operands: Any) -> None:
    if not is_fixed_tuple(operands):
        for operand in operands:
            change(target, operand)
    elif len(operands):
        change(target, operands[0])
        apply_each(change, target, operands[1:])


@inline
def updated(change: Any, target: Any, other: Any) -> Any:
    if not isinstance(other, AnySet):
        return NotImplemented
    change(target, other)
    return target


class set_iterator(LoopIterator): ...
