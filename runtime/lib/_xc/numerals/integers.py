"""The digits of integers. A magnitude is unsigned, so that of -2**63 fits."""

from _xc.binary.octets import set_byte
from _xc.intrinsics import (
    exact_add,
    exact_sub,
    inline,
    int_and,
    int_value,
    memory_new,
    never_inline,
    unsigned_mul_high,
    unsigned_shr,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)
from _xc.text.characters import MINUS, ZERO, digit_code
from _xc.text.utf8 import ascii_text

# 2**67 / 10, rounded up, as a signed word.
TENTH = -0x3333333333333333


@inline
def magnitude_of(x: int) -> int:
    return wrapping_sub(0, x) if x < 0 else x


@inline
def tenth_of(magnitude: int) -> int:
    """Multiplies, since a 32-bit processor has no instruction for this division."""
    return unsigned_shr(unsigned_mul_high(magnitude, TENTH), 3)


@inline
def int_repr(x: int) -> str:
    return decimal_text(magnitude_of(int_value(x)), int_value(x) < 0)


@never_inline
def decimal_text(magnitude: int, negative: bool) -> str:
    length = 2 if negative else 1
    rest = tenth_of(magnitude)
    power = 1
    while power <= rest:
        power = wrapping_mul(power, 10)
        length = exact_add(length, 1)
        if power < 0:
            break
    data = memory_new(length)
    while length > 0:
        length = exact_sub(length, 1)
        tenth = tenth_of(magnitude)
        set_byte(data, length, exact_add(ZERO, wrapping_sub(magnitude, wrapping_mul(tenth, 10))))
        magnitude = tenth
    if negative:
        set_byte(data, 0, MINUS)
    return ascii_text(data)


@never_inline
def power_text(magnitude: int, bits: int, letter_a: int, least: int) -> str:
    """At least `least` digits, of `bits` bits each."""
    length = 0
    rest = magnitude
    while rest != 0 or length < least:
        rest = unsigned_shr(rest, bits)
        length = exact_add(length, 1)
    data = memory_new(length)
    mask = exact_sub(wrapping_shl(1, bits), 1)
    while length > 0:
        length = exact_sub(length, 1)
        set_byte(data, length, digit_code(int_and(magnitude, mask), letter_a))
        magnitude = unsigned_shr(magnitude, bits)
    return ascii_text(data)
