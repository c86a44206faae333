"""Arrays of C numbers. A literal typecode is part of an array's type."""

from typing import Any, NoReturn

from _xc.binary.growable import Growable, reverse_bytes
from _xc.binary.items import Int, Short, item_named
from _xc.binary.octets import concatenated, new_memory, outside_address, repeated, span_of
from _xc.containers.indexing import MAX_LENGTH, clamp, locate, to_index
from _xc.containers.lists import refuse_pop_index
from _xc.containers.sequences import Ordered, search_bound
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.formatting.literals import length_of
from _xc.intrinsics import (
    STOP,
    Const,
    Memory,
    allocate,
    class_of,
    cold,
    exact_add,
    exact_mul,
    fresh,
    has_method,
    inline,
    int_lt,
    is_constant,
    lang,
    make,
    memory_move,
    memory_set,
    memory_unfilled,
    mistake,
    size,
    split,
    unsigned_div,
    unsupported,
    value,
)
from _xc.model.comparisons import order_items
from _xc.numbers.floats import to_float

__lang__ = ("written_in_c", "named_in_messages")

typecodes = "bBuhHiIlLqQfd"


@lang("Array")
class array(Growable, Ordered):
    _locked_complaint = "cannot resize an array that is exporting buffers"
    _is_indexed = True
    _is_sequence = True
    __hash__ = None

    @inline
    def _prepare(self, typecode: Const, initializer: Any = (), /, *more: Any, **keywords: Any) -> None:
        self._hold(b""._data)
        self._item = item_for(typecode)
        self._fill_from(initializer)

    @inline
    def __init__(self, typecode: Any = None, initializer: Any = (), /) -> None:
        pass

    def _fill_from(self, source: Any) -> None:
        if isinstance(source, str):
            fail(TypeError, f"cannot use a str to initialize an array with typecode '{self._item.code}'")
        if isinstance(source, (bytes, bytearray)):
            self._add_bytes(source)
        else:
            self._add_all(source)

    @fresh
    def _adopt(self, data: Memory) -> Any:
        result = allocate(array)
        result._hold(data)
        result._item = self._item
        return result

    @inline
    def _item_class(self) -> Any:
        return self._item

    @property
    def typecode(self) -> str:
        return self._item.code

    @property
    def itemsize(self) -> int:
        return self._item.width

    @inline
    def __len__(self) -> int:
        return unsigned_div(self._size, self._item.width)

    _count = __len__

    @inline
    def _at(self, position: int) -> Any:
        return self._item.load(self._data, exact_mul(position, self._item.width))

    @inline
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._slice(index._plain())
        return self._at(locate(array_index(index), self._count(), refuse_array_index))

    def _slice(self, bounds: Any) -> Any:
        start, step, count = bounds._span(self._count())
        width = self._item.width
        if step == 1:
            return self._adopt(self._span().part(start * width, (start + count) * width).copy())
        data = memory_unfilled(count * width)
        for index in range(count):
            memory_move(data, index * width, self._data, (start + index * step) * width, width)
        return self._adopt(data)

    @inline
    def __setitem__(self, index: Any, item: Any) -> None:
        if isinstance(index, slice):
            self._assign_slice(index._plain(), item)
        else:
            wanted, number = array_index(index), stored_form(self._item, item)
            position = locate(wanted, self._count(), refuse_array_assignment_index)
            store(self._item, self._data, exact_mul(position, self._item.width), number)

    def _assign_slice(self, bounds: Any, other: Any) -> None:
        if not isinstance(other, array):
            mistake(TypeError, 'can only assign array (not "{}") to array slice', other)
        self._require_same_kind(other, "bad argument type for built-in operation")
        start, step, count = bounds._span(self._count())
        width = self._item.width
        if step == 1:
            self._overwrite(start * width, count * width, other._span())
        elif other._size == 0:
            self._delete((start, step, count), width)
        elif other._count() == count:
            self._overwrite_apart(start, step, other._span(), width)
        else:
            fail(ValueError, f"attempt to assign array of size {other._count()} to extended slice of size {count}")

    def _require_same_kind(self, other: Any, complaint: str) -> None:
        if other._item is not self._item:
            fail(TypeError, complaint)

    def __delitem__(self, index: Any) -> None:
        if isinstance(index, slice):
            bounds = index._plain()
            self._delete(bounds._span(self._count()), self._item.width)
        else:
            self._remove_at(locate(array_index(index), self._count(), refuse_array_assignment_index))

    def _remove_at(self, position: int) -> None:
        self._splice(position * self._item.width, self._item.width, 0)

    @inline
    def _loop(self) -> Any:
        return make(ArrayLoop, self, 0)

    def __iter__(self) -> Any:
        return arrayiterator(self._loop())

    @inline
    def append(self, item: Any, /) -> None:
        number = stored_form(self._item, item)
        offset = self._push(self._item.width)
        store(self._item, self._data, offset, number)

    _append = append

    def _reserve_for(self, items: Any) -> None:
        if isinstance(items, (list, tuple, range)) and self._size == 0 and self._views == 0:
            self._data = new_memory(len(items) * self._item.width)

    def _add_all(self, items: Any) -> None:
        self._reserve_for(items)
        for item in items:
            self._append(item)

    def extend(self, items: Any, /) -> None:
        if isinstance(items, array):
            self._require_same_kind(items, "can only extend with array of same kind")
            self._overwrite(self._size, 0, items._span())
        else:
            self._add_all(items)

    def fromlist(self, items: Any, /) -> None:
        if not isinstance(items, list):
            mistake(TypeError, "arg must be list")
        added = self._adopt(b""._data)
        added._add_all(items)
        self._overwrite(self._size, 0, added._span())

    def frombytes(self, source: Any, /) -> None:
        span = span_of(source)
        if has_method(source, "_item_class") and source._item_class().width != 1:
            fail(TypeError, "a bytes-like object is required")
        if span.length() % self._item.width != 0:
            fail(ValueError, "bytes length not a multiple of item size")
        self._overwrite(self._size, 0, span)

    _add_bytes = frombytes

    def fromfile(self, file: Any, count: Any, /) -> None:
        wanted = to_index(count) * self._item.width
        if wanted < 0:
            fail(ValueError, "negative count")
        data = file.read(wanted)
        if not isinstance(data, bytes):
            fail(TypeError, "read() didn't return bytes")
        self.frombytes(data)
        if len(data) != wanted:
            fail(EOFError, "read() didn't return enough bytes")

    def tofile(self, file: Any, /) -> None:
        if self._size:
            file.write(self.tobytes())

    def insert(self, index: Any, item: Any, /) -> None:
        wanted, number = to_index(index), stored_form(self._item, item)
        offset = clamp(wanted, self._count()) * self._item.width
        self._splice(offset, 0, self._item.width)
        store(self._item, self._data, offset, number)

    def pop(self, index: Any = -1, /) -> Any:
        wanted = to_index(index)
        if self._size == 0:
            fail(IndexError, "pop from empty array")
        position = locate(wanted, self._count(), refuse_pop_index)
        item = self._at(position)
        self._remove_at(position)
        return item

    def remove(self, item: Any, /) -> None:
        position = self._position_of(item, 0, MAX_LENGTH)
        if position < 0:
            fail(ValueError, "array.remove(x): x not in array")
        if position < self._count():
            self._remove_at(position)

    def index(self, item: Any, start: Any = 0, stop: Any = MAX_LENGTH, /) -> int:
        position = self._position_of(item, search_bound(start, self._count()), search_bound(stop, self._count()))
        if position < 0:
            fail(ValueError, "array.index(x): x not in array")
        return position

    def _position_of(self, sought: Any, start: int, stop: int) -> int:
        """Items are compared by value alone, so a NaN is never found."""
        for position, item in enumerate(self._loop()):
            if start <= position < stop and item == sought:
                return position
        return -1

    def __contains__(self, item: Any) -> bool:
        return self._position_of(item, 0, MAX_LENGTH) >= 0

    def count(self, sought: Any, /) -> int:
        count = 0
        for item in self._loop():
            if item == sought:
                count = exact_add(count, 1)
        return count

    def byteswap(self) -> None:
        for offset in range(0, self._size, self._item.width):
            reverse_bytes(self._data, offset, offset + self._item.width)

    def reverse(self) -> None:
        reverse_bytes(self._data, 0, self._size)
        array.byteswap(self)

    def buffer_info(self) -> Any:
        return outside_address(self._span()) if self._size else 0, self._count()

    def tobytes(self) -> bytes:
        return make(bytes, self._span().copy())

    @fresh
    def tolist(self) -> Any:
        return [item for item in self._loop()]

    def __copy__(self) -> Any:
        return self._adopt(self._span().copy())

    def __deepcopy__(self, memo: Any) -> Any:
        return self.__copy__()

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, array):
            if has_method(other, "__radd__") and not isinstance(other, (int, float)):
                return NotImplemented
            mistake(TypeError, 'can only append array (not "{}") to array', other)
        self._require_same_kind(other, "bad argument type for built-in operation")
        return self._adopt(concatenated(self._span(), other._span()))

    def __iadd__(self, other: Any) -> Any:
        if not isinstance(other, array):
            mistake(TypeError, 'can only extend array with array (not "{}")', other)
        array.extend(self, other)
        return self

    def __mul__(self, times: Any) -> Any:
        if not has_method(times, "__index__"):
            return NotImplemented
        count = to_index(times)
        return self._adopt(repeated(self._span(), count))

    __rmul__ = __mul__

    def __imul__(self, times: Any) -> Any:
        if not has_method(times, "__index__"):
            return NotImplemented
        self._repeat(to_index(times))
        return self

    def _first_difference(self, other: Any) -> int:
        position = 0
        while position < self._count() and position < other._count() and self._at(position) == other._at(position):
            position = exact_add(position, 1)
        return position

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, array):
            return NotImplemented
        return self._count() == other._count() == self._first_difference(other)

    def _order(self, other: Any, ordering: Any) -> Any:
        if not isinstance(other, array):
            return NotImplemented
        position = self._first_difference(other)
        if position < self._count() and position < other._count():
            return order_items(self._at(position), other._at(position), ordering)
        return order_items(self._count(), other._count(), ordering)

    def __repr__(self) -> str:
        items = ", " + repr(array.tolist(self)) if self._size else ""
        return f"{class_of(self).__name__}('{self._item.code}'{items})"


