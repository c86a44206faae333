"""One value of a `struct`, to and from its bytes."""

from struct import error
from typing import Any, NoReturn

from _xc.binary.items import load_bits, store_bits
from _xc.binary.octets import Span, byte_at, put_span, set_byte
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    Memory,
    cold,
    float32_bits,
    float32_from_bits,
    float_bits,
    float_from_bits,
    float_round_even,
    float_to_int,
    has_method,
    inline,
    int_shr,
    make,
    split,
    wrapping_shl,
)
from _xc.numbers.big import Wide, unsigned_number
from _xc.numbers.floats import INFINITY, not_a_number, power_of_two, to_float
from _xc.numerals.digits import is_finite
from _xc.numerals.floats import is_nan


@inline
def unpack_field(code: Const, width: Const, little: Const, data: Memory, offset: int) -> Any:
    if code in "sc":
        return make(bytes, Span(data, offset, offset + width).copy())
    if code == "p":
        length = min(byte_at(data, offset), width - 1) if width > 0 else 0
        return make(bytes, Span(data, offset + 1, offset + 1 + length).copy())
    bits = load_bits(data, offset, width, little)
    if code == "?":
        return bits != 0
    if code in "efd":
        return (
            float_from_bits(bits) if code == "d" else float32_from_bits(bits) if code == "f" else half_from_bits(bits)
        )
    if code in "bhilqn":
        return int_shr(wrapping_shl(bits, 64 - 8 * width), 64 - 8 * width)
    return unsigned_number(bits) if width == 8 else bits


@split
def pack_field(code: Const, width: Const, little: Const, native: Const, data: Memory, offset: int, item: Any) -> None:
    """The bytes are zero beforehand."""
    if code in "sp":
        pack_string(code, Span(data, offset, offset + width), item)
        return
    if code == "c":
        if not isinstance(item, bytes) or len(item) != 1:
            fail(error, "char format requires a bytes object of length 1")
        bits = item[0]
    elif code == "?":
        bits = 1 if item else 0
    elif code in "efd":
        bits = real_bits(code, native, item)
    else:
        bits = integer_bits(code, width, little, item)
    store_bits(data, offset, width, little, bits)


def pack_string(code: Const, target: Span, item: Any) -> None:
    if not isinstance(item, (bytes, bytearray)):
        fail(error, "argument for '" + code + "' must be a bytes object")
    skipped = 1 if code == "p" else 0
    if target.length() > 0:
        length = min(item._count(), target.length() - skipped)
        put_span(target.data, target.start + skipped, item._span().part(0, length))
        if code == "p":
            set_byte(target.data, target.start, min(length, 255))


def real_bits(code: Const, native: Const, item: Any) -> int:
    if not has_method(item, "__float__") and not has_method(item, "__index__"):
        fail(error, "required argument is not a float")
    number = to_float(item)
    if code == "d":
        return float_bits(number)
    if code == "e":
        return half_bits(number)
    bits = float32_bits(number)
    if not native and bits & 0x7FFF_FFFF == 0x7F80_0000 and is_finite(number):
        fail(OverflowError, "float too large to pack with f format")
    return bits


def integer_bits(code: Const, width: Const, little: Const, item: Any) -> int:
    if not has_method(item, "__index__"):
        fail(error, "required argument is not an integer")
    if code in "QLNP" and width == 8 and has_method(item, "_unsigned"):
        return item._unsigned()
    if isinstance(item, Wide):
        fail(error, "argument out of range" if little or width < 8 else "int too large to convert")
    number = to_index(item)
    signed = code in "bhilqnP"
    if width == 8:
        if number < 0 and not signed:
            fail(error, "argument out of range" if little else "int too large to convert")
        return number
    high = (1 << (8 * width - (1 if signed else 0))) - 1
    if not (-high - 1 if signed else 0) <= number <= high:
        refuse_integer(code, little, number, -high - 1 if signed else 0, high)
    return number


@cold
def refuse_integer(code: str, little: bool, number: int, low: int, high: int) -> NoReturn:
    if code in "bB" or (code in "hH" and little):
        name = ("u" if low == 0 else "") + ("byte" if code in "bB" else "short")
    elif number < 0 and low == 0:
        fail(error, "argument out of range")
    else:
        name = "'" + code + "'"
    fail(error, f"{name} format requires {low} <= number <= {high}")


def half_from_bits(bits: int) -> float:
    exponent, fraction = bits >> 10 & 31, bits & 0x3FF
    if exponent == 31:
        magnitude = not_a_number() if fraction else INFINITY
    else:
        magnitude = (fraction | 0x400 if exponent else fraction) * power_of_two(max(exponent, 1) - 25)
    return -magnitude if bits & 0x8000 else magnitude


def half_bits(number: float) -> int:
    sign = 0x8000 if float_bits(number) < 0 else 0
    if not is_finite(number):
        return sign | (0x7E00 if is_nan(number) else 0x7C00)
    if abs(number) >= 65520.0:
        fail(OverflowError, "float too large to pack with e format")
    exponent = max((float_bits(number) >> 52 & 0x7FF) - 1023, -14)
    # The leading bit, and a carry out of the fraction, add to the exponent's field.
    return sign | ((exponent + 14) << 10) + float_to_int(float_round_even(abs(number) * power_of_two(10 - exponent)))
