"""The digits of floats of either precision."""

from _xc.numerals.digits import is_finite, is_zero, single_digits
from _xc.numerals.floats import positional, scientific, shows_minus, special_name


def single_text(x: float) -> str:
    sign = "-" if shows_minus(x) else ""
    if not is_finite(x):
        return sign + special_name(x)
    digits = single_digits(x)
    if is_zero(x) or 1e-4 <= abs(x) < 1e6:
        return sign + positional(digits, max(digits.count - digits.point, 1), False)
    return sign + scientific(digits, digits.count - 1, False)
