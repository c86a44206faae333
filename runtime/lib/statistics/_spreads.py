"""Variances and standard deviations."""

from fractions import Fraction
from statistics._exact import StatisticsError, Sums, quotient_like, widest_of
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const
from _xc.numbers.long_numbers import long_of, nearest_float, product


def variance(data: Any, xbar: Any = None) -> Any:
    return _spread(list(data), xbar, 1, False, "variance requires at least two data points")


def pvariance(data: Any, mu: Any = None) -> Any:
    return _spread(list(data), mu, 0, False, "pvariance requires at least one data point")


def stdev(data: Any, xbar: Any = None) -> float:
    return _spread(list(data), xbar, 1, True, "stdev requires at least two data points")


def pstdev(data: Any, mu: Any = None) -> float:
    return _spread(list(data), mu, 0, True, "pstdev requires at least one data point")


def _spread(numbers: Any, centre: Any, lost: int, is_root: Const, complaint: str) -> Any:
    """`lost` is the degrees of freedom that the mean has taken."""
    count = len(numbers)
    if count <= lost:
        raise StatisticsError(complaint)
    terms = numbers if centre is None else [(number - centre) * (number - centre) for number in numbers]
    sample = widest_of(terms)
    if isinstance(sample, Fraction):
        total = sum(terms, Fraction(0))
        if centre is None:
            total = sum([term * term for term in terms], Fraction(0)) - total * total / count
        total /= count - lost
        return nearest_float(long_of(total.numerator), long_of(total.denominator), 0, True) if is_root else total
    sums = Sums()
    for term in terms:
        sums.add(term, centre is None)
    if isinstance(sample, float) and sums.infinite != 0.0:
        if is_root:
            # CPython takes the infinity for a fraction.
            fail(AttributeError, "'float' object has no attribute 'numerator'")
        return sums.infinite
    if centre is None:
        top, bottom, shift = sums.scatter(count), product(long_of(count), long_of(count - lost)), 2 * sums.scale
    else:
        top, bottom, shift = sums.magnitude(), long_of(count - lost), sums.scale
    return nearest_float(top, bottom, shift, True) if is_root else quotient_like(sample, top, bottom, shift)
