"""The operations in which ARTIQ differs from Python, on integers of 64 bits and on floats."""

from _xc.artiq.integers import TWO_TO_63
from _xc.artiq.model import note_difference
from _xc.artiq.timeline import reports_differences, truncated
from _xc.intrinsics import (
    float_div,
    float_floor,
    inline,
    int_to_float,
    never_inline,
    wrapping_add,
    wrapping_mul,
    wrapping_sub,
)
from _xc.numbers.floats import is_finite, is_zero
from _xc.numbers.libm import c_fmod, c_pow
from _xc.numbers.masked import masked_lshift


@inline
def check_range(approximation: float) -> None:
    if not -TWO_TO_63 <= approximation <= TWO_TO_63:
        note_difference()


@inline
def sum_of(left: int, right: int) -> int:
    if reports_differences():
        check_range(int_to_float(left) + int_to_float(right))
    return wrapping_add(left, right)


@inline
def difference_of(left: int, right: int) -> int:
    if reports_differences():
        check_range(int_to_float(left) - int_to_float(right))
    return wrapping_sub(left, right)


@inline
def product_of(left: int, right: int) -> int:
    if reports_differences():
        check_range(int_to_float(left) * int_to_float(right))
    return wrapping_mul(left, right)


@inline
def shifted_left(number: int, count: int) -> int:
    result = masked_lshift(number, count)
    if reports_differences() and result >> count != number:
        note_difference()
    return result


def quotient_of(left: int, right: int) -> int:
    """Rounds towards zero."""
    if right == -1:
        return wrapping_sub(0, left)
    floor = left // right
    if floor >= 0 or wrapping_mul(floor, right) == left:
        return floor
    if reports_differences():
        note_difference()
    return wrapping_add(floor, 1)


@never_inline
def power_of(base: int, exponent: int) -> int:
    """ARTIQ computes it in floating point."""
    result, factor, remaining = 1.0, int_to_float(base), abs(exponent)
    while remaining:
        result = result * factor if remaining & 1 else result
        factor, remaining = factor * factor, remaining >> 1
    if reports_differences() and (exponent < 0 or abs(result) > 2.0**53):
        note_difference()
    return truncated(float_div(1.0, result) if exponent < 0 else result)


@inline
def float_quotient(left: float, right: float) -> float:
    result = float_floor(float_div(left, right))
    if reports_differences() and (is_zero(right) or result != left // right):
        note_difference()
    return result


def float_remainder(left: float, right: float) -> float:
    """A remainder of zero has the sign of the dividend."""
    remainder = c_fmod(left, right)
    return remainder + right if not is_zero(remainder) and (remainder < 0.0) != (right < 0.0) else remainder


@inline
def float_power(base: float, exponent: float) -> float:
    """It gives an infinity or a NaN where Python raises."""
    result = base * base if exponent == 2.0 else c_pow(base, exponent)
    if reports_differences() and not is_finite(result) and is_finite(base) and is_finite(exponent):
        note_difference()
    return result