ArrayType = array


def item_for(typecode: Const) -> Any:
    if not isinstance(typecode, str):
        mistake(TypeError, "array() argument 1 must be a unicode character, not {}", typecode)
    item = item_named(typecode)
    if item is not None:
        return item
    if typecode == "u":
        if is_constant(typecode):
            unsupported("the typecode 'u' is not supported", "use a str, or 'I' with ord and chr")
        stop_unsupported("the typecode 'u' is not supported")
    if length_of(typecode) != 1:
        fail(TypeError, "array() argument 1 must be a unicode character, not str")
    fail(ValueError, "bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")


@inline
def array_index(index: Any) -> int:
    if has_method(index, "__index__"):
        return to_index(index)
    mistake(TypeError, "array indices must be integers")


@inline
@split
def stored_form(item: Any, number: Any) -> Any:
    if item.is_float:
        return to_float(number)
    if item.width == 8 and item.low == 0 and has_method(number, "_unsigned"):
        return number._unsigned()
    integer = to_index(number)
    if not item.fits(integer):
        refuse_item(item.code, integer)
    return integer


@inline
@split
def store(item: Any, data: Memory, offset: int, number: Any) -> None:
    # With a computed typecode, the types alone do not show that the two agree.
    if isinstance(number, float):
        if item.is_float:
            memory_set(data, item.kind, offset, number)
    elif not item.is_float:
        memory_set(data, item.kind, offset, number)


@cold
def refuse_item(code: str, number: int) -> NoReturn:
    if number < 0 and code in "ILQ":
        fail(OverflowError, "can't convert negative " + ("int to unsigned" if code == "Q" else "value to unsigned int"))
    if code == "h" or (code == "b" and not Short.fits(number)):
        name = "signed short integer"
    elif code == "i" or (code == "H" and not Int.fits(number)):
        name = "signed integer"
    elif code in "bB":
        name = "signed char" if code == "b" else "unsigned byte integer"
    else:
        name = "unsigned short" if code == "H" else "unsigned int"
    fail(OverflowError, name + (" is less than minimum" if number < 0 else " is greater than maximum"))


@cold
def refuse_array_index() -> NoReturn:
    fail(IndexError, "array index out of range")


@cold
def refuse_array_assignment_index() -> NoReturn:
    fail(IndexError, "array assignment index out of range")


class arrayiterator(LoopIterator): ...


@value
class ArrayLoop:
    _array: Any
    _index: size

    @inline
    def _step(self) -> Any:
        source, index = self._array, self._index
        if int_lt(index, source._count()):
            return source._at(index), make(ArrayLoop, source, exact_add(index, 1))
        return STOP

    @inline
    def _steps_taken(self) -> int:
        return self._index
