"""The algorithms behind `int` that are more than one instruction."""

from typing import NoReturn

from _xc.control.raising import fail, overflow
from _xc.intrinsics import (
    cold,
    exact_add,
    exact_sub,
    float_to_int,
    inline,
    int_to_float,
    lang,
    never_inline,
    unsigned_div,
    unsigned_le,
    unsigned_lt,
    unsigned_mul_high,
    unsigned_rem,
    unsigned_shr,
    unsigned_to_float,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)
from _xc.numbers.floats import INFINITY, TWO_TO_63, power_of_two
from _xc.numbers.integers import HASH_MODULUS, magnitude


def reduced_hash(number: int) -> int:
    """The magnitude modulo 2**61 - 1, with the number's sign. Floats hash by the same rule."""
    bits = magnitude(number)
    residue = exact_add(bits & HASH_MODULUS, unsigned_shr(bits, 61))
    if residue >= HASH_MODULUS:
        residue = exact_sub(residue, HASH_MODULUS)
    return signed_hash(residue, number < 0)


@inline
def signed_hash(residue: int, negative: bool) -> int:
    if not negative:
        return residue
    return -2 if residue == 1 else exact_sub(0, residue)


@cold
def inexact_comparand(integer: int, number: float) -> float:
    """Rounding the integer matters only when it makes the two equal. Then an infinity stands on the right side."""
    rounded = int_to_float(integer)
    if rounded != number:
        return rounded
    if number >= TWO_TO_63 or integer < float_to_int(number):
        return -INFINITY
    return INFINITY if integer > float_to_int(number) else rounded


@cold
def rounded_quotient(dividend: int, divisor: int) -> float:
    """Long division to 56 bits, with any remainder kept in the last, so that the one rounding is right."""
    remainder, unit = magnitude(dividend), magnitude(divisor)
    quotient = unsigned_div(remainder, unit)
    remainder = unsigned_rem(remainder, unit)
    scale = 0
    while remainder != 0 and unsigned_lt(quotient, 1 << 55):
        quotient = wrapping_shl(quotient, 1)
        remainder = wrapping_shl(remainder, 1)
        scale = exact_add(scale, 1)
        if unsigned_le(unit, remainder):
            remainder = wrapping_sub(remainder, unit)
            quotient |= 1
    if remainder != 0:
        quotient |= 1
    result = unsigned_to_float(quotient) * power_of_two(exact_sub(0, scale))
    return -result if (dividend < 0) != (divisor < 0) else result


@inline
def is_small_power(base: int, exponent: int) -> bool:
    """In a form that the ranges of the two can decide."""
    if exponent <= 7:
        return -500 <= base <= 500
    return (
        -2 <= base <= 2
        and exponent <= 62
        or -10 <= base <= 10
        and exponent <= 18
        or -16 <= base <= 16
        and exponent <= 15
    )


def small_power(base: int, exponent: int) -> int:
    """The result fits."""
    result = 1
    while exponent != 0:
        result, base, exponent = (
            wrapping_mul(result, base) if exponent & 1 else result,
            wrapping_mul(base, base),
            exponent >> 1,
        )
    return result


@lang("large_power")
@never_inline
def int_power(base: int, exponent: int) -> int:
    result = 1
    while True:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent == 0:
            return result
        base *= base


@lang("negative_power")
@cold
def refuse_negative_exponent(is_of_zero: bool) -> NoReturn:
    if is_of_zero:
        fail(ZeroDivisionError, "0.0 cannot be raised to a negative power")
    fail(ValueError, "int ** int cannot give a float here: make the base a float, since the exponent is negative")


def modular_power(base: int, exponent: int, modulus: int) -> int:
    if modulus == 0:
        fail(ValueError, "pow() 3rd argument cannot be 0")
    limit = magnitude(modulus)
    if limit == 1:
        return 0
    factor = unsigned_rem(magnitude(base), limit)
    if base < 0 and factor != 0:
        factor = wrapping_sub(limit, factor)
    if exponent < 0:
        factor = modular_inverse(factor, limit)
    remaining = magnitude(exponent)
    result = 1
    while remaining != 0:
        if remaining & 1:
            result = modular_product(result, factor, limit)
        factor = modular_product(factor, factor, limit)
        remaining = unsigned_shr(remaining, 1)
    return wrapping_add(result, modulus) if modulus < 0 and result != 0 else result


def modular_product(left: int, right: int, limit: int) -> int:
    """Both factors are below the limit, which is unsigned and at most 2**63."""
    if unsigned_mul_high(left, right) == 0:
        return unsigned_rem(wrapping_mul(left, right), limit)
    result = 0
    while right != 0:
        if right & 1:
            result = modular_sum(result, left, limit)
        left = modular_sum(left, left, limit)
        right >>= 1
    return result


@inline
def modular_sum(left: int, right: int, limit: int) -> int:
    total = wrapping_add(left, right)
    return total if unsigned_lt(total, limit) else wrapping_sub(total, limit)


def modular_inverse(number: int, limit: int) -> int:
    """Euclid's extended algorithm. The last coefficient that counts is at most half the limit, so wrapping is safe."""
    larger, smaller = limit, number
    previous, current = 0, 1
    while smaller != 0:
        quotient = unsigned_div(larger, smaller)
        larger, smaller = smaller, unsigned_rem(larger, smaller)
        previous, current = current, wrapping_sub(previous, wrapping_mul(quotient, current))
    if larger != 1:
        fail(ValueError, "base is not invertible for the given modulus")
    return wrapping_add(previous, limit) if previous < 0 else previous


def round_int(number: int, digits: int) -> int:
    if digits >= 0:
        return number
    if digits < -18:
        if digits == -19 and not unsigned_le(magnitude(number), 5 * 10**18):
            overflow()
        return 0
    unit = int_power(10, -digits)
    quotient, remainder = divmod(number, unit)
    if remainder * 2 > unit or (remainder * 2 == unit and quotient & 1):
        quotient += 1
    return quotient * unit
