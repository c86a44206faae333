"""The means."""

from fractions import Fraction
from math import exp, fsum, log
from statistics._exact import StatisticsError, Sums, quotient_like, widest_of
from typing import Any

from _xc.numbers.long_numbers import long_of


def mean(data: Any) -> Any:
    numbers = list(data)
    if not numbers:
        raise StatisticsError("mean requires at least one data point")
    sample = widest_of(numbers)
    if isinstance(sample, Fraction):
        return sum(numbers, Fraction(0)) / len(numbers)
    sums = _sums_of(numbers)
    if isinstance(sample, float) and sums.infinite != 0.0:
        return sums.infinite
    size = quotient_like(sample, sums.magnitude(), long_of(len(numbers)), sums.scale)
    return -size if sums.is_negative() else size


def _sums_of(numbers: Any) -> Sums:
    sums = Sums()
    for number in numbers:
        sums.add(number)
    return sums


def fmean(data: Any, weights: Any = None) -> float:
    numbers = list(data)
    if weights is None:
        if not numbers:
            raise StatisticsError("fmean requires at least one data point")
        return fsum(numbers) / len(numbers)
    weights = list(weights)
    if len(weights) != len(numbers):
        raise StatisticsError("data and weights must be the same length")
    total = fsum(weights)
    if total == 0.0:
        raise StatisticsError("sum of weights must be non-zero")
    return fsum([number * weight for number, weight in zip(numbers, weights)]) / total


def geometric_mean(data: Any) -> float:
    try:
        return exp(fmean([log(number) for number in data]))
    except ValueError:
        raise StatisticsError("geometric mean requires a non-empty dataset containing positive numbers") from None


def harmonic_mean(data: Any, weights: Any = None) -> Any:
    numbers = list(data)
    if not numbers:
        raise StatisticsError("harmonic_mean requires at least one data point")
    if weights is None and len(numbers) == 1:
        return _not_negative(numbers[0])
    weights = [1] * len(numbers) if weights is None else list(weights)
    if len(weights) != len(numbers):
        raise StatisticsError("Number of weights does not match data size")
    for weight in weights:
        _not_negative(weight)
    shares = []
    for number, weight in zip(numbers, weights):
        if _not_negative(number) == 0 and weight:
            return 0
        if weight:
            shares.append(weight / number)
    if not any(shares):
        raise StatisticsError("Weighted sum must be positive")
    sample = widest_of(shares)
    if isinstance(sample, Fraction):
        return sum(weights) / sum(shares, Fraction(0))
    top, bottom = _sums_of(weights), _sums_of(shares)
    if bottom.infinite != 0.0:
        return 1.0 / bottom.infinite
    return quotient_like(sample, top.magnitude(), bottom.magnitude(), top.scale - bottom.scale)


def _not_negative(number: Any) -> Any:
    if number < 0:
        raise StatisticsError("harmonic mean does not support negative values")
    return number
