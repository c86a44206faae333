"""Sums of floats that keep their rounding errors."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import float_div, float_sqrt, has_single_floats, inline, leading_zeros, shared
from _xc.numbers.floats import INFINITY, decompose, is_finite, is_infinite, is_nan, is_negative, is_zero, to_float
from _xc.numbers.libm import c_ldexp


def exact_sum(numbers: Any) -> float:
    expansion = Expansion()
    for number in numbers:
        expansion.add(to_float(number))
    return expansion.rounded()


@shared
class Expansion:
    """Shewchuk's: floats of rising size that do not overlap, whose sum is exact."""

    def __init__(self) -> None:
        self._parts = []
        self._specials = 0.0
        self._infinities = 0.0

    def add(self, number: float) -> None:
        parts = self._parts
        if not is_finite(number):
            self._specials += number
            if is_infinite(number):
                self._infinities += number
            parts.clear()
            return
        kept = 0
        for part in parts:
            number, error = sum_with_error(part, number) if abs(number) < abs(part) else sum_with_error(number, part)
            if not is_zero(error):
                parts[kept] = error
                kept += 1
        if not is_finite(number):
            fail(OverflowError, "intermediate overflow in fsum")
        while len(parts) > kept:
            parts.pop()
        if not is_zero(number):
            parts.append(number)

    def rounded(self) -> float:
        if is_nan(self._infinities):
            fail(ValueError, "-inf + inf in fsum")
        if not is_zero(self._specials):
            return self._specials
        parts, total, error = self._parts, 0.0, 0.0
        while parts and is_zero(error):
            total, error = sum_with_error(total, parts.pop())
        # What looked like a tie is none if the smaller parts lean the same way.
        if parts and is_negative(error) == is_negative(parts[-1]):
            beyond = total + error * 2.0
            if beyond - total == error * 2.0:
                return beyond
        return total


@inline
def sum_with_error(larger: float, smaller: float) -> Any:
    total = larger + smaller
    return total, smaller - (total - larger)


def square_with_error(number: float) -> Any:
    """Dekker's product, from halves of the bits."""
    spread = number * (4097.0 if has_single_floats() else 134217729.0)
    high = spread - (spread - number)
    low = number - high
    square = number * number
    return square, high * high - square + 2.0 * high * low + low * low


def vector_length(coordinates: Any) -> float:
    """Correctly rounded in all but very rare cases, as CPython's is."""
    largest, has_nan = 0.0, False
    for coordinate in coordinates:
        has_nan = has_nan or is_nan(coordinate)
        largest = max(largest, abs(coordinate))
    if has_nan and largest != INFINITY:
        return INFINITY - INFINITY
    if largest == INFINITY or is_zero(largest):
        return largest
    significand, exponent = decompose(largest)
    exponent += 64 - leading_zeros(significand)
    # Starting from 1 keeps the total larger than each scaled square.
    total, residue = 1.0, 0.0
    for coordinate in coordinates:
        square, square_error = square_with_error(c_ldexp(coordinate, -exponent))
        total, error = sum_with_error(total, square)
        residue += square_error + error
    root = float_sqrt(total - 1.0 + residue)
    square, square_error = square_with_error(root)
    shortfall = total - 1.0 - square + (residue - square_error)
    return c_ldexp(root + float_div(shortfall, 2.0 * root), exponent)
