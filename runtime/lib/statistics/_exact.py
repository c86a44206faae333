"""Sums of integers and floats with no rounding, from which a result is rounded once."""

from fractions import Fraction
from math import isfinite
from typing import Any

from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import Const, class_of, has_method, mistake, shared, split, trailing_zeros, unsupported
from _xc.numbers.floats import decompose
from _xc.numbers.long_numbers import add_product, compare, distance, long_of, nearest_float, product, whole_part

__lang__ = ("big_sums",)


class StatisticsError(ValueError): ...


@shared
class Sums:
    """The sum of some numbers in units of `2**scale`, and that of their squares in the square of that unit."""

    def __init__(self) -> None:
        self.positive = long_of(0)
        self.negative = long_of(0)
        self.squares = long_of(0)
        self.scale = 0
        self.infinite = 0.0

    def add(self, number: Any, with_square: Const = False) -> None:
        if isinstance(number, float) and not isfinite(number):
            self.infinite += float(number)
            return
        magnitude, exponent = _parts_of(number)
        if exponent < self.scale:
            self._refine(self.scale - exponent)
        limbs, shift = long_of(magnitude), exponent - self.scale
        add_product(self.negative if number < 0 else self.positive, limbs, (1,), shift)
        if with_square:
            add_product(self.squares, limbs, limbs, 2 * shift)

    def _refine(self, bits: int) -> None:
        self.positive = product(self.positive, (1,), bits)
        self.negative = product(self.negative, (1,), bits)
        self.squares = product(self.squares, (1,), 2 * bits)
        self.scale -= bits

    def magnitude(self) -> Any:
        return distance(self.positive, self.negative)

    def is_negative(self) -> bool:
        return compare(self.positive, self.negative) < 0

    def scatter(self, count: int) -> Any:
        """`count` times the sum of the squared deviations from the mean."""
        total = self.magnitude()
        return distance(product(self.squares, long_of(count)), product(total, total))


@split
def _parts_of(number: Any) -> Any:
    if isinstance(number, int):
        return abs(number), 0
    if isinstance(number, float):
        significand, exponent = decompose(float(number))
        zeros = trailing_zeros(significand)
        return (0, 0) if significand == 0 else (significand >> zeros, exponent + zeros)
    if isinstance(number, Fraction):
        stop_unsupported("fractions and floats cannot be mixed in statistics")
    if has_method(number, "_pin") or has_method(number, "as_integer_ratio"):
        unsupported("`statistics` takes integers, floats and fractions", "convert each number with `float()`")
    mistake(TypeError, "can't convert type '{}' to numerator/denominator", number)


def widest_of(numbers: Any) -> Any:
    """One of the numbers that has the type of the result."""
    widest = numbers[0]
    for number in numbers:
        if isinstance(number, float):
            if class_of(number) is not float or not isinstance(widest, float):
                widest = number
        elif isinstance(widest, int):
            widest = number
    return widest


@split
def quotient_like(sample: Any, top: Any, bottom: Any, shift: int) -> Any:
    """Of integers it is an integer, if it is whole."""
    if isinstance(sample, float):
        return class_of(sample)(nearest_float(top, bottom, shift))
    whole, is_exact = whole_part(top, bottom, shift, False)
    return whole if is_exact else nearest_float(top, bottom, shift)
