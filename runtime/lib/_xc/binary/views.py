"""`memoryview`."""

from typing import Any, NoReturn

from _xc.binary.construction import gathered
from _xc.binary.growable import Growable
from _xc.binary.hexadecimal import hex_digits
from _xc.binary.items import UnsignedChar, item_named, load_bits
from _xc.binary.octets import LARGEST_SIZE, Span, hash_memory, put_span, whole
from _xc.containers.indexing import locate, to_index
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.formatting.literals import symbol_at
from _xc.intrinsics import (
    ABSENT,
    STOP,
    Const,
    Memory,
    address_of,
    allocate,
    assume,
    class_of,
    cold,
    exact_add,
    exact_mul,
    exact_sub,
    fresh,
    has_method,
    i32,
    inline,
    int_lt,
    is_constant,
    lang,
    make,
    memory_move,
    memory_new,
    mistake,
    size,
    split,
    unsupported,
    value,
)
from _xc.model.objects import full_name
from _xc.numbers.floats import to_float
from _xc.numerals.int_bytes import store_int
from _xc.text.utf8 import ascii_text


class Lease:
    """Keeps a `bytearray` or an `array` from changing size, for as long as any view of it is left."""

    def __init__(self, owner: Any) -> None:
        self._owner = owner
        owner._views = exact_add(owner._views, 1)

    def _finalize(self) -> None:
        self._owner._views = exact_sub(self._owner._views, 1)


