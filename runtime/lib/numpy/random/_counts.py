"""Single draws from the distributions of whole numbers. `source._float()` is uniform."""

from math import ceil, floor
from typing import Any

from _xc.intrinsics import float_sqrt
from _xc.numbers.libm import c_exp, c_lgamma, c_log, c_log1p


def poisson(source: Any, rate: float) -> int:
    if rate >= 10.0:
        return large_poisson(source, rate)
    count, product, limit = 0, 1.0, c_exp(-rate)
    while rate > 0.0 and (product := product * source._float()) > limit:
        count += 1
    return count


def large_poisson(source: Any, rate: float) -> int:
    """Hörmann's transformed rejection, PTRS."""
    b = 0.931 + 2.53 * float_sqrt(rate)
    a = -0.059 + 0.02483 * b
    while True:
        u, v = source._float() - 0.5, source._float()
        margin = 0.5 - abs(u)
        count = ((2.0 * a / margin + b) * u + rate + 0.43).__floor__()
        if margin >= 0.07 and v <= 0.9277 - 3.6224 / (b - 2.0):
            return count
        if count >= 0 and (margin >= 0.013 or v <= margin):
            height = c_log(v) + c_log(1.1239 + 1.1328 / (b - 3.4)) - c_log(a / (margin * margin) + b)
            if height <= count * c_log(rate) - rate - c_lgamma(count + 1.0):
                return count


def geometric(source: Any, chance: float) -> int:
    if chance < 1.0 / 3.0:
        return ceil(-source._exponential() / c_log1p(-chance))
    count, term, total, target = 1, chance, chance, source._float()
    while target > total:
        term *= 1.0 - chance
        count, total = count + 1, total + term
    return count


def binomial(source: Any, trials: int, chance: float) -> int:
    if trials == 0 or chance == 0.0:
        return 0
    rarer = chance if chance <= 0.5 else 1.0 - chance
    count = small_binomial(source, trials, rarer) if rarer * trials <= 30.0 else large_binomial(source, trials, rarer)
    return count if chance <= 0.5 else trials - count


def small_binomial(source: Any, n: int, p: float) -> int:
    """By inversion."""
    q = 1.0 - p
    most = int(min(n, n * p + 10.0 * float_sqrt(n * p * q + 1.0)))
    while True:
        term, left = c_exp(n * c_log1p(-p)), source._float()
        for count in range(most + 1):
            if left <= term:
                return count
            left -= term
            term = (n - count) * p * term / ((count + 1) * q)


def large_binomial(source: Any, n: int, p: float) -> int:
    """Kachitvichyanukul and Schmeiser's BTPE: a triangle, two parallelograms and two tails cover the distribution."""
    q, peak = 1.0 - p, n * p + p
    mode = floor(peak)
    middle, radius = mode + 0.5, floor(2.195 * float_sqrt(n * p * q) - 4.6 * q) + 0.5
    left, right, height = middle - radius, middle + radius, 0.134 + 20.5 / (15.3 + mode)
    left_rate, right_rate = tail_rate((peak - left) / (peak - left * p)), tail_rate((right - peak) / (right * q))
    body = radius * (1.0 + 2.0 * height)
    with_left_tail = body + height / left_rate
    while True:
        u, v = source._float() * (with_left_tail + height / right_rate), source._float()
        if u <= radius:
            return floor(middle - radius * v + u)
        if u <= body:
            x = left + (u - radius) / height
            count, v = floor(x), v * height + 1.0 - abs(mode - x + 0.5) / radius
        elif v == 0.0:
            continue
        elif u <= with_left_tail:
            count, v = floor(left + c_log(v) / left_rate), v * (u - body) * left_rate
        else:
            count, v = floor(right - c_log(v) / right_rate), v * (u - with_left_tail) * right_rate
        if 0 <= count <= n and (u > body or v <= 1.0) and is_likely_enough(v, count, mode, n, p):
            return count


def tail_rate(slope: float) -> float:
    return slope * (1.0 + slope / 2.0)


def is_likely_enough(level: float, count: int, mode: int, n: int, p: float) -> bool:
    """Whether the chance of `count` is at least `level` times that of the mode."""
    odds, variance, distance = p / (1.0 - p), n * p * (1.0 - p), float(abs(count - mode))
    if distance <= 20 or distance >= variance / 2.0 - 1.0:
        ratio = 1.0
        for index in range(min(count, mode) + 1, max(count, mode) + 1):
            factor = odds * (n + 1) / index - odds
            ratio = ratio * factor if count > mode else ratio / factor
        return level <= ratio
    estimate, logarithm = -distance * distance / (2.0 * variance), c_log(level)
    doubt = distance / variance * ((distance * (distance / 3.0 + 0.625) + 1.0 / 6.0) / variance + 0.5)
    if abs(logarithm - estimate) > doubt:
        return logarithm < estimate
    # Stirling's formula for the four factorials. As in numpy, all four corrections are added.
    hits, misses, usual_hits, usual_misses = count + 1.0, n - count + 1.0, mode + 1.0, n - mode + 1.0
    bound = (mode + 0.5) * c_log(usual_hits / hits) + (n - mode + 0.5) * c_log(usual_misses / misses)
    bound += (count - mode) * c_log(misses * odds / hits)
    return logarithm <= bound + stirling(usual_hits) + stirling(usual_misses) + stirling(hits) + stirling(misses)


def stirling(x: float) -> float:
    square = x * x
    return (13680.0 - (462.0 - (132.0 - (99.0 - 140.0 / square) / square) / square) / square) / x / 166320.0
