"""Exact conversion between floats and decimal digits, in one word or else through a ratio of two long integers."""

from _xc.binary.octets import byte_at, set_byte
from _xc.intrinsics import (
    Memory,
    assume,
    exact_add,
    exact_mul,
    exact_sub,
    float_bits,
    float_from_bits,
    has_single_floats,
    i32,
    inline,
    int_to_float,
    leading_zeros,
    make,
    memory_length,
    memory_new,
    size,
    value,
    wrapping_shl,
)
from _xc.numerals.integers import decimal_text
from _xc.numerals.natural import compare, divide, multiply_add, new_natural, scale, subtract
from _xc.text.characters import ZERO

HIDDEN_BIT = 0x10000000000000
INFINITY_BITS = 0x7FF0000000000000
MAGNITUDE_BITS = 0x7FFFFFFFFFFFFFFF
LEAST_EXPONENT = -1074
LEAST_SINGLE_EXPONENT = -149
SINGLE_SPARE_BITS = 29
# No float, and no point halfway between two, has this many significant digits.
MOST_DIGITS = 800
# Ten times a fraction of this many bits still fits in an `int`, so everyday numbers need no long integers.
MOST_FRACTION_BITS = 59


@value
class Digits:
    """0.DDD times 10**point. Neither the first digit nor the last is 0; zero has none, and its point is 1."""

    data: Memory
    count: size
    point: i32

    @inline
    def __new__(cls, data: Memory, count: int, point: int) -> "Digits":
        return make(Digits, data, count, point)


@value
class Ratio:
    """A magnitude: numerator / denominator, which lies in [0.1, 1), times 10**point."""

    numerator: Memory
    denominator: Memory
    point: i32


@inline
def is_finite(x: float) -> bool:
    return float_bits(x) & MAGNITUDE_BITS < INFINITY_BITS


@inline
def is_zero(x: float) -> bool:
    return float_bits(x) & MAGNITUDE_BITS == 0


@inline
def exact_digits() -> int:
    """Every whole number with that many is a float."""
    return 7 if has_single_floats() else 15


def mantissa_of(x: float) -> int:
    fraction = float_bits(x) & (HIDDEN_BIT - 1)
    return fraction if float_bits(x) & INFINITY_BITS == 0 else fraction | HIDDEN_BIT


def exponent_of(x: float) -> int:
    biased = (float_bits(x) >> 52) & 0x7FF
    return LEAST_EXPONENT if biased == 0 else exact_add(biased, LEAST_EXPONENT - 1)


def fraction_bits(x: float) -> int:
    return exact_sub(0, exponent_of(x))


def estimated_point(x: float) -> int:
    """Right, or one too low. 315653 / 2**20 is log10(2)."""
    highest_bit = exact_sub(exact_add(exponent_of(x), 63), leading_zeros(mantissa_of(x)))
    return exact_add(exact_mul(highest_bit, 315653) >> 20, 1)


def ratio_of(x: float) -> Ratio:
    """Both terms are four times what they need be, so that a quarter of the gap between floats is a whole number."""
    mantissa = mantissa_of(x)
    exponent = exponent_of(x)
    bits = exact_add(exponent, 69) if exponent > 0 else exact_sub(16, exponent) if exponent < -53 else 69
    point = estimated_point(x)
    numerator = scaled(bits, wrapping_shl(mantissa, 2), exponent, exact_sub(0, point))
    denominator = scaled(bits, 4, exact_sub(0, exponent), point)
    if compare(numerator, denominator) >= 0:
        multiply_add(denominator, 10, 0)
        point = exact_add(point, 1)
    return make(Ratio, numerator, denominator, point)


def scaled(bits: int, start: int, twos: int, tens: int) -> Memory:
    number = new_natural(bits, start)
    scale(number, 2, twos)
    scale(number, 10, tens)
    return number


