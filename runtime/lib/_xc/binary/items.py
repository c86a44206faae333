"""The C types that a letter names in `array`, `memoryview` and `struct`. Each is a class, and so part of a type.

The sizes are those of CPython on 64-bit Linux, so that a program gives the same bytes in both.
"""

from typing import Any

from _xc.binary.octets import byte_at, set_byte
from _xc.formatting.literals import unfolded
from _xc.intrinsics import (
    Const,
    Memory,
    exact_add,
    exact_sub,
    f32,
    f64,
    float32_bits,
    float32_from_bits,
    float_bits,
    float_from_bits,
    i8,
    i16,
    i32,
    i64,
    inline,
    is_constant,
    memory_get,
    u8,
    u16,
    u32,
    wrap,
    wrapping_shl,
)
from _xc.numbers.big import unsigned_number
from _xc.numbers.integers import MAX_INT, MIN_INT


class IntegerItem:
    is_float = False

    @classmethod
    @inline
    def load(cls, data: Memory, offset: int) -> Any:
        """The offset is aligned."""
        return cls.from_bits(memory_get(data, cls.kind, offset))

    @classmethod
    @inline
    def from_bits(cls, bits: int) -> Any:
        if cls.width == 8 and cls.low == 0:
            return unsigned_number(bits)
        return wrap(cls.kind, bits)

    @classmethod
    @inline
    def fits(cls, number: int) -> bool:
        return cls.low <= number <= cls.high


class SignedChar(IntegerItem):
    code = "b"
    kind = i8
    width = 1
    low = -0x80
    high = 0x7F


class UnsignedChar(IntegerItem):
    code = "B"
    kind = u8
    width = 1
    low = 0
    high = 0xFF


class Short(IntegerItem):
    code = "h"
    kind = i16
    width = 2
    low = -0x8000
    high = 0x7FFF


class UnsignedShort(IntegerItem):
    code = "H"
    kind = u16
    width = 2
    low = 0
    high = 0xFFFF


class Int(IntegerItem):
    code = "i"
    kind = i32
    width = 4
    low = -0x8000_0000
    high = 0x7FFF_FFFF


class UnsignedInt(IntegerItem):
    code = "I"
    kind = u32
    width = 4
    low = 0
    high = 0xFFFF_FFFF


class LongLong(IntegerItem):
    code = "q"
    kind = i64
    width = 8
    low = MIN_INT
    high = MAX_INT


class UnsignedLongLong(IntegerItem):
    code = "Q"
    kind = i64
    width = 8
    low = 0
    high = MAX_INT


class Long(LongLong):
    code = "l"


class UnsignedLong(UnsignedLongLong):
    code = "L"


class Double:
    code = "d"
    kind = f64
    width = 8
    is_float = True

    @classmethod
    @inline
    def load(cls, data: Memory, offset: int) -> float:
        return memory_get(data, cls.kind, offset)

    @classmethod
    @inline
    def from_bits(cls, bits: int) -> float:
        return float_from_bits(bits) if cls.width == 8 else float32_from_bits(bits & 0xFFFF_FFFF)

    @classmethod
    @inline
    def to_bits(cls, number: float) -> int:
        return float_bits(number) if cls.width == 8 else float32_bits(number)


class Single(Double):
    code = "f"
    kind = f32
    width = 4


def item_named(code: Const) -> Any:
    """None for any other text."""
    if code == "b":
        return SignedChar
    if code == "B":
        return UnsignedChar
    if code == "h":
        return Short
    if code == "H":
        return UnsignedShort
    if code == "i":
        return Int
    if code == "I":
        return UnsignedInt
    if code == "l":
        return Long
    if code == "L":
        return UnsignedLong
    if code == "q":
        return LongLong
    if code == "Q":
        return UnsignedLongLong
    if code == "f":
        return Single
    return Double if code == "d" else None


@inline
def store_bits(data: Memory, offset: int, width: Const, little: Const, bits: int) -> None:
    if not is_constant(width):
        for index in range(width):
            set_byte(data, exact_add(offset, index if little else exact_sub(exact_sub(width, 1), index)), bits)
            bits >>= 8
    elif width > 0:
        set_byte(data, offset if little else exact_add(offset, width - 1), bits)
        store_bits(data, exact_add(offset, 1) if little else offset, width - 1, little, bits >> 8)


@inline
def load_bits(data: Memory, offset: int, width: Const, little: Const) -> int:
    """From any offset. The result is unsigned, unless it fills all 64 bits."""
    if is_constant(width):
        if width == 1:
            return byte_at(data, offset)
        rest = load_bits(data, exact_add(offset, 1) if little else offset, width - 1, little)
        return wrapping_shl(rest, 8) | byte_at(data, offset if little else exact_add(offset, width - 1))
    bits = 0
    for index in range(width):
        place = exact_sub(exact_sub(width, 1), index) if little else index
        bits = wrapping_shl(bits, 8) | byte_at(data, exact_add(offset, place))
    return bits


@inline
def clear_bytes(data: Memory, offset: int, count: Const) -> None:
    """A few are stores, which the compiler drops where they are overwritten."""
    store_bits(data, offset, count if not is_constant(count) or count <= 16 else unfolded(count), True, 0)
