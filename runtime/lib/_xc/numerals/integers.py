"""The digits of integers. A magnitude is unsigned, so that of -2**63 fits."""

from _xc.binary.octets import LARGEST_SIZE, fewer, set_byte
from _xc.intrinsics import (
    assume,
    exact_add,
    exact_sub,
    inline,
    int_and,
    int_value,
    memory_unfilled,
    never_inline,
    unsigned_le,
    unsigned_mul_high,
    unsigned_shr,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)
from _xc.text.characters import MINUS, SPACE, ZERO, digit_code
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


@inline
def decimal_text(magnitude: int, negative: bool) -> str:
    return decimal_field(magnitude, negative, 0, False)


@never_inline
def decimal_field(magnitude: int, negative: bool, width: int, with_zeros: bool) -> str:
    """Filled on the left to the width."""
    length, rest = 2 if negative else 1, magnitude
    while not unsigned_le(rest, LARGEST_SIZE):
        length, rest = assume(exact_add(length, 1), 1, 20), tenth_of(rest)
    small = assume(rest, 0, LARGEST_SIZE)
    while small >= 10:
        length, small = assume(exact_add(length, 1), 1, 20), small // 10
    place = assume(width if width > length else length, 1, 64)
    data = memory_unfilled(place)
    while not unsigned_le(magnitude, LARGEST_SIZE):
        place, tenth = fewer(place, 1), tenth_of(magnitude)
        set_byte(data, place, wrapping_add(ZERO, wrapping_sub(magnitude, wrapping_mul(tenth, 10))))
        magnitude = tenth
    small, first = assume(magnitude, 0, LARGEST_SIZE), (1 if negative else 0) if with_zeros else place
    while True:
        place = fewer(place, 1)
        set_byte(data, place, ZERO + small % 10)
        small //= 10
        if small == 0 and place <= first:
            break
    mark = MINUS if negative else SPACE
    while place > 0:
        place = fewer(place, 1)
        set_byte(data, place, mark)
        mark = SPACE
    return ascii_text(data)


@never_inline
def power_text(magnitude: int, bits: int, letter_a: int, least: int) -> str:
    """At least `least` digits, which is 64 at most, of `bits` bits each."""
    length = 0
    rest = magnitude
    while rest != 0 or length < least:
        rest = unsigned_shr(rest, bits)
        length = assume(exact_add(length, 1), 1, 64)
    data = memory_unfilled(length)
    mask = exact_sub(wrapping_shl(1, bits), 1)
    while length > 0:
        length = exact_sub(length, 1)
        set_byte(data, length, digit_code(int_and(magnitude, mask), letter_a))
        magnitude = unsigned_shr(magnitude, bits)
    return ascii_text(data)
