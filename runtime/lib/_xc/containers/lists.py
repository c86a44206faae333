"""`list`."""

from typing import Any, NoReturn

from _xc.containers.indexing import MAX_LENGTH, checked_length, clamp, locate, to_index, to_subscript
from _xc.containers.sequences import (
    Ordered,
    all_same,
    copied_items,
    copy_items,
    includes,
    items_repr,
    joined_items,
    occurrences,
    order_sequences,
    position_of,
    repeated_items,
    reverse_items,
    search_bound,
    sliced_items,
)
from _xc.containers.sorting import sort_items
from _xc.containers.tuples import tuple_from
from _xc.control.iteration import LoopIterator, is_iterable
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    STOP,
    allocate,
    buffer_clear,
    buffer_empty,
    buffer_get,
    buffer_length,
    buffer_move,
    buffer_new,
    buffer_set,
    class_of,
    cold,
    exact_add,
    exact_sub,
    fresh,
    has_method,
    inline,
    int_lt,
    is_overridden,
    keep_alive,
    lang,
    make,
    mistake,
    never_inline,
    reaches_finalizer,
    size,
    split,
    unsigned_lt,
    value,
)
from _xc.model.comparisons import opposite

FEW = 6
# A list that is cleared keeps room for this many items, since it will mostly be filled again.
KEPT_ROOM = 32


