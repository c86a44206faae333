"""Powers, roots and divisors of integers of any size, and their floats."""

from typing import Any

from _xc.binary.octets import LARGEST_SIZE
from _xc.control.raising import fail
from _xc.intrinsics import (
    exact_add,
    exact_mul,
    exact_sub,
    has_single_floats,
    int_to_float,
    keep_alive,
    leading_zeros,
    never_inline,
    unsigned_shr,
    unsigned_to_float,
    wrapping_shl,
)
from _xc.numbers.floats import INFINITY, decompose, is_infinite, is_negative
from _xc.numbers.integer_maths import signed_hash
from _xc.numbers.integers import HASH_MODULUS, refuse_division
from _xc.numbers.libm import c_ldexp
from _xc.numbers.wholes import (
    Whole,
    compare_magnitudes,
    difference_of,
    floor_division,
    has_bits_below,
    new_words,
    one,
    product_of,
    shifted_left,
    shortened,
    sum_of,
    truncating_division,
    whole_from,
)

WINDOW = 4


@never_inline
def power_of(base: Whole, exponent: int) -> Whole:
    if base.bit_length() > 1:
        # A power that the heap cannot hold fails now, and not after all the work.
        least_bits = exact_mul(min(exact_sub(base.bit_length(), 1), LARGEST_SIZE), min(exponent, LARGEST_SIZE))
        keep_alive(new_words(least_bits >> 5))
    result, place = one(), exact_sub(64, leading_zeros(exponent))
    while place > 0:
        place = exact_sub(place, 1)
        result = product_of(result, result)
        if unsigned_shr(exponent, place) & 1:
            result = product_of(result, base)
    return result


@never_inline
def power_modulo_whole(base: Whole, exponent: Whole, modulus: Whole) -> Whole:
    if modulus.count == 0:
        fail(ValueError, "pow() 3rd argument cannot be 0")
    limit = modulus.with_sign(False)
    base = floor_division(base, limit)[1]
    if exponent.negative:
        base = inverse_of(base, limit)
    powers = [one(), base]
    width = WINDOW if exponent.count > 1 else 1
    while len(powers) < wrapping_shl(1, width):
        powers.append(reduced_product(powers[-1], base, limit))
    result, place = one(), exact_add(exponent.bit_length(), exact_sub(width, 1)) & -width
    while place > 0:
        place = exact_sub(place, width)
        for _ in range(width):
            result = reduced_product(result, result, limit)
        if digit := exponent.bits_from(place) & exact_sub(wrapping_shl(1, width), 1):
            result = reduced_product(result, powers[digit], limit)
    return floor_division(result, modulus)[1]


def reduced_product(left: Whole, right: Whole, limit: Whole) -> Whole:
    return truncating_division(product_of(left, right), limit)[1]


def inverse_of(number: Whole, limit: Whole) -> Whole:
    larger, smaller, previous, current = limit, number, whole_from(0, False), one()
    while smaller.count != 0:
        quotient, remainder = truncating_division(larger, smaller)
        larger, smaller = smaller, remainder
        previous, current = current, difference_of(previous, product_of(quotient, current))
    if larger.bit_length() != 1:
        fail(ValueError, "base is not invertible for the given modulus")
    return floor_division(previous, limit)[1]


@never_inline
def common_divisor(left: Whole, right: Whole) -> Whole:
    while right.count != 0:
        left, right = right, truncating_division(left, right)[1]
    return left.with_sign(False)


@never_inline
def root_of(number: Whole) -> Whole:
    """Newton's method, from above. The number is positive."""
    root = shifted_left(one(), exact_add(number.bit_length(), 1) >> 1)
    while compare_magnitudes(lower := shortened(sum_of(root, truncating_division(number, root)[0]), 1), root) < 0:
        root = lower
    return root


def leading_float(number: Whole) -> Any:
    """The magnitude as a float of its top 64 bits, and the number of bits below those. The last stands for them all."""
    dropped = max(exact_sub(number.bit_length(), 64), 0)
    top = wrapping_shl(number.bits_from(exact_add(dropped, 32)), 32) | number.bits_from(dropped)
    return unsigned_to_float(top | has_bits_below(number, dropped)), dropped


@never_inline
def float_of(number: Whole) -> float:
    leading, dropped = leading_float(number)
    result = c_ldexp(leading, min(dropped, 2000))
    if is_infinite(result):
        fail(OverflowError, "int too large to convert to float")
    return -result if number.negative else result


@never_inline
def whole_part(number: float) -> Whole:
    """The float is finite, and too large to have a fraction."""
    significand, exponent = decompose(number)
    return shifted_left(whole_from(significand, is_negative(number)), exponent)


@never_inline
def ratio_of(dividend: Whole, divisor: Whole) -> float:
    """Two bits beyond the result's last are found, and any remainder is kept in the second, so it is rounded once."""
    if divisor.count == 0:
        refuse_division()
    precision, least = (24, -125) if has_single_floats() else (53, -1021)
    gap = min(max(exact_sub(dividend.bit_length(), divisor.bit_length()), -2000), 2000)
    scale = exact_sub(max(gap, least), precision + 2)
    result = INFINITY if gap > 1024 else 0.0
    if -1100 < gap <= 1024 and dividend.count != 0:
        quotient, remainder = truncating_division(
            shifted_left(dividend, max(-scale, 0)), shifted_left(divisor, max(scale, 0))
        )
        bits = quotient.low_magnitude() | (remainder.count != 0)
        half = wrapping_shl(1, exact_sub(max(quotient.bit_length(), exact_sub(least, scale)), precision + 1))
        if bits & half and bits & exact_sub(exact_mul(half, 3), 1):
            bits = exact_add(bits, half)
        result = c_ldexp(int_to_float(bits & -exact_mul(half, 2)), scale)
    if is_infinite(result):
        fail(OverflowError, "integer division result too large for a float")
    return -result if dividend.negative != divisor.negative else result


@never_inline
def hash_of(number: Whole) -> int:
    """Modulo 2**61 - 1, multiplying by a power of two rotates 61 bits."""
    residue = 0
    for index in reversed(range(number.count)):
        residue = exact_add(wrapping_shl(residue, 32) & HASH_MODULUS | residue >> 29, number.at(index))
        if residue >= HASH_MODULUS:
            residue = exact_sub(residue, HASH_MODULUS)
    return signed_hash(residue, number.negative)