def shortest_digits(x: float, spare: int = 0) -> Digits:
    """The fewest digits that read back as the finite `x`, and of those the nearest.

    A narrower type of float lacks the `spare` lowest bits of the mantissa.
    """
    if is_zero(x):
        return Digits(b""._data, 0, 1)
    if spare < fraction_bits(x) <= MOST_FRACTION_BITS - 2:
        return shortest_digits_in_a_word(x, spare)
    ratio = ratio_of(x)
    rest = ratio.numerator
    bits = exact_sub(exact_mul(memory_length(rest), 8), 1)
    exponent = exponent_of(x)
    tens = exact_sub(0, estimated_point(x))
    # Half the gap to the next float on each side. The gap below a power of two is the smaller.
    above = scaled(bits, wrapping_shl(2, spare), exponent, tens)
    uneven = mantissa_of(x) == HIDDEN_BIT and exponent > LEAST_EXPONENT and spare <= SINGLE_SPARE_BITS
    below = scaled(bits, wrapping_shl(1 if uneven else 2, spare), exponent, tens)
    shortfall = new_natural(bits, 0)
    # Reading rounds a tie to the even mantissa, so that one owns the ends of its interval.
    reach = 0 if mantissa_of(x) >> spare & 1 else 1
    data = memory_new(17)
    count = 0
    while True:
        multiply_add(rest, 10, 0)
        multiply_add(above, 10, 0)
        multiply_add(below, 10, 0)
        set_byte(data, count, divide(rest, ratio.denominator))
        count = exact_add(count, 1)
        subtract(shortfall, ratio.denominator, rest)
        may_round_down = compare(rest, below) < reach
        may_round_up = compare(shortfall, above) < reach
        if may_round_down and may_round_up:
            return finish(data, count, ratio.point, compare(rest, shortfall))
        if may_round_down or may_round_up:
            return finish(data, count, ratio.point, 1 if may_round_up else -1)


def single_digits(x: float) -> Digits:
    # A subnormal single has fewer bits still.
    return shortest_digits(x, max(SINGLE_SPARE_BITS, LEAST_SINGLE_EXPONENT - exponent_of(x)))


def rounded_digits(x: float, wanted: int, after_point: bool) -> Digits:
    """The finite `x`, rounded to that many significant digits or that many decimal places."""
    if is_zero(x):
        return Digits(b""._data, 0, 1)
    if (
        0 <= fraction_bits(x) <= MOST_FRACTION_BITS
        and (-1 if after_point else estimated_point(x)) < wanted < MOST_DIGITS
    ):
        return rounded_digits_in_a_word(x, assume(wanted, 0, MOST_DIGITS), after_point)
    ratio = ratio_of(x)
    count = exact_add(wanted, ratio.point) if after_point else wanted
    if count < 0:
        return Digits(b""._data, 0, 1)
    count = assume(count if count < MOST_DIGITS else MOST_DIGITS, 0, MOST_DIGITS)
    data = memory_new(exact_add(count, 1))
    index = 0
    while index < count:
        multiply_add(ratio.numerator, 10, 0)
        set_byte(data, index, divide(ratio.numerator, ratio.denominator))
        index = exact_add(index, 1)
    multiply_add(ratio.numerator, 2, 0)
    return finish(data, count, ratio.point, compare(ratio.numerator, ratio.denominator))


def shortest_digits_in_a_word(x: float, spare: int) -> Digits:
    """Every whole number near `x` is a float of its own, so only digits of the fraction can be left out."""
    mantissa, bits, data = mantissa_of(x), assume(exact_add(fraction_bits(x), 2), 2, MOST_FRACTION_BITS), memory_new(18)
    count = point = put_whole(data, wrapping_shl(mantissa, 2) >> bits)
    one = wrapping_shl(1, bits)
    rest = wrapping_shl(mantissa, 2) & exact_sub(one, 1)
    above = wrapping_shl(2, spare)
    below = above >> 1 if mantissa == HIDDEN_BIT else above
    reach = 0 if mantissa >> spare & 1 else 1
    while rest != 0:
        rest, above, below = exact_mul(rest, 10), exact_mul(above, 10), exact_mul(below, 10)
        count, point = put_digit(data, count, point, rest >> bits)
        rest &= exact_sub(one, 1)
        shortfall = exact_sub(one, rest)
        may_round_down, may_round_up = exact_sub(rest, below) < reach, exact_sub(shortfall, above) < reach
        if may_round_down or may_round_up:
            leaning = exact_sub(rest, shortfall) if may_round_down and may_round_up else 1 if may_round_up else -1
            return finish(data, count, point, leaning)
    return finish(data, count, point, -1)


