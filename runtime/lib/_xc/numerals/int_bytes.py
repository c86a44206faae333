"""`int.to_bytes` and `int.from_bytes`."""

from typing import Any

from _xc.binary.construction import source_span
from _xc.binary.octets import Span, fewer, set_byte, unfilled_memory, whole
from _xc.containers.indexing import to_index
from _xc.control.raising import too_wide
from _xc.intrinsics import (
    Const,
    assume,
    exact_add,
    exact_sub,
    i32,
    inline,
    int_or,
    int_shr,
    make,
    makes_big_ints,
    mistake,
    never_inline,
    wrap,
    wrapping_shl,
)
from _xc.numbers.big import Wide, exact_value, from_whole
from _xc.numerals.wholes import bytes_of_whole, whole_from_bytes


def int_to_bytes(x: int, length: Any, byteorder: Const, signed: Any) -> bytes:
    count = to_index(length)
    if not isinstance(byteorder, str):
        mistake(TypeError, "to_bytes() argument 'byteorder' must be str, not {}", byteorder)
    return checked_bytes(exact_value(x), count, is_little(byteorder), bool(signed))


@inline
def int_from_bytes(data: Any, byteorder: Const, signed: Any) -> int:
    if not isinstance(byteorder, str):
        mistake(TypeError, "from_bytes() argument 'byteorder' must be str, not {}", byteorder)
    little = is_little(byteorder)
    span, is_signed = source_span(data), bool(signed)
    if span.length() > (8 if is_signed else 7):
        if makes_big_ints():
            return from_whole(whole_from_bytes(span, little, is_signed))
        if not fits_in_64_bits(span, little, is_signed):
            too_wide()
    return load_int(span, little, is_signed)


@never_inline
def fits_in_64_bits(span: Span, little: bool, signed: bool) -> bool:
    """It has at least eight bytes."""
    top = span.at(7 if little else fewer(span.length(), 8))
    if top >= 0x80 and not signed:
        return False
    for index in range(8, span.length()):
        if span.at(index if little else fewer(fewer(span.length(), 1), index)) != (0xFF if top >= 0x80 else 0):
            return False
    return True


def is_little(byteorder: Const) -> bool:
    if byteorder == "little":
        return True
    if byteorder != "big":
        raise ValueError("byteorder must be either 'little' or 'big'")
    return False


def checked_bytes(x: Any, length: int, little: bool, signed: bool) -> bytes:
    if length < 0:
        raise ValueError("length argument must be non-negative")
    if x < 0 and not signed:
        raise OverflowError("can't convert negative int to unsigned")
    if isinstance(x, Wide):
        return make(bytes, bytes_of_whole(x._whole(), length, little, signed))
    if length < 8:
        rest = x >> (8 * length - (1 if signed and length > 0 else 0))
        if rest != 0 and rest != -1:
            raise OverflowError("int too big to convert")
    data = unfilled_memory(length)
    store_int(whole(data), x, little)
    return make(bytes, data)


def store_int(span: Span, x: int, little: bool) -> None:
    index = 0
    while index < span.length():
        set_byte(span.data, exact_add(span.start, index) if little else exact_sub(exact_sub(span.end, 1), index), x)
        x = int_shr(x, 8)
        index = exact_add(index, 1)


def load_int(span: Span, little: bool, signed: bool) -> int:
    if span.length() > 4:
        return load_long(span, little, signed)
    word, left = 0, span.length()
    while left > 0:
        left = fewer(left, 1)
        word = (word << 8 | span.at(left if little else fewer(fewer(span.length(), 1), left))) & 0xFFFF_FFFF
    if not signed or span.length() == 0:
        return word
    spare = assume(32 - 8 * span.length(), 0, 24)
    return wrap(i32, word << spare) >> spare


def load_long(span: Span, little: bool, signed: bool) -> int:
    number = 0
    index = 0
    while index < span.length():
        byte = span.at(exact_sub(exact_sub(span.length(), 1), index) if little else index)
        if index == 0 and signed and byte >= 0x80:
            number = -1
        number = int_or(wrapping_shl(number, 8), byte)
        index = exact_add(index, 1)
    return number
