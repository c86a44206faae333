"""The normal distribution."""

import random
from math import erf, exp, hypot, log, sqrt, tau
from statistics._averages import mean
from statistics._exact import StatisticsError
from statistics._spreads import stdev
from typing import Any

from _xc.intrinsics import class_of, fresh, shared

# Wichura's algorithm AS 241: the numerator and the denominator for each range, highest power first.
_CENTRE = (
    (2509.0809287301226727, 33430.575583588128105, 67265.770927008700853, 45921.953931549871457)
    + (13731.693765509461125, 1971.5909503065514427, 133.14166789178437745, 3.3871328727963666080),
    (5226.4952788528545610, 28729.085735721942674, 39307.895800092710610, 21213.794301586595867)
    + (5394.1960214247511077, 687.18700749205790830, 42.313330701600911252, 1.0),
)
_NEAR_TAIL = (
    (7.74545014278341407640e-4, 2.27238449892691845833e-2, 0.241780725177450611770, 1.27045825245236838258)
    + (3.64784832476320460504, 5.76949722146069140550, 4.63033784615654529590, 1.42343711074968357734),
    (1.05075007164441684324e-9, 5.47593808499534494600e-4, 1.51986665636164571966e-2, 0.148103976427480074590)
    + (0.689767334985100004550, 1.67638483018380384940, 2.05319162663775882187, 1.0),
)
_FAR_TAIL = (
    (2.01033439929228813265e-7, 2.71155556874348757815e-5, 1.24266094738807843860e-3, 2.65321895265761230930e-2)
    + (0.296560571828504891230, 1.78482653991729133580, 5.46378491116411436990, 6.65790464350110377720),
    (2.04426310338993978564e-15, 1.42151175831644588870e-7, 1.84631831751005468180e-5, 7.86869131145613259100e-4)
    + (1.48753612908506148525e-2, 0.136929880922735805310, 0.599832206555887937690, 1.0),
)


def _polynomial(coefficients: Any, x: float) -> float:
    total = 0.0
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


def _standard_quantile(probability: float) -> float:
    offset = probability - 0.5
    if abs(offset) <= 0.425:
        x = 0.180625 - offset * offset
        return _polynomial(_CENTRE[0], x) * offset / _polynomial(_CENTRE[1], x)
    depth = sqrt(-log(probability if offset < 0.0 else 1.0 - probability))
    (top, bottom), x = (_NEAR_TAIL, depth - 1.6) if depth <= 5.0 else (_FAR_TAIL, depth - 5.0)
    size = _polynomial(top, x) / _polynomial(bottom, x)
    return -size if offset < 0.0 else size


@shared
class NormalDist:
    _copies_by_fields = True

    def __init__(self, mu: Any = 0.0, sigma: Any = 1.0) -> None:
        if sigma < 0.0:
            raise StatisticsError("sigma must be non-negative")
        self._mu = float(mu)
        self._sigma = float(sigma)

    @classmethod
    def from_samples(cls, data: Any) -> Any:
        numbers = list(data)
        spread = stdev(numbers)
        return cls(mean(numbers), spread)

    @property
    def mean(self) -> float:
        return self._mu

    @property
    def median(self) -> float:
        return self._mu

    @property
    def mode(self) -> float:
        return self._mu

    @property
    def stdev(self) -> float:
        return self._sigma

    @property
    def variance(self) -> float:
        return self._sigma * self._sigma

    def _require_spread(self, method: str) -> None:
        if self._sigma == 0.0:
            raise StatisticsError(method + "() not defined when sigma is zero")

    @fresh
    def samples(self, n: int, *, seed: Any = None) -> Any:
        gauss = random.gauss if seed is None else random.Random(seed).gauss
        return [gauss(self._mu, self._sigma) for _ in range(n)]

    def pdf(self, x: Any) -> float:
        self._require_spread("pdf")
        offset = x - self._mu
        return exp(offset * offset / (-2.0 * self.variance)) / sqrt(tau * self.variance)

    def cdf(self, x: Any) -> float:
        self._require_spread("cdf")
        return 0.5 * (1.0 + erf((x - self._mu) / (self._sigma * sqrt(2.0))))

    def inv_cdf(self, p: Any) -> float:
        if p <= 0.0 or p >= 1.0:
            raise StatisticsError("p must be in the range 0.0 < p < 1.0")
        if self._sigma == 0.0:
            raise StatisticsError("cdf() not defined when sigma at or below zero")
        return self._mu + _standard_quantile(p) * self._sigma

    @fresh
    def quantiles(self, n: int = 4) -> Any:
        return [self.inv_cdf(cut / n) for cut in range(1, n)]

    def zscore(self, x: Any) -> float:
        self._require_spread("zscore")
        return (x - self._mu) / self._sigma

    def overlap(self, other: Any) -> float:
        """The area under both curves, from the points where they cross."""
        if not isinstance(other, NormalDist):
            raise TypeError("Expected another NormalDist instance")
        narrow, wide = (other, self) if (other._sigma, other._mu) < (self._sigma, self._mu) else (self, other)
        narrow._require_spread("overlap")
        excess, apart = wide.variance - narrow.variance, abs(wide._mu - narrow._mu)
        if excess == 0.0:
            return 1.0 - erf(apart / (2.0 * narrow._sigma * sqrt(2.0)))
        middle = narrow._mu * wide.variance - wide._mu * narrow.variance
        reach = narrow._sigma * wide._sigma * sqrt(apart * apart + excess * log(wide.variance / narrow.variance))
        high, low = (middle + reach) / excess, (middle - reach) / excess
        return 1.0 - (abs(wide.cdf(high) - narrow.cdf(high)) + abs(wide.cdf(low) - narrow.cdf(low)))

    def __add__(self, other: Any) -> Any:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, hypot(self._sigma, other._sigma))
        return NormalDist(self._mu + other, self._sigma)

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -(self - other)

    def __mul__(self, factor: Any) -> Any:
        return NormalDist(self._mu * factor, self._sigma * abs(factor))

    def __truediv__(self, divisor: Any) -> Any:
        return NormalDist(self._mu / divisor, self._sigma / abs(divisor))

    __radd__ = __add__
    __rmul__ = __mul__

    def __pos__(self) -> Any:
        return NormalDist(self._mu, self._sigma)

    def __neg__(self) -> Any:
        return NormalDist(-self._mu, self._sigma)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, NormalDist):
            return NotImplemented
        return self._mu == other._mu and self._sigma == other._sigma

    def __hash__(self) -> int:
        return hash((self._mu, self._sigma))

    def __repr__(self) -> str:
        return f"{class_of(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"