@lang("List")
class list(Ordered):
    # The first `_size` elements of the buffer `_items` are the list, and the rest are vacant.
    _size: size

    _is_indexed = True
    _is_sequence = True
    __hash__ = None

    @inline
    def _prepare(self, *arguments: Any, **keywords: Any) -> None:
        self._items = buffer_empty()
        self._size = 0

    @inline
    def __init__(self, iterable: Any = ABSENT, /) -> None:
        if self._size:
            self._clear()
        if class_of(iterable) is list:
            self._items = copied_items(iterable._items, iterable._size)
            self._size = buffer_length(self._items)
        elif iterable is not ABSENT:
            self._extend(iterable)

    @inline
    def __len__(self) -> int:
        return self._size

    @inline
    def _loop(self) -> Any:
        return make(ListLoop, self, 0)

    @inline
    def _loop_reversed(self) -> Any:
        return make(BackwardListLoop, self, self._size)

    def __iter__(self) -> Any:
        return list_iterator(self._loop())

    def __reversed__(self) -> Any:
        return list_reverseiterator(self._loop_reversed())

    @inline
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._slice(index._plain())
        position = locate(list_index(index), self._size, refuse_index)
        return buffer_get(self._items, position)

    @inline
    def __setitem__(self, index: Any, item: Any) -> None:
        if isinstance(index, slice):
            self._assign_slice(index._plain(), item)
        else:
            position = locate(list_index(index), self._size, refuse_assignment_index)
            buffer_set(self._items, position, item)

    def __delitem__(self, index: Any) -> None:
        if isinstance(index, slice):
            self._delete_slice(index._plain())
        else:
            self._drop(locate(list_index(index), self._size, refuse_assignment_index))

    @inline
    def _drop(self, position: int) -> None:
        item = buffer_get(self._items, position)
        self._close_gap(position, 1)
        keep_alive(item)

    @inline
    def _replaced(self, position: int, step: int, count: int) -> Any:
        """Holds the items that a change removes, so that their finalizers run once the list is whole again."""
        if not reaches_finalizer(self._items):
            return None
        items = sliced_items(self._items, (position, step, count))
        if step != 1:
            reverse_items(items, count)
        return items

    def _slice(self, bounds: Any) -> Any:
        return list_from(sliced_items(self._items, bounds._span(self._size)))

    def _assign_slice(self, bounds: Any, iterable: Any) -> None:
        if not is_iterable(iterable):
            if bounds.step is None or bounds.step == 1:
                mistake(TypeError, "can only assign an iterable")
            mistake(TypeError, "must assign iterable to extended slice")
        source = list(iterable)
        position, step, count = bounds._span(self._size)
        replaced = self._replaced(position, step, count)
        if step == 1:
            if source._size > count:
                self._open_gap(position, exact_sub(source._size, count))
            else:
                self._close_gap(position, exact_sub(count, source._size))
        elif source._size != count:
            refuse_slice_size(source._size, count)
        for item in source:
            buffer_set(self._items, position, item)
            position = exact_add(position, step)
        keep_alive(replaced)

    def _delete_slice(self, bounds: Any) -> None:
        doomed, step, count = bounds._span(self._size)
        if count == 0:
            return
        if step < 0:
            doomed, step = doomed + step * (count - 1), -step
        replaced = self._replaced(doomed, step, count)
        # Each run of survivors slides down, which leaves one gap.
        target = doomed
        for _ in range(count - 1):
            buffer_move(self._items, target, self._items, doomed + 1, step - 1)
            target, doomed = target + step - 1, doomed + step
        self._close_gap(target, count)
        keep_alive(replaced)

    @inline
    def _grow(self, needed: int) -> None:
        # The list is not passed on, so that it can live in registers.
        self._items = grown_items(self._items, self._size, needed)

    def _open_gap(self, position: int, count: int) -> None:
        """The caller must fill it before any user code runs."""
        needed = exact_add(self._size, count)
        if needed > buffer_length(self._items):
            self._grow(needed)
        buffer_move(self._items, exact_add(position, count), self._items, position, exact_sub(self._size, position))
        self._size = needed

    def _close_gap(self, position: int, count: int) -> None:
        items, end = self._items, self._size
        length = exact_sub(end, count)
        buffer_move(items, position, items, exact_add(position, count), exact_sub(length, position))
        self._size = length
        while length < end:
            buffer_clear(items, length)
            length = exact_add(length, 1)

    @inline
    def append(self, item: Any, /) -> None:
        length = self._size
        if length == buffer_length(self._items):
            self._grow(exact_add(length, 1))
        buffer_set(self._items, length, item)
        self._size = exact_add(length, 1)

    # A subclass's own `append` and the like must not be called by the other methods.
    _append = append

    @split
    def extend(self, iterable: Any, /) -> None:
        if isinstance(iterable, list) and not is_overridden(iterable, "__iter__"):
            # It may be this very list, so count first.
            length, count = self._size, iterable._size
            if count > exact_sub(buffer_length(self._items), length):
                self._grow(exact_add(length, count))
            copy_items(self._items, length, iterable._items, count)
            self._size = exact_add(length, count)
            return
        if has_method(iterable, "_loop") and has_method(iterable, "__len__") and not is_overridden(iterable, "__len__"):
            needed = exact_add(self._size, checked_length(len(iterable)))
            if needed > buffer_length(self._items):
                self._grow(needed)
        for item in iterable:
            self._append(item)

    _extend = extend

    def insert(self, index: Any, item: Any, /) -> None:
        position = clamp(to_index(index), self._size)
        self._open_gap(position, 1)
        buffer_set(self._items, position, item)

    def pop(self, index: Any = ABSENT, /) -> Any:
        wanted = -1 if index is ABSENT else to_index(index)
        if self._size == 0:
            fail(IndexError, "pop from empty list")
        if index is ABSENT:
            last = exact_sub(self._size, 1)
            item = buffer_get(self._items, last)
            buffer_clear(self._items, last)
            self._size = last
            return item
        position = locate(wanted, self._size, refuse_pop_index)
        item = buffer_get(self._items, position)
        self._close_gap(position, 1)
        return item

    def remove(self, item: Any, /) -> None:
        position = position_of(self._loop(), item, 0, MAX_LENGTH)
        if position < 0:
            fail(ValueError, "list.remove(x): x not in list")
        if position < self._size:
            self._drop(position)

    def clear(self) -> None:
        if buffer_length(self._items) > KEPT_ROOM or reaches_finalizer(self._items):
            return self._clear()
        for index in range(self._size):
            buffer_clear(self._items, index)
        self._size = 0

    def _clear(self) -> None:
        self._size = 0
        self._items = buffer_empty()

    def copy(self) -> Any:
        return list_from(copied_items(self._items, self._size))

    def reverse(self) -> None:
        reverse_items(self._items, self._size)

    def sort(self, *, key: Any = None, reverse: Any = False) -> None:
        descending = to_index(reverse) != 0
        items, count = self._items, self._size
        # Keys and comparisons see an empty list, so they cannot disturb the sort.
        self._clear()
        try:
            sort_items(items, count, key, descending)
            modified = buffer_length(self._items) != 0
        finally:
            self._items = items
            self._size = count
        if modified:
            fail(ValueError, "list modified during sort")

    def __contains__(self, item: Any) -> bool:
        return includes(self._loop(), item)

    def count(self, item: Any, /) -> int:
        return occurrences(self._loop(), item)

    def index(self, item: Any, start: Any = 0, stop: Any = MAX_LENGTH, /) -> int:
        position = position_of(self._loop(), item, search_bound(start, self._size), search_bound(stop, self._size))
        if position < 0:
            fail(ValueError, repr(item) + " is not in list")
        return position

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, list):
            return NotImplemented
        return list_from(joined_items(self._items, self._size, other._items, other._size))

    def __iadd__(self, iterable: Any) -> Any:
        # As in CPython, the operand's reflected method comes first: that is how `list += array` gives an array.
        if has_method(iterable, "__radd__"):
            result = iterable.__radd__(self)
            if result is not NotImplemented:
                return result
        self._extend(iterable)
        return self

    @inline
    def __mul__(self, times: Any) -> Any:
        if not has_method(times, "__index__"):
            return NotImplemented
        times = to_index(times)
        return list_from(repeated_items(self._items, self._size, times))

    __rmul__ = __mul__

    def __imul__(self, times: Any) -> Any:
        if not has_method(times, "__index__"):
            return NotImplemented
        times = to_index(times)
        old, items = self._items, repeated_items(self._items, self._size, times)
        self._items = items
        self._size = buffer_length(items)
        keep_alive(old)
        return self

    def __ne__(self, other: Any) -> Any:
        return opposite(list.__eq__(self, other))

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, list):
            return NotImplemented
        return self._size == other._size and all_same(self._loop(), other._loop()) and self._size == other._size

    def _order(self, other: Any, ordering: Any) -> Any:
        return order_sequences(self._loop(), other._loop(), ordering) if isinstance(other, list) else NotImplemented

    def __repr__(self) -> str:
        return items_repr(self._loop(), self, "[", "]")

    def _frozen(self) -> Any:
        """A tuple of the items of a list that nothing else refers to."""
        if self._size == buffer_length(self._items):
            return tuple_from(self._items)
        items = buffer_new(self._size)
        buffer_move(items, 0, self._items, 0, self._size)
        return tuple_from(items)


