"""The digits of floats of either precision."""

from typing import Any

from _xc.numerals.digits import SINGLE_SPARE_BITS, exponent_of, is_finite, is_zero, shortest_digits
from _xc.numerals.floats import positional, scientific, shows_minus, special_name

LEAST_SINGLE_EXPONENT = -149


def single_digits(x: float) -> Any:
    # A subnormal single has fewer bits still.
    return shortest_digits(x, max(SINGLE_SPARE_BITS, LEAST_SINGLE_EXPONENT - exponent_of(x)))


def single_text(x: float) -> str:
    sign = "-" if shows_minus(x) else ""
    if not is_finite(x):
        return sign + special_name(x)
    digits = single_digits(x)
    if is_zero(x) or 1e-4 <= abs(x) < 1e6:
        return sign + positional(digits, max(digits.count - digits.point, 1), False)
    return sign + scientific(digits, digits.count - 1, False)
