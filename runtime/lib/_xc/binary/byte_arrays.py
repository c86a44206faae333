"""`bytearray`."""

from typing import Any, NoReturn

from _xc.binary.common import ByteString
from _xc.binary.construction import byte_value, collected, constructed, gathered
from _xc.binary.growable import Growable, reverse_bytes
from _xc.binary.octets import byte_at, find_byte, order, set_byte, whole
from _xc.containers.indexing import clamp, locate, to_index, to_subscript
from _xc.containers.lists import refuse_pop_index
from _xc.containers.sequences import Ordered
from _xc.control.iteration import LoopIterator, is_iterable
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, Memory, allocate, class_of, cold, has_method, inline, lang, mistake, shared
from _xc.model.comparisons import order_items
from _xc.text.quoting import quoted_bytes


@lang("Bytearray")
@shared
class bytearray(Growable, Ordered, ByteString):
    _locked_complaint = "Existing exports of data: object cannot be re-sized"
    __hash__ = None

    @inline
    def _prepare(self, *arguments: Any, **keywords: Any) -> None:
        self._hold(b""._data)

    @inline
    def __init__(self, source: Any = ABSENT, encoding: Const = ABSENT, errors: Const = ABSENT) -> None:
        self._check_resizable()
        self._size = 0
        if source is not ABSENT or encoding is not ABSENT or errors is not ABSENT:
            self._hold(constructed(0 if source is ABSENT else source, encoding, errors, "bytearray"))

    def _order(self, other: Any, ordering: Any) -> Any:
        """Unlike `bytes`, it has an order with any buffer."""
        if isinstance(other, ByteString) or has_method(other, "_item_class"):
            return order_items(order(self._span(), gathered(other)), 0, ordering)
        return NotImplemented

    def __repr__(self) -> str:
        return class_of(self).__name__ + "(" + quoted_bytes(self._span(), True) + ")"

    @inline
    def __len__(self) -> int:
        return self._size

    _count = __len__

    @inline
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._slice(index._plain())
        position = locate(bytearray_index(index), self._size, refuse_bytearray_index)
        return byte_at(self._data, position)

    @inline
    def __setitem__(self, index: Any, item: Any) -> None:
        if isinstance(index, slice):
            self._assign_slice(index._plain(), item)
        else:
            wanted, byte = bytearray_index(index), byte_value(item)
            position = locate(wanted, self._size, refuse_bytearray_index)
            set_byte(self._data, position, byte)

    def __delitem__(self, index: Any) -> None:
        if isinstance(index, slice):
            bounds = index._plain()
            self._delete(bounds._span(self._size), 1)
        else:
            self._splice(locate(bytearray_index(index), self._size, refuse_bytearray_index), 1, 0)

    def _assign_slice(self, bounds: Any, items: Any) -> None:
        if isinstance(items, (str, int, float)):
            mistake(TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)")
        source = gathered(items) if has_method(items, "_span") else whole(collected(items, "bytearray"))
        start, step, count = bounds._span(self._size)
        if bounds.step is None or step == 1:
            self._overwrite(start, count, source)
        elif source.length() == 0:
            self._delete((start, step, count), 1)
        elif source.length() == count:
            self._overwrite_apart(start, step, source, 1)
        else:
            fail(ValueError, f"attempt to assign bytes of size {source.length()} to extended slice of size {count}")

    def __iter__(self) -> Any:
        return bytearray_iterator(self._loop())

    def __iadd__(self, other: Any) -> Any:
        if not has_method(other, "_span"):
            mistake(TypeError, "can't concat {} to {}", other, self)
        if other is self and self._size > 0:
            fail(BufferError, self._locked_complaint)
        self._add(other._span())
        return self

    def __imul__(self, times: Any) -> Any:
        if not has_method(times, "__index__"):
            return NotImplemented
        self._repeat(to_index(times))
        return self

    @inline
    def append(self, item: Any, /) -> None:
        byte = byte_value(item)
        offset = self._push(1)
        set_byte(self._data, offset, byte)

    def extend(self, items: Any, /) -> None:
        if has_method(items, "_span"):
            source = items._span()
        elif isinstance(items, str):
            source = whole(collected(list(items), "bytearray"))
        elif is_iterable(items):
            source = whole(collected(items, "bytearray"))
        else:
            mistake(TypeError, "can't extend bytearray with {}", items)
        self._add(source)

    def insert(self, index: Any, item: Any, /) -> None:
        wanted, byte = to_index(index), byte_value(item)
        position = clamp(wanted, self._size)
        self._splice(position, 0, 1)
        set_byte(self._data, position, byte)

    def pop(self, index: Any = -1, /) -> int:
        wanted = to_index(index)
        if self._size == 0:
            fail(IndexError, "pop from empty bytearray")
        position = locate(wanted, self._size, refuse_pop_index)
        byte = byte_at(self._data, position)
        self._splice(position, 1, 0)
        return byte

    def remove(self, item: Any, /) -> None:
        byte = byte_value(item)
        position = find_byte(self._span(), byte)
        if position < 0:
            fail(ValueError, "value not found in bytearray")
        self._splice(position, 1, 0)

    def clear(self) -> None:
        if self._size > 0:
            self._check_resizable()
            self._hold(b""._data)

    def copy(self) -> Any:
        return self._piece(0, self._size)

    def reverse(self) -> None:
        reverse_bytes(self._data, 0, self._size)

    @inline
    def _adopt(self, data: Memory) -> Any:
        result = allocate(bytearray)
        result._hold(data)
        return result


@inline
def bytearray_index(index: Any) -> int:
    if has_method(index, "__index__"):
        return to_subscript(index)
    mistake(TypeError, "bytearray indices must be integers or slices, not {}", index)


@cold
def refuse_bytearray_index() -> NoReturn:
    fail(IndexError, "bytearray index out of range")


class bytearray_iterator(LoopIterator): ...