def rounded_digits_in_a_word(x: float, wanted: int, after_point: bool) -> Digits:
    """No digit of the whole part is dropped."""
    mantissa, bits = mantissa_of(x), assume(fraction_bits(x), 0, MOST_FRACTION_BITS)
    data = memory_new(exact_add(wanted, 17))
    count = point = put_whole(data, mantissa >> bits)
    one = wrapping_shl(1, bits)
    rest = mantissa & exact_sub(one, 1)
    while (exact_sub(count, point) if after_point else count) < wanted:
        rest = exact_mul(rest, 10)
        count, point = put_digit(data, count, point, rest >> bits)
        rest &= exact_sub(one, 1)
    return finish(data, count, point, exact_sub(exact_mul(rest, 2), one))


def put_whole(data: Memory, number: int) -> int:
    """Gives the count of digits."""
    text = decimal_text(number, False)._data if number else b""._data
    for index in range(memory_length(text)):
        set_byte(data, index, exact_sub(byte_at(text, index), ZERO))
    return memory_length(text)


@inline
def put_digit(data: Memory, count: int, point: int, digit: int) -> tuple[int, int]:
    """Gives the new count and point. A leading zero only moves the point."""
    if count == 0 and digit == 0:
        return count, assume(exact_sub(point, 1), -MOST_DIGITS, 0)
    set_byte(data, count, digit)
    return assume(exact_add(count, 1), 1, 2 * MOST_DIGITS), point


def finish(data: Memory, count: int, point: int, beyond_half: int) -> Digits:
    """Rounds half to even, by the sign of `beyond_half`, and drops trailing zeros."""
    odd = count > 0 and byte_at(data, exact_sub(count, 1)) & 1 == 1
    up = beyond_half > 0 or (beyond_half == 0 and odd)
    while count > 0 and byte_at(data, exact_sub(count, 1)) == (9 if up else 0):
        count = exact_sub(count, 1)
    if not up:
        return Digits(data, count, point if count > 0 else 1)
    if count == 0:
        set_byte(data, 0, 1)
        return Digits(data, 1, exact_add(point, 1))
    last = exact_sub(count, 1)
    set_byte(data, last, exact_add(byte_at(data, last), 1))
    return Digits(data, count, point)


def nearest_float(digits: Digits) -> float:
    if digits.count == 0 or digits.point < -330:
        return 0.0
    if digits.point > 310:
        return float_from_bits(INFINITY_BITS)
    tens = digits.point - digits.count
    if digits.count <= exact_digits() and abs(tens) <= (10 if has_single_floats() else 22):
        return nearest_short_float(digits, tens)
    bits = (digits.count + (tens if tens > 0 else -tens)) * 4 + 64
    numerator = new_natural(bits, 0)
    for index in range(digits.count):
        multiply_add(numerator, 10, byte_at(digits.data, index))
    # Scaling by this power of two leaves a ratio of at least 1 and under 64.
    twos = ((digits.point - 1) * 3483294 >> 20) - 1
    scale(numerator, 10, tens)
    scale(numerator, 2, -twos)
    denominator = scaled(bits, 1, twos, -tens)
    mantissa = 0
    for _ in range(56):
        mantissa = exact_add(wrapping_shl(mantissa, 1), divide(numerator, denominator))
        multiply_add(numerator, 2, 0)
    return compose(mantissa | compare(numerator, new_natural(bits, 0)), twos - 55)


def nearest_short_float(digits: Digits, tens: int) -> float:
    """Both the digits and the power of ten are exact as floats, so there is only one rounding."""
    integer = 0
    for index in range(digits.count):
        integer = exact_add(exact_mul(integer, 10), byte_at(digits.data, index))
    power = 1.0
    for _ in range(tens if tens > 0 else -tens):
        power *= 10.0
    return int_to_float(integer) * power if tens > 0 else int_to_float(integer) / power


def compose(mantissa: int, exponent: int) -> float:
    """The float nearest to mantissa * 2**exponent, for 0 <= mantissa < 2**62."""
    dropped = 11 - leading_zeros(mantissa)
    if exponent + dropped < LEAST_EXPONENT:
        dropped = LEAST_EXPONENT - exponent
    if mantissa == 0 or dropped > 62:
        return 0.0
    if exponent + dropped > 971:
        return float_from_bits(INFINITY_BITS)
    if dropped <= 0:
        mantissa = wrapping_shl(mantissa, -dropped)
    else:
        mantissa = (mantissa + wrapping_shl(1, dropped - 1) - 1 + (mantissa >> dropped & 1)) >> dropped
    # The hidden bit, and a carry out of the mantissa, add to the exponent's field.
    return float_from_bits(wrapping_shl(exponent + dropped - LEAST_EXPONENT, 52) + mantissa)
