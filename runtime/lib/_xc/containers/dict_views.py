"""The keys, values and items of a dict, and the loops over them."""

from typing import Any, NoReturn

from _xc.containers.dict_index import live_before, live_from
from _xc.containers.sequences import includes, is_being_shown, items_repr
from _xc.containers.sets import AnySet
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail
from _xc.intrinsics import STOP, address_of, class_of, cold, exact_add, exact_sub, inline, make, size, value


class DictView:
    """A subclass has `_dict`, and `_pick(entry)` gives its element."""

    @inline
    def __len__(self) -> int:
        return self._dict._size

    @inline
    def _loop(self) -> Any:
        return make(ViewLoop, self, self._dict._entries())

    @inline
    def _loop_reversed(self) -> Any:
        return make(ViewLoop, self, self._dict._entries_reversed())

    def __repr__(self) -> str:
        # Any address that no container has will do.
        if is_being_shown(address_of(self._dict) + 1):
            return "..."
        return class_of(self).__name__ + items_repr(self._loop(), self._dict, "([", "])", 1)


class SetLikeView(DictView):
    __hash__ = None

    def isdisjoint(self, other: Any, /) -> bool:
        for item in other:
            if item in self:
                return False
        return True

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and all_within(self, other) if is_set_like(other) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return len(self) <= len(other) and all_within(self, other) if is_set_like(other) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and all_within(self, other) if is_set_like(other) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return len(self) >= len(other) and all_within(other, self) if is_set_like(other) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and all_within(other, self) if is_set_like(other) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return {item for item in other if item in self}

    def __or__(self, other: Any) -> Any:
        return set(self).union(other)

    def __ror__(self, other: Any) -> Any:
        return set(other).union(self)

    def __sub__(self, other: Any) -> Any:
        return set(self).difference(other)

    def __rsub__(self, other: Any) -> Any:
        return set(other).difference(self)

    def __xor__(self, other: Any) -> Any:
        return set(self).symmetric_difference(other)

    __rand__ = __and__
    __rxor__ = __xor__


@inline
def is_set_like(other: Any) -> bool:
    return isinstance(other, (AnySet, SetLikeView))


def all_within(items: Any, container: Any) -> bool:
    for item in items:
        if item not in container:
            return False
    return True


@value
class dict_keys(SetLikeView):
    _shows_keys = True

    _dict: Any

    @inline
    def _pick(self, entry: int) -> Any:
        return self._dict._key_at(entry)

    def __contains__(self, key: Any) -> bool:
        return self._dict._entry_of(key) >= 0

    def __iter__(self) -> Any:
        return dict_keyiterator(self._loop())

    def __reversed__(self) -> Any:
        return dict_reversekeyiterator(self._loop_reversed())


@value
class dict_values(DictView):
    _shows_values = True

    _dict: Any

    @inline
    def _pick(self, entry: int) -> Any:
        return self._dict._value_at(entry)

    def __contains__(self, item: Any) -> bool:
        return includes(self._loop(), item)

    def __eq__(self, other: Any) -> Any:
        # Only the very same view is equal, and a view has no identity here: take each to be new.
        return False if isinstance(other, dict_values) else NotImplemented

    def __hash__(self) -> int:
        return address_of(self._dict)

    def __iter__(self) -> Any:
        return dict_valueiterator(self._loop())

    def __reversed__(self) -> Any:
        return dict_reversevalueiterator(self._loop_reversed())


@value
class dict_items(SetLikeView):
    _shows_items = True

    _dict: Any

    @inline
    def _pick(self, entry: int) -> Any:
        return self._dict._item_at(entry)

    def __contains__(self, pair: Any) -> bool:
        return isinstance(pair, tuple) and len(pair) == 2 and self._dict._holds(pair[0], pair[1])

    def __iter__(self) -> Any:
        return dict_itemiterator(self._loop())

    def __reversed__(self) -> Any:
        return dict_reverseitemiterator(self._loop_reversed())


class dict_keyiterator(LoopIterator): ...


class dict_valueiterator(LoopIterator): ...


class dict_itemiterator(LoopIterator): ...


class dict_reversekeyiterator(LoopIterator): ...


class dict_reversevalueiterator(LoopIterator): ...


class dict_reverseitemiterator(LoopIterator): ...


@value
class ViewLoop:
    _view: Any
    _entries: Any

    @inline
    def _step(self) -> Any:
        step = self._entries._step()
        if step is STOP:
            return STOP
        return self._view._pick(step[0]), make(ViewLoop, self._view, step[1])


@value
class EntryLoop:
    _dict: Any
    _entry: size
    _size: size
    _remaining: size

    @inline
    def _step(self) -> Any:
        source = self._dict
        if source._size != self._size:
            refuse_resizing()
        entry = live_from(source._table, self._entry, source._end)
        if entry >= source._end:
            return STOP
        if self._remaining == 0:
            refuse_new_keys()
        return entry, make(EntryLoop, source, exact_add(entry, 1), self._size, exact_sub(self._remaining, 1))


@value
class BackwardEntryLoop:
    _dict: Any
    _entry: size
    _size: size

    @inline
    def _step(self) -> Any:
        source = self._dict
        if source._size != self._size:
            refuse_resizing()
        entry = live_before(source._table, min(self._entry, source._end))
        return STOP if entry < 0 else (entry, make(BackwardEntryLoop, source, entry, self._size))


@cold
def refuse_resizing() -> NoReturn:
    fail(RuntimeError, "dictionary changed size during iteration")


@cold
def refuse_new_keys() -> NoReturn:
    fail(RuntimeError, "dictionary keys changed during iteration")
