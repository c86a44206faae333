"""`struct`, which is also the class of the arrays and pointers in one."""

from typing import Any

from _xc.binary.octets import Span
from _xc.containers.indexing import to_index
from _xc.control.raising import fail, overflow
from _xc.intrinsics import (
    ABSENT,
    float32_bits,
    float32_from_bits,
    float_bits,
    float_from_bits,
    has_method,
    make,
    split,
    u8,
    u32,
    value,
    wrapping_shl,
)
from _xc.numbers.floats import to_float

from uctypes._descriptors import (
    ARRAY,
    BF_LEN,
    BF_POS,
    BIG_ENDIAN,
    FLOAT32,
    FLOAT64,
    INT8,
    NATIVE,
    POINTER_SIZE,
    PTR,
    STRUCTURE,
    UINT8,
    UINT64,
    head_of,
    inner_of,
    is_bit_field,
    kind_of,
    length_of,
    measure,
    offset_of,
    refuse_descriptor,
    width_of,
)
from uctypes._raw import bytearray_at, load, span_at, store


@value(distinct=True)
class struct:
    _address: u32
    # A dict for a structure, and a tuple for an array or a pointer.
    _descriptor: Any
    _layout: u8

    def __new__(cls, address: Any, descriptor: Any, layout: Any = NATIVE, /) -> Any:
        return make(cls, to_index(address), descriptor, to_index(layout))

    def _where(self) -> int:
        return self._address

    def _span(self) -> Span:
        return span_at(self._address, measure(self._descriptor, self._layout)[0])

    def __getattr__(self, name: str) -> Any:
        field = self._field(name)
        if isinstance(field, int):
            return read_scalar(self._address + offset_of(field), field, self._layout)
        kind, offset = head_of(field)
        inner = inner_of(field)
        if kind == STRUCTURE and isinstance(inner, dict):
            return struct(self._address + offset, inner, self._layout)
        if kind == ARRAY and isinstance(inner, int) and kind_of(inner) == UINT8:
            return bytearray_at(self._address + offset, length_of(field))
        return struct(self._address + offset, field, self._layout)

    def __setattr__(self, name: str, number: Any) -> None:
        field = self._field(name)
        if not isinstance(field, int):
            refuse_descriptor()
        write_scalar(self._address + offset_of(field), field, self._layout, number)

    def _field(self, name: str) -> Any:
        fields = self._descriptor
        if not isinstance(fields, dict):
            fail(TypeError, "struct: no fields")
        return fields[name]

    def __getitem__(self, index: Any) -> Any:
        address, item = self._element(to_index(index))
        if isinstance(item, int):
            return read_scalar(address, item, self._layout)
        return struct(address, item, self._layout)

    def __setitem__(self, index: Any, number: Any) -> None:
        address, item = self._element(to_index(index))
        if not isinstance(item, int):
            fail(TypeError, "'struct' object doesn't support item assignment")
        write_scalar(address, item, self._layout, number)

    def _element(self, index: int) -> Any:
        """Its address and its descriptor."""
        aggregate = self._descriptor
        if not isinstance(aggregate, tuple):
            fail(TypeError, "struct: can't index")
        first = self._address
        if head_of(aggregate)[0] == PTR:
            first = load(first, POINTER_SIZE, False)
        elif not 0 <= index < length_of(aggregate):
            fail(IndexError, "struct: index out of range")
        item = inner_of(aggregate)
        return first + index * measure(item, self._layout)[0], item

    def __iter__(self) -> Any:
        fail(TypeError, "struct: no fields")

    def __int__(self) -> int:
        if isinstance(self._descriptor, dict) or head_of(self._descriptor)[0] != PTR:
            fail(TypeError, "can't convert struct to int")
        return load(self._address, POINTER_SIZE, False)

    def __repr__(self) -> str:
        kind = STRUCTURE if isinstance(self._descriptor, dict) else head_of(self._descriptor)[0]
        return f"<struct {'PTR' if kind == PTR else 'ARRAY' if kind == ARRAY else 'STRUCT'} {self._address:x}>"


@split
def sizeof(subject: Any, layout: Any = ABSENT, /) -> int:
    if isinstance(subject, (bytearray, bytearray_at)):
        return len(subject)
    if isinstance(subject, struct):
        if layout is not ABSENT:
            raise TypeError
        return measure(subject._descriptor, subject._layout)[0]
    if isinstance(subject, int):
        fail(TypeError, "can't unambiguously get sizeof scalar")
    return measure(subject, NATIVE if layout is ABSENT else to_index(layout))[0]


def read_scalar(address: int, scalar: int, layout: int) -> Any:
    kind, width = kind_of(scalar), width_of(scalar)
    bits = load(address, width, layout == BIG_ENDIAN)
    if kind == FLOAT32:
        return float32_from_bits(bits)
    if kind == FLOAT64:
        return float_from_bits(bits)
    # As in MicroPython, even a signed bit field reads as unsigned.
    if is_bit_field(scalar):
        return (bits & field_mask(scalar)) >> (scalar >> BF_POS & 31)
    if kind == UINT64 and bits < 0:
        overflow()
    spare = 64 - 8 * width
    return wrapping_shl(bits, spare) >> spare if kind & INT8 else bits


@split
def write_scalar(address: int, scalar: int, layout: int, number: Any) -> None:
    kind, width = kind_of(scalar), width_of(scalar)
    if kind == FLOAT32:
        bits = float32_bits(to_float(number))
    elif kind == FLOAT64:
        bits = float_bits(to_float(number))
    elif has_method(number, "__index__"):
        bits = to_index(number)
    else:
        fail(TypeError, "can't convert float to int")
    if is_bit_field(scalar):
        others = load(address, width, layout == BIG_ENDIAN) & ~field_mask(scalar)
        bits = others | wrapping_shl(bits, scalar >> BF_POS & 31) & field_mask(scalar)
    store(address, width, layout == BIG_ENDIAN, bits)


def field_mask(scalar: int) -> int:
    return ((1 << (scalar >> BF_LEN & 31)) - 1) << (scalar >> BF_POS & 31)
