"""`deque`."""

from typing import Any, NoReturn

from _xc.containers.indexing import MAX_LENGTH, checked_length, clamp, locate, repeated_length, to_index
from _xc.containers.lists import grown_capacity
from _xc.containers.sequences import (
    Ordered,
    all_same,
    includes,
    is_being_shown,
    items_repr,
    occurrences,
    order_sequences,
    position_of,
    search_bound,
)
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    STOP,
    Const,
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
    i32,
    inline,
    is_firmware,
    is_overridden,
    keep_alive,
    lang,
    make,
    mistake,
    never_inline,
    reaches_finalizer,
    size,
    value,
)
from _xc.model.comparisons import same
from _xc.model.finalizing import columns
from machine._common import mask_interrupts, restore_interrupts
from machine._interrupts import can_be_interrupted, is_in_handler


@lang("Deque")
class deque(Ordered):
    # A ring in the buffer `_items`, from `_head` on. `_version` counts changes, which end an iteration.
    # In firmware a bounded one has all its room from the start, so that a handler can use it. `_grows` is then None.
    _head: size
    _size: size
    _version: size

    _is_deque = True
    _drops_forwards = True
    _is_indexed = True
    _is_sequence = True
    __hash__ = None

    @inline
    def _prepare(self, *arguments: Any, **keywords: Any) -> None:
        self._items = buffer_empty()
        self._head = 0
        self._size = 0
        self._version = 0
        self._limit = None
        if is_firmware():
            self._grows = True if is_overridden(self, "__init__") else None

    def __init__(self, iterable: Any = ABSENT, maxlen: Any = None) -> None:
        if maxlen is not None and not isinstance(maxlen, int):
            mistake(TypeError, "an integer is required")
        if maxlen is not None and maxlen < 0:
            fail(ValueError, "maxlen must be non-negative")
        self._clear()
        self._bound(None if maxlen is None else to_index(maxlen))
        if iterable is not ABSENT:
            self._extend(iterable)

    @inline
    def _bound(self, limit: Any) -> None:
        """For an empty one."""
        self._limit = limit
        if is_firmware():
            self._grows = True if limit is None else None
            if limit is not None:
                self._items = buffer_new(checked_length(limit))

    @inline
    def _is_fixed(self) -> bool:
        return is_firmware() and self._grows is None and not reaches_finalizer(self._items)

    @inline
    def _exclude_handlers(self) -> int:
        return mask_interrupts() if self._is_fixed() and can_be_interrupted() else 0

    @inline
    def _admit_handlers(self, state: int) -> None:
        if self._is_fixed() and can_be_interrupted():
            restore_interrupts(state)

    @property
    def maxlen(self) -> Any:
        return self._limit

    @inline
    def __len__(self) -> int:
        return self._size

    @inline
    def _slot(self, position: int) -> int:
        return self._slot_from(self._head, position)

    @inline
    def _slot_from(self, head: int, position: int) -> int:
        slot, capacity = exact_add(head, position), buffer_length(self._items)
        return slot if slot < capacity else exact_sub(slot, capacity)

    @inline
    def _at(self, position: int) -> Any:
        return buffer_get(self._items, self._slot(position))

    @inline
    def _resize(self, length: int) -> None:
        self._size = length
        self._version = exact_add(self._version, 1) & 0x3FFF_FFFF

    @inline
    def _is_full(self) -> bool:
        limit = self._limit
        return limit is not None and self._size >= limit

    @never_inline
    def _grow(self) -> None:
        capacity, limit = grown_capacity(self._size, exact_add(self._size, 1)), self._limit
        self._move(capacity if limit is None else min(capacity, limit), 0)

    def _centre(self) -> None:
        """Makes room at both ends. A ring that wrapped round would finalize its items in the wrong order."""
        margin = exact_add(self._size >> 1, 2)
        self._move(exact_add(self._size, exact_add(margin, margin)), margin)

    @inline
    def _move(self, capacity: int, head: int) -> None:
        items = buffer_new(capacity)
        for position in range(self._size):
            buffer_set(items, exact_add(head, position), self._at(position))
        self._head = head
        self._items = items

    def append(self, item: Any, /) -> None:
        # What a handler appends must not end the loop that it has interrupted.
        is_unseen = self._is_fixed() and can_be_interrupted() and is_in_handler()
        state, version = self._exclude_handlers(), self._version
        self._push_last(item)
        if is_unseen:
            self._version = version
        self._admit_handlers(state)

    def appendleft(self, item: Any, /) -> None:
        state = self._exclude_handlers()
        self._push_first(item)
        self._admit_handlers(state)

    def _push_last(self, item: Any) -> None:
        if self._is_full():
            if self._size == 0:
                return
            self._drop_first()
        if reaches_finalizer(self._items):
            if exact_add(self._head, self._size) == buffer_length(self._items):
                self._centre()
        elif not self._is_fixed() and self._size == buffer_length(self._items):
            self._grow()
        buffer_set(self._items, self._slot(self._size), item)
        self._resize(exact_add(self._size, 1))

    def _push_first(self, item: Any) -> None:
        if self._is_full():
            if self._size == 0:
                return
            self._drop_last()
        if reaches_finalizer(self._items):
            if self._head == 0:
                self._centre()
        elif not self._is_fixed() and self._size == buffer_length(self._items):
            self._grow()
        self._head = exact_sub(self._head if self._head else buffer_length(self._items), 1)
        buffer_set(self._items, self._head, item)
        self._resize(exact_add(self._size, 1))

    # A subclass's own `append` and the like must not be called by the other methods.
    _append = append
    _append_left = appendleft

    @inline
    def _drop_first(self) -> None:
        slot = self._head
        self._head = self._slot(1)
        self._resize(exact_sub(self._size, 1))
        buffer_clear(self._items, slot)

    @inline
    def _drop_last(self) -> None:
        self._resize(exact_sub(self._size, 1))
        buffer_clear(self._items, self._slot(self._size))

    def pop(self) -> Any:
        state = self._exclude_handlers()
        if self._size == 0:
            self._admit_handlers(state)
            refuse_empty()
        item = self._at(exact_sub(self._size, 1))
        self._drop_last()
        self._admit_handlers(state)
        return item

    def popleft(self) -> Any:
        state = self._exclude_handlers()
        if self._size == 0:
            self._admit_handlers(state)
            refuse_empty()
        item = buffer_get(self._items, self._head)
        self._drop_first()
        self._admit_handlers(state)
        return item

    def extend(self, iterable: Any, /) -> None:
        self._add_each(deque._append, iterable)

    _extend = extend

    def extendleft(self, iterable: Any, /) -> None:
        self._add_each(deque._append_left, iterable)

    def _add_each(self, add: Any, iterable: Any) -> None:
        for item in list(self._loop()) if iterable is self else iterable:
            add(self, item)

    def clear(self) -> None:
        if self._is_fixed():
            state = self._exclude_handlers()
            while self._size:
                self._drop_first()
            self._head = 0
            return self._admit_handlers(state)
        old = columns(self._items, None)
        if self._size:
            self._resize(0)
        self._head = 0
        self._items = buffer_empty()
        keep_alive(old)

    _clear = clear

    @fresh
    def copy(self) -> Any:
        limit = self._limit
        return class_of(self)(self) if limit is None else class_of(self)(self, limit)

    __copy__ = copy

    def _swap(self, first: int, second: int) -> None:
        item = self._at(first)
        buffer_set(self._items, self._slot(first), self._at(second))
        buffer_set(self._items, self._slot(second), item)

    def insert(self, index: Any, item: Any, /) -> None:
        target = clamp(to_index(index), self._size)
        if self._is_full():
            fail(IndexError, "deque already at its maximum size")
        state = self._exclude_handlers()
        self._push_last(item)
        for position in reversed(range(target, exact_sub(self._size, 1))):
            self._swap(position, exact_add(position, 1))
        self._admit_handlers(state)

    def _delete(self, target: int) -> None:
        state = self._exclude_handlers()
        for position in reversed(range(target)):
            self._swap(position, exact_add(position, 1))
        self._drop_first()
        self._admit_handlers(state)

    def remove(self, item: Any, /) -> None:
        version = self._version
        for position in range(self._size):
            found = same(self._at(position), item)
            if self._version != version:
                fail(IndexError, "deque mutated during iteration")
            if found:
                self._delete(position)
                return
        fail(ValueError, repr(item) + " is not in deque")

    def reverse(self) -> None:
        state = self._exclude_handlers()
        for position in range(self._size >> 1):
            self._swap(position, self._size - 1 - position)
        self._resize(self._size)
        self._admit_handlers(state)

    def rotate(self, n: Any = 1, /) -> None:
        steps, length = to_index(n), self._size
        if length < 2:
            return
        steps %= length
        state = self._exclude_handlers()
        self._resize(length)
        if steps <= length >> 1:
            for _ in range(steps):
                self._append_left(deque.pop(self))
        else:
            for _ in range(length - steps):
                self._append(deque.popleft(self))
        self._admit_handlers(state)

    @inline
    def _position(self, index: Any) -> int:
        if not has_method(index, "__index__"):
            mistake(TypeError, "sequence index must be integer, not '{}'", index)
        return locate(to_index(index), self._size, refuse_index)

    def __getitem__(self, index: Any) -> Any:
        return self._at(self._position(index))

    def __setitem__(self, index: Any, item: Any) -> None:
        slot = self._slot(self._position(index))
        buffer_set(self._items, slot, item)

    def __delitem__(self, index: Any) -> None:
        self._delete(self._position(index))

    @inline
    def _loop(self) -> Any:
        return make(DequeLoop, self, 0, 1, self._head, self._size, self._version)

    @inline
    def _loop_reversed(self) -> Any:
        return make(DequeLoop, self, exact_sub(self._size, 1), -1, self._head, self._size, self._version)

    def __iter__(self) -> Any:
        return _deque_iterator(self._loop())

    def __reversed__(self) -> Any:
        return _deque_reverse_iterator(self._loop_reversed())

    def __contains__(self, item: Any) -> bool:
        return includes(self._loop(), item)

    def count(self, item: Any, /) -> int:
        return occurrences(self._loop(), item)

    def index(self, item: Any, start: Any = 0, stop: Any = MAX_LENGTH, /) -> int:
        position = position_of(self._loop(), item, search_bound(start, self._size), search_bound(stop, self._size))
        if position < 0:
            fail(ValueError, repr(item) + " is not in deque")
        return position

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, deque):
            mistake(TypeError, 'can only concatenate deque (not "{}") to deque', other)
        return deque.copy(self).__iadd__(other)

    def __iadd__(self, iterable: Any) -> Any:
        self._extend(iterable)
        return self

    def __mul__(self, times: Any) -> Any:
        return deque.copy(self).__imul__(times)

    __rmul__ = __mul__

    def __imul__(self, times: Any) -> Any:
        if not has_method(times, "__index__"):
            mistake(TypeError, "can't multiply sequence by non-int of type '{}'", times)
        rounds, limit, items = to_index(times), self._limit, list(self._loop())
        total = repeated_length(len(items), rounds if limit is None else min(rounds, limit))
        self._clear()
        while total > 0:
            self._extend(items)
            total -= len(items)
        return self

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, deque):
            return NotImplemented
        return self._size == other._size and all_same(self._loop(), other._loop())

    def _order(self, other: Any, ordering: Any) -> Any:
        return order_sequences(self._loop(), other._loop(), ordering) if isinstance(other, deque) else NotImplemented

    def __repr__(self) -> str:
        if is_being_shown(address_of(self)):
            return "[...]"
        text, limit = class_of(self).__name__ + items_repr(self._loop(), self, "([", "]"), self._limit
        return text + ")" if limit is None else f"{text}, maxlen={limit})"


class _deque_iterator(LoopIterator): ...


class _deque_reverse_iterator(LoopIterator): ...


@value
class DequeLoop:
    _deque: Any
    _position: i32
    _stride: Const
    _head: size
    _size: size
    _version: size

    @inline
    def _step(self) -> Any:
        source, position = self._deque, self._position
        if position < 0:
            return STOP
        if source._version != self._version:
            refuse_mutation()
        if position >= self._size:
            return STOP
        following = exact_add(position, self._stride)
        item = buffer_get(source._items, source._slot_from(self._head, position))
        return item, make(DequeLoop, source, following, self._stride, self._head, self._size, self._version)


@cold
def refuse_mutation() -> NoReturn:
    fail(RuntimeError, "deque mutated during iteration")


@cold
def refuse_empty() -> NoReturn:
    fail(IndexError, "pop from an empty deque")


@cold
def refuse_index() -> NoReturn:
    fail(IndexError, "deque index out of range")