@lang("Memoryview")
class memoryview:
    # The start and the stride count bytes. `_item` is a class of _xc.binary.items. `_length` and `_stride` are
    # those of the first dimension, and `_inner` has the lengths of any others, which are always packed.
    _data: Memory
    _start: size
    _length: size
    _stride: i32
    _is_indexed = True
    _is_sequence = True

    def __init__(self, object: Any) -> None:
        if isinstance(object, memoryview):
            object._check()
            self._copy_from(object, object._item, object._inner)
            return
        if not has_method(object, "_span"):
            mistake(TypeError, "memoryview: a bytes-like object is required, not '{}'", object)
        if not isinstance(object, (bytes, Growable)):
            unsupported("a memoryview can show only bytes, a bytearray or an array.array", "take a slice instead")
        item = object._item_class() if has_method(object, "_item_class") else UnsignedChar
        self._item = item
        self._data = object._data
        self._start = 0
        self._length = object._span().length() // item.width
        self._stride = item.width
        self._inner = ()
        self._owner = object
        self._lease = Lease(object) if isinstance(object, Growable) else None
        self._readonly = isinstance(object, bytes)
        self._released = False

    @inline
    def _copy_from(self, other: Any, item: Any, inner: Any) -> None:
        self._item = item
        self._inner = inner
        self._data = other._data
        self._start = other._start
        self._length = other._length
        self._stride = other._stride
        self._owner = other._owner
        self._lease = other._lease
        self._readonly = other._readonly
        self._released = False

    @fresh
    def _twin(self, item: Any, inner: Any) -> Any:
        self._check()
        view = allocate(memoryview)
        view._copy_from(self, item, inner)
        return view

    @inline
    def _check(self) -> None:
        if self._released:
            refuse_released()

    def release(self) -> None:
        self._released = True
        self._lease = None

    def __enter__(self) -> Any:
        self._check()
        return self

    def __exit__(self, *details: Any) -> None:
        self.release()

    def __repr__(self) -> str:
        return ("<released memory at " if self._released else "<memory at ") + hex(address_of(self)) + ">"

    @inline
    def __len__(self) -> int:
        self._check()
        return self._length

    @inline
    def _offset(self, position: int) -> int:
        return assume(exact_add(self._start, exact_mul(position, self._stride)), 0, LARGEST_SIZE)

    @inline
    def _at(self, position: int) -> Any:
        if len(self._inner):
            fail(NotImplementedError, "multi-dimensional sub-views are not implemented")
        return self._load(self._offset(position))

    @inline
    def _load(self, offset: int) -> Any:
        return self._item.from_bits(load_bits(self._data, offset, self._item.width, True))

    @inline
    def _row_size(self) -> int:
        """The bytes of one step along the first dimension."""
        return exact_mul(volume(self._inner), self._item.width) if len(self._inner) else self._item.width

    def _offset_of(self, indices: Any) -> int:
        if len(indices) < self.ndim:
            fail(NotImplementedError, "sub-views are not implemented")
        if len(indices) > self.ndim:
            fail(TypeError, f"cannot index {self.ndim}-dimension view with {len(indices)}-element tuple")
        start, place = 0, 0
        for dimension, index in enumerate(indices):
            if isinstance(index, slice):
                fail(NotImplementedError, "multi-dimensional slicing is not implemented")
            length = self.shape[dimension]
            position = view_index(index)
            if not -length <= position < length:
                fail(IndexError, f"index out of bounds on dimension {dimension + 1}")
            if position < 0:
                position += length
            if dimension:
                place = exact_add(exact_mul(place, length), position)
            else:
                start = self._offset(position)
        return exact_add(start, exact_mul(place, self._item.width))

    @inline
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._slice(index._plain())
        if isinstance(index, tuple):
            return self._load(self._offset_of(index))
        wanted = view_index(index)
        return self._at(locate(wanted, len(self), refuse_view_index))

    def _slice(self, bounds: Any) -> Any:
        view = self._twin(self._item, self._inner)
        start, step, count = bounds._span(self._length)
        if count > 0:
            view._start = self._offset(start)
        view._length = count
        view._stride = max(-LARGEST_SIZE, min(self._stride * step, LARGEST_SIZE))
        return view

    @inline
    def __setitem__(self, index: Any, item: Any) -> None:
        self._check()
        if self._readonly:
            fail(TypeError, "cannot modify read-only memory")
        if isinstance(index, slice):
            self._slice(index._plain())._assign(item)
        else:
            if isinstance(index, tuple):
                offset = self._offset_of(index)
            elif len(self._inner):
                fail(NotImplementedError, "sub-views are not implemented")
            else:
                offset = self._offset(locate(view_index(index), self._length, refuse_view_index))
            store_int(Span(self._data, offset, exact_add(offset, self._item.width)), bits_for(self._item, item), True)

    def _assign(self, items: Any) -> None:
        if len(self._inner):
            fail(NotImplementedError, "memoryview slice assignments are currently restricted to ndim = 1")
        if not has_method(items, "_span"):
            mistake(TypeError, "a bytes-like object is required, not '{}'", items)
        source, width = gathered(items), self._item.width
        item = items._item_class() if has_method(items, "_item_class") else UnsignedChar
        if item is not self._item or source.length() != self._length * width or len(inner_of(items)):
            fail(ValueError, "memoryview assignment: lvalue and rvalue have different structures")
        if self._is_contiguous():
            put_span(self._data, self._start, source)
        else:
            data = source.copy()
            for position in range(self._length):
                memory_move(self._data, self._offset(position), data, position * width, width)

    def __delitem__(self, index: Any) -> None:
        self._check()
        fail(TypeError, "cannot modify read-only memory" if self._readonly else "cannot delete memory")

    @inline
    def _loop(self) -> Any:
        self._check()
        return make(ViewLoop, self, 0)

    def __iter__(self) -> Any:
        return memory_iterator(self._loop())

    def __eq__(self, other: Any) -> Any:
        if not has_method(other, "_span") or isinstance(other, slice):
            return NotImplemented
        if self._released or (isinstance(other, memoryview) and other._released):
            return self is other
        if len(self) != len(other) or self._inner != inner_of(other):
            return False
        for mine, theirs in zip(flat(self), flat(other)):
            if mine != theirs:
                return False
        return True

    def __hash__(self) -> int:
        self._check()
        if not self._readonly:
            fail(ValueError, "cannot hash writable memoryview object")
        if self._item.width != 1:
            fail(ValueError, "memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
        if not isinstance(self._owner, bytes):
            fail(TypeError, "unhashable type: '" + full_name(class_of(self._owner)) + "'")
        return hash_memory(self._gathered().copy())

    def tobytes(self, order: Any = "C") -> bytes:
        if order is not None and order not in ("C", "F", "A"):
            fail(ValueError, "order must be 'C', 'F' or 'A'")
        if len(self._inner) and order == "F":
            stop_unsupported("a memoryview of several dimensions gives its bytes only in C's order")
        return make(bytes, self._gathered().copy())

    @fresh
    def tolist(self) -> Any:
        return nested(each_item(self), self._length, self._inner) if len(self._inner) else list(self)

    def hex(self, sep: Any = ABSENT, bytes_per_sep: Any = 1) -> str:
        return ascii_text(hex_digits(self._gathered(), sep, bytes_per_sep))

    def toreadonly(self) -> Any:
        view = self._twin(self._item, self._inner)
        view._readonly = True
        return view

    @fresh
    def cast(self, format: Const, shape: Any = ABSENT) -> Any:
        item = item_named(format[1:] if symbol_at(format, 0) == "@" else format)
        if item is None:
            if is_constant(format):
                unsupported("a memoryview's format must be one of bBhHiIlLqQfd", "use the struct module")
            stop_unsupported("a memoryview's format must be one of bBhHiIlLqQfd")
        lengths = () if shape is ABSENT else checked_shape(shape)
        view = self._twin(item, lengths[1:])
        if not self._is_contiguous():
            fail(TypeError, "memoryview: casts are restricted to C-contiguous views")
        if self._length == 0:
            fail(TypeError, "memoryview: cannot cast view with zeros in shape or strides")
        if shape is not ABSENT and len(self._inner) and len(lengths) > 1:
            fail(TypeError, "memoryview: cast must be 1D -> ND or ND -> 1D")
        if item.width != 1 and self._item.width != 1:
            fail(TypeError, "memoryview: cannot cast between two non-byte formats")
        if self.nbytes % item.width != 0:
            fail(TypeError, "memoryview: length is not a multiple of itemsize")
        if shape is not ABSENT and volume(lengths) * item.width != self.nbytes:
            fail(TypeError, "memoryview: product(shape) * itemsize != buffer size")
        view._length = self.nbytes // item.width if shape is ABSENT else lengths[0]
        view._stride = view._row_size()
        return view

    @inline
    def _item_class(self) -> Any:
        return self._item

    @inline
    def _is_contiguous(self) -> bool:
        return self._stride == self._row_size() or self._length == 1

    def _span(self) -> Span:
        self._check()
        if not self._is_contiguous():
            fail(BufferError, "memoryview: underlying buffer is not C-contiguous")
        return Span(self._data, self._start, exact_add(self._start, exact_mul(self._length, self._row_size())))

    def _gathered(self) -> Span:
        if self._is_contiguous():
            return self._span()
        width = self._row_size()
        data = memory_new(self.nbytes)
        for position in range(self._length):
            memory_move(data, position * width, self._data, self._offset(position), width)
        return whole(data)

    @property
    def obj(self) -> Any:
        self._check()
        return self._owner

    @property
    def nbytes(self) -> int:
        return exact_mul(len(self), self._row_size())

    @property
    def readonly(self) -> bool:
        self._check()
        return self._readonly

    @property
    def itemsize(self) -> int:
        self._check()
        return self._item.width

    @property
    def format(self) -> str:
        self._check()
        return self._item.code

    @property
    def ndim(self) -> int:
        self._check()
        return 1 + len(self._inner)

    @property
    def shape(self) -> Any:
        return (len(self), *self._inner)

    @property
    def strides(self) -> Any:
        self._check()
        return (self._stride, *packed_strides(self._inner, self._item.width))

    @property
    def suboffsets(self) -> Any:
        self._check()
        return ()

    @property
    def contiguous(self) -> bool:
        self._check()
        return self._is_contiguous()

    c_contiguous = contiguous

    @property
    def f_contiguous(self) -> bool:
        return self.contiguous and volume(self.shape) == max(self.shape)


def checked_shape(shape: Any) -> Any:
    if not isinstance(shape, (list, tuple)):
        mistake(TypeError, "shape must be a list or a tuple")
    if len(shape) == 0:
        stop_unsupported("a memoryview must have a dimension")
    for length in shape:
        if not isinstance(length, int):
            mistake(TypeError, "memoryview.cast(): elements of shape must be integers")
        if length <= 0:
            fail(ValueError, "memoryview.cast(): elements of shape must be integers > 0")
    return tuple(shape)


def volume(lengths: Any) -> int:
    product = 1
    for length in lengths:
        product *= length
    return product


def packed_strides(lengths: Any, width: int) -> Any:
    return (volume(lengths[1:]) * width, *packed_strides(lengths[1:], width)) if len(lengths) else ()


@inline
def inner_of(buffer: Any) -> Any:
    return buffer._inner if isinstance(buffer, memoryview) else ()


@inline
def flat(buffer: Any) -> Any:
    """Something that gives each item, whatever the dimensions."""
    return each_item(buffer) if len(inner_of(buffer)) else buffer


def each_item(view: Any) -> Any:
    for row in range(len(view)):
        for offset in range(0, view._row_size(), view._item.width):
            yield view._load(view._offset(row) + offset)


@fresh
def nested(items: Any, length: int, inner: Any) -> Any:
    return [nested(items, inner[0], inner[1:]) if len(inner) else next(items) for _ in range(length)]


@inline
def view_index(index: Any) -> int:
    if has_method(index, "__index__"):
        return to_index(index)
    mistake(TypeError, "memoryview: invalid slice key")


@inline
@split
def bits_for(item: Any, number: Any) -> int:
    if item.is_float and (has_method(number, "__float__") or has_method(number, "__index__")):
        return item.to_bits(to_float(number))
    if item.is_float or not has_method(number, "__index__"):
        fail(TypeError, "memoryview: invalid type for format '" + item.code + "'")
    bits = to_index(number)
    if not item.fits(bits):
        fail(ValueError, "memoryview: invalid value for format '" + item.code + "'")
    return bits


@cold
def refuse_released() -> NoReturn:
    fail(ValueError, "operation forbidden on released memoryview object")


@cold
def refuse_view_index() -> NoReturn:
    fail(IndexError, "index out of bounds on dimension 1")


class memory_iterator(LoopIterator): ...


@value
class ViewLoop:
    _view: Any
    _index: size

    @inline
    def _step(self) -> Any:
        view, index = self._view, self._index
        if int_lt(index, view._length):
            view._check()
            return view._at(index), make(ViewLoop, view, exact_add(index, 1))
        return STOP
