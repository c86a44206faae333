"""`dict`."""

from typing import Any, NoReturn

from _xc.binary.octets import compare_in_place
from _xc.containers.dict_index import (
    DELETED,
    bucket_count,
    capacity_for,
    digest_at,
    digest_of,
    first_entry,
    link,
    live_before,
    live_from,
    new_table,
    next_entry,
    no_table,
    unlink,
)
from _xc.containers.dict_views import (
    BackwardEntryLoop,
    EntryLoop,
    dict_items,
    dict_keyiterator,
    dict_keys,
    dict_reversekeyiterator,
    dict_values,
)
from _xc.containers.sequences import enclosed, is_being_shown, item_repr, new_parts
from _xc.control.arguments import add_keywords, splat
from _xc.control.iteration import is_iterable
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    Memory,
    address_of,
    buffer_clear,
    buffer_empty,
    buffer_get,
    buffer_length,
    buffer_new,
    buffer_set,
    class_of,
    cold,
    exact_add,
    exact_sub,
    fresh,
    has_method,
    inline,
    is_overridden,
    keep_address,
    keep_alive,
    lang,
    make,
    mistake,
    never_inline,
    size,
    split,
)
from _xc.model.comparisons import opposite, same, same_key
from _xc.model.finalizing import columns


@lang("Dict")
class dict:
    # The entries from `_first` up to `_end` are in order of insertion, in the buffers `_keys` and `_values`.
    # `_table` finds them, and says which are deleted. The one at `_first` is not, unless the dict is empty.
    _table: Memory
    _mask: size
    _first: size
    _end: size
    _size: size

    _is_mapping = True
    _drops_forwards = True
    __hash__ = None

    @inline
    def _prepare(self, /, *arguments: Any, **keywords: Any) -> None:
        self._keys = buffer_empty()
        self._values = buffer_empty()
        self._table = no_table()
        self._mask = 0
        self._first = 0
        self._end = 0
        self._size = 0

    @inline
    def __init__(self, source: Any = ABSENT, /, **keywords: Any) -> None:
        if source is not ABSENT:
            self._update(source)
        add_keywords(self, keywords)

    update = __init__

    def _find(self, key: Any, digest: int) -> int:
        """The key's entry, or -1."""
        if self._size == 0:
            return -1
        table, keys = self._table, self._keys
        entry = first_entry(table, self._mask, digest)
        while entry >= 0:
            if digest_at(table, entry) != digest:
                entry = next_entry(table, entry)
                continue
            known = buffer_get(keys, entry)
            if class_of(known) is str and class_of(key) is str:
                # Without a call, a search among texts saves no registers.
                if compare_in_place(known._data, key._data):
                    return entry
                entry = next_entry(table, entry)
            elif same_key(known, key):
                if self._keys is keys and digest_at(table, entry) == digest:
                    return entry
                # The comparison changed the dict.
                if self._size == 0:
                    return -1
                table, keys = self._table, self._keys
                entry = first_entry(table, self._mask, digest)
            else:
                entry = next_entry(table, entry)
        return -1

    def _entry_of(self, key: Any) -> int:
        return self._find(key, digest_of(key))

    @inline
    def _key_at(self, entry: int) -> Any:
        return buffer_get(self._keys, entry)

    @inline
    def _value_at(self, entry: int) -> Any:
        return buffer_get(self._values, entry)

    @inline
    def _item_at(self, entry: int) -> Any:
        return buffer_get(self._keys, entry), buffer_get(self._values, entry)

    def _append(self, key: Any, digest: int, item: Any) -> None:
        """The key must be new."""
        if self._end == buffer_length(self._keys):
            self._rebuild(0)
        entry = self._end
        buffer_set(self._keys, entry, key)
        buffer_set(self._values, entry, item)
        link(self._table, self._mask, entry, digest)
        self._end = exact_add(entry, 1)
        self._size = exact_add(self._size, 1)
        self._note_change()

    @inline
    def _note_change(self) -> None:
        """Of which keys there are, or of their order."""

    @never_inline
    def _rebuild(self, leading: int) -> None:
        """Makes room and drops deleted entries. The entry `leading` and those after it come before the rest."""
        buckets = bucket_count(self._size)
        capacity, mask = capacity_for(buckets), exact_sub(buckets, 1)
        table, keys, values = new_table(capacity), buffer_new(capacity), buffer_new(capacity)
        source, target = leading, 0
        while target < self._size:
            digest = digest_at(self._table, source)
            if digest != DELETED:
                buffer_set(keys, target, buffer_get(self._keys, source))
                buffer_set(values, target, buffer_get(self._values, source))
                link(table, mask, target, digest)
                target = exact_add(target, 1)
            source = 0 if exact_add(source, 1) == self._end else exact_add(source, 1)
        self._table = table
        self._mask = mask
        self._first = 0
        self._end = target
        self._keys = keys
        self._values = values

    def _remove(self, entry: int) -> None:
        unlink(self._table, self._mask, entry)
        self._size = exact_sub(self._size, 1)
        self._first = live_from(self._table, self._first, self._end)
        self._note_change()
        key, item = self._item_at(entry)
        buffer_clear(self._keys, entry)
        buffer_clear(self._values, entry)
        keep_alive(key)
        keep_alive(item)

    @inline
    def __len__(self) -> int:
        return self._size

    def __contains__(self, key: Any) -> bool:
        return self._entry_of(key) >= 0

    def __getitem__(self, key: Any) -> Any:
        entry = self._entry_of(key)
        if entry >= 0:
            return buffer_get(self._values, entry)
        if has_method(self, "__missing__"):
            return self.__missing__(key)
        refuse_key(key)

    def __setitem__(self, key: Any, item: Any) -> None:
        digest = digest_of(key)
        entry = self._find(key, digest)
        if entry >= 0:
            self._replace_at(entry, item)
        else:
            self._append(key, digest, item)

    @inline
    def _replace_at(self, entry: int, item: Any) -> None:
        buffer_set(self._values, entry, item)

    # A subclass's own `__setitem__` and the like must not be called by the other methods.
    _store = __setitem__

    def __delitem__(self, key: Any) -> None:
        entry = self._entry_of(key)
        if entry < 0:
            refuse_key(key)
        self._remove(entry)

    def get(self, key: Any, default: Any = None, /) -> Any:
        entry = self._entry_of(key)
        return buffer_get(self._values, entry) if entry >= 0 else default

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        digest = digest_of(key)
        entry = self._find(key, digest)
        if entry >= 0:
            return buffer_get(self._values, entry)
        self._append(key, digest, default)
        return default

    def pop(self, key: Any, default: Any = ABSENT, /) -> Any:
        entry = self._entry_of(key)
        if entry < 0:
            if default is ABSENT:
                refuse_key(key)
            return default
        item = buffer_get(self._values, entry)
        self._remove(entry)
        return item

    def popitem(self) -> Any:
        if self._size == 0:
            fail(KeyError, "popitem(): dictionary is empty")
        entry = live_before(self._table, self._end)
        pair = self._item_at(entry)
        self._end = entry
        self._remove(entry)
        return pair

    def clear(self) -> None:
        old = columns(self._keys, self._values)
        self._size = 0
        self._first = 0
        self._end = 0
        self._table = no_table()
        self._note_change()
        self._keys = buffer_empty()
        self._values = buffer_empty()
        keep_alive(old)

    @fresh
    def copy(self) -> Any:
        result = dict()
        result._merge(self)
        return result

    @classmethod
    @fresh
    def fromkeys(cls, iterable: Any, item: Any = None, /) -> Any:
        result = cls()
        for key in iterable:
            result[key] = item
        return result

    @split
    def _update(self, source: Any) -> None:
        if has_method(source, "keys"):
            self._merge(source)
        else:
            for position, element in enumerate(source):
                key, item = pair_from(element, position)
                self._store(key, item)

    @split
    def _merge(self, mapping: Any) -> None:
        if isinstance(mapping, dict) and not is_overridden(mapping, "__iter__"):
            for entry in mapping._entries():
                self._store(mapping._key_at(entry), mapping._value_at(entry))
        elif has_method(mapping, "keys"):
            for key in list(mapping.keys()):
                self._store(key, mapping[key])
        else:
            mistake(TypeError, "'{}' object is not a mapping", mapping)

    @inline
    def _entries(self) -> Any:
        return make(EntryLoop, self, self._first, self._size, self._size)

    @inline
    def _entries_reversed(self) -> Any:
        return make(BackwardEntryLoop, self, self._end, self._size)

    @inline
    def keys(self) -> Any:
        return make(dict_keys, self)

    @inline
    def values(self) -> Any:
        return make(dict_values, self)

    @inline
    def items(self) -> Any:
        return make(dict_items, self)

    @inline
    def _loop(self) -> Any:
        return make(dict_keys, self)._loop()

    @inline
    def _loop_reversed(self) -> Any:
        return make(dict_keys, self)._loop_reversed()

    def __iter__(self) -> Any:
        return dict_keyiterator(self._loop())

    def __reversed__(self) -> Any:
        return dict_reversekeyiterator(self._loop_reversed())

    def _holds(self, key: Any, item: Any) -> bool:
        entry = self._entry_of(key)
        return entry >= 0 and same(buffer_get(self._values, entry), item)

    def __ne__(self, other: Any) -> Any:
        return opposite(dict.__eq__(self, other))

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        if self._size != other._size:
            return False
        for entry in self._entries():
            if not other._holds(self._key_at(entry), self._value_at(entry)):
                return False
        return True

    def __or__(self, other: Any) -> Any:
        return united(dict(), self, other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return united(dict(), other, self) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self._update(other)
        return self

    def __repr__(self) -> str:
        owner = address_of(self)
        if is_being_shown(owner):
            return "{...}"
        parts = new_parts()
        for entry in self._entries():
            key, item = self._item_at(entry)
            parts.append(item_repr(key, owner) + ": " + item_repr(item, owner))
        keep_address(self)
        return enclosed(parts, "{", "}")


def united(result: Any, first: Any, second: Any) -> Any:
    result._merge(first)
    result._merge(second)
    return result


@inline
@split
def pair_from(element: Any, position: int) -> Any:
    if not is_iterable(element):
        refuse_element(position)
    return exactly_two(splat(element), position)


@inline
@split
def exactly_two(items: Any, position: int) -> Any:
    if len(items) != 2:
        refuse_element_length(position, len(items))
    return items[0], items[1]


@cold
def refuse_key(key: Any) -> NoReturn:
    fail(KeyError, key)


@cold
def refuse_element(position: int) -> NoReturn:
    fail(TypeError, f"cannot convert dictionary update sequence element #{position} to a sequence")


@cold
def refuse_element_length(position: int, length: int) -> NoReturn:
    fail(ValueError, f"dictionary update sequence element #{position} has length {length}; 2 is required")
