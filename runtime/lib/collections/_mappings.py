"""`defaultdict` and `OrderedDict`."""

from typing import Any

from _xc.containers.dict_index import digest_at, live_before, live_from
from _xc.containers.dict_views import dict_items, dict_keys, dict_values
from _xc.containers.dicts import refuse_key, united
from _xc.containers.sequences import all_same, is_being_shown, items_repr
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    STOP,
    address_of,
    class_of,
    exact_add,
    fresh,
    inline,
    is_callable,
    keep_alive,
    lang,
    make,
    mistake,
    reaches_finalizer,
    size,
    value,
)
from _xc.model.comparisons import opposite


@lang("DefaultDict")
class defaultdict(dict):
    default_factory = None

    @inline
    def __init__(self, default_factory: Any = None, source: Any = ABSENT, /, **keywords: Any) -> None:
        if default_factory is not None and not is_callable(default_factory):
            mistake(TypeError, "first argument must be callable or None")
        self.default_factory = default_factory
        dict.__init__(self, source, **keywords)

    def __missing__(self, key: Any) -> Any:
        factory = self.default_factory
        if factory is None:
            refuse_key(key)
        item = factory()
        self[key] = item
        return item

    def copy(self) -> Any:
        return class_of(self)(self.default_factory, self)

    __copy__ = copy

    def __or__(self, other: Any) -> Any:
        return united(class_of(self)(self.default_factory), self, other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return united(class_of(self)(self.default_factory), other, self) if isinstance(other, dict) else NotImplemented

    def __repr__(self) -> str:
        return f"{class_of(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"


@lang("OrderedDict")
class OrderedDict(dict):
    # Unlike a dict, it goes through a subclass's `__setitem__`.

    # Counts changes of order, which end an iteration.
    _version: size

    @inline
    def _prepare(self, /, *arguments: Any, **keywords: Any) -> None:
        self._version = 0
        dict._prepare(self)
        # Once items have moved, a copy in the order of insertion, which is the order that CPython finalizes them in.
        self._as_inserted = None

    @inline
    def _append(self, key: Any, digest: int, item: Any) -> None:
        copy = self._as_inserted
        if copy is not None:
            copy._append(key, digest, item)
        dict._append(self, key, digest, item)

    @inline
    def _replace_at(self, entry: int, item: Any) -> None:
        copy = self._as_inserted
        if copy is not None:
            copy._replace_at(self._entry_in(copy, entry), item)
        dict._replace_at(self, entry, item)

    @inline
    def _remove(self, entry: int) -> None:
        copy = self._as_inserted
        if copy is not None:
            copy._remove(self._entry_in(copy, entry))
        dict._remove(self, entry)

    def _entry_in(self, copy: Any, entry: int) -> int:
        return copy._find(self._key_at(entry), digest_at(self._table, entry))

    def _note_insertion_order(self) -> None:
        copy = dict()
        for entry in dict._entries(self):
            copy._append(self._key_at(entry), digest_at(self._table, entry), self._value_at(entry))
        self._as_inserted = copy

    def clear(self) -> None:
        copy = self._as_inserted
        self._as_inserted = None
        dict.clear(self)
        keep_alive(copy)

    @inline
    def _note_change(self) -> None:
        self._version = exact_add(self._version, 1) & 0x3FFF_FFFF

    def _store(self, key: Any, item: Any) -> None:
        self[key] = item

    @classmethod
    @fresh
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:
        return super().fromkeys(iterable, value)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def pop(self, key: Any, default: Any = ABSENT) -> Any:
        return dict.pop(self, key, default)

    def popitem(self, last: Any = True) -> Any:
        if self._size == 0:
            fail(KeyError, "dictionary is empty")
        if last:
            return dict.popitem(self)
        pair = self._item_at(self._first)
        self._remove(self._first)
        return pair

    def move_to_end(self, key: Any, last: Any = True) -> None:
        entry = self._entry_of(key)
        if entry < 0:
            refuse_key(key)
        to_last = bool(last)
        if entry == (live_before(self._table, self._end) if to_last else self._first):
            return
        digest, pair = digest_at(self._table, entry), self._item_at(entry)
        if reaches_finalizer(pair) and self._as_inserted is None:
            self._note_insertion_order()
        dict._remove(self, entry)
        dict._append(self, pair[0], digest, pair[1])
        if not to_last:
            self._rebuild(self._end - 1)

    @fresh
    def copy(self) -> Any:
        result = class_of(self)()
        result._merge(self)
        return result

    @inline
    def _entries(self) -> Any:
        return make(OrderedLoop, self, self._first, self._size, self._version)

    @inline
    def _entries_reversed(self) -> Any:
        return make(BackwardOrderedLoop, self, self._end, self._size, self._version)

    def keys(self) -> Any:
        return make(odict_keys, self)

    def values(self) -> Any:
        return make(odict_values, self)

    def items(self) -> Any:
        return make(odict_items, self)

    def __ne__(self, other: Any) -> Any:
        return opposite(OrderedDict.__eq__(self, other))

    def __eq__(self, other: Any) -> Any:
        equal = dict.__eq__(self, other)
        return equal and all_same(self._loop(), other._loop()) if isinstance(other, OrderedDict) else equal

    def __or__(self, other: Any) -> Any:
        return united(class_of(self)(), self, other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return united(class_of(self)(), other, self) if isinstance(other, dict) else NotImplemented

    def __repr__(self) -> str:
        if is_being_shown(address_of(self)):
            return "..."
        listing = items_repr(make(dict_items, self)._loop(), self, "[", "]") if self._size else ""
        return class_of(self).__name__ + "(" + listing + ")"


@value
class odict_keys(dict_keys): ...


@value
class odict_values(dict_values): ...


@value
class odict_items(dict_items): ...


@value
class OrderedLoop:
    _dict: Any
    _entry: size
    _remaining: size
    _version: size

    @inline
    def _step(self) -> Any:
        source = self._dict
        if self._remaining == 0:
            return STOP
        require_unchanged(source._version, self._version)
        entry = live_from(source._table, self._entry, source._end)
        return entry, make(OrderedLoop, source, exact_add(entry, 1), self._remaining - 1, self._version)


@value
class BackwardOrderedLoop:
    _dict: Any
    _entry: size
    _remaining: size
    _version: size

    def _step(self) -> Any:
        source = self._dict
        if self._remaining == 0:
            return STOP
        require_unchanged(source._version, self._version)
        entry = live_before(source._table, self._entry)
        return entry, make(BackwardOrderedLoop, source, entry, self._remaining - 1, self._version)


def require_unchanged(version: int, expected: int) -> None:
    if version != expected:
        fail(RuntimeError, "OrderedDict mutated during iteration")