@lang("list_from")
@inline
def list_from(items: Any) -> Any:
    result = allocate(list)
    result._items = items
    result._size = buffer_length(items)
    return result


@fresh
@inline
def list_for_a_few() -> Any:
    """An empty list that will hardly stay so."""
    result = []
    result._items = buffer_new(FEW)
    return result


@inline
def list_index(index: Any) -> int:
    if has_method(index, "__index__"):
        return to_subscript(index)
    mistake(TypeError, "list indices must be integers or slices, not {}", index)


@never_inline
def grown_items(items: Any, count: int, needed: int) -> Any:
    """By half at least, so that appending takes constant time on average."""
    grown = buffer_new(grown_capacity(buffer_length(items), needed))
    buffer_move(grown, 0, items, 0, count)
    return grown


@inline
def grown_capacity(capacity: int, needed: int) -> int:
    ample = exact_add(exact_add(capacity, capacity if capacity < 32 else capacity >> 1), 4)
    # An empty container that is filled in one go gets no spare room.
    return checked_length(needed if needed > ample or (capacity == 0 and needed > 2) else ample)


@cold
def refuse_index() -> NoReturn:
    fail(IndexError, "list index out of range")


@cold
def refuse_assignment_index() -> NoReturn:
    fail(IndexError, "list assignment index out of range")


@cold
def refuse_pop_index() -> NoReturn:
    fail(IndexError, "pop index out of range")


@cold
def refuse_slice_size(given: int, wanted: int) -> NoReturn:
    fail(ValueError, f"attempt to assign sequence of size {given} to extended slice of size {wanted}")


class list_iterator(LoopIterator): ...


class list_reverseiterator(LoopIterator): ...


@value
class ListLoop:
    _list: Any
    _index: size

    @inline
    def _step(self) -> Any:
        source, index = self._list, self._index
        if int_lt(index, source._size):
            return buffer_get(source._items, index), make(ListLoop, source, exact_add(index, 1))
        return STOP

    @inline
    def _steps_taken(self) -> int:
        return self._index

    @inline
    def _likely_turns(self) -> int:
        return self._list._size


@value
class BackwardListLoop:
    _list: Any
    _remaining: size

    @inline
    def _step(self) -> Any:
        source, index = self._list, exact_sub(self._remaining, 1)
        if unsigned_lt(index, source._size):
            return buffer_get(source._items, index), make(BackwardListLoop, source, index)
        return STOP
