"""The distributions that both of numpy's generators draw in the same way."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import float_div, float_sqrt, has_method
from _xc.numbers.libm import c_exp, c_log, c_pow

from numpy.random import _counts
from numpy.random._sampling import check_finite, is_ever, not_negative, positive, real, sampled


class Distributions:
    """A subclass gives `_word`, `_bits`, `_float`, `_gauss` and `_exponential`, each of which draws one."""

    def _up_to(self, most: int) -> int:
        mask = ~(-1 << most.bit_length())
        while most:
            bits = (self._bits() if most > 0xFFFF_FFFF else self._word()) & mask
            if bits <= most:
                return bits
        return 0

    def _shuffle(self, x: Any) -> None:
        for index in range(len(x) - 1, 0, -1):
            other = self._up_to(index)
            item = x[other].copy() if has_method(x, "_row") else x[other]
            x[other] = x[index]
            x[index] = item

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        start = real(low)
        width = real(high) - start
        self._check_width(width)
        return sampled(size, float, lambda start, width: start + width * self._float(), start, width)

    def _check_width(self, width: Any) -> None:
        check_finite(width, "Range exceeds valid bounds")

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return sampled(size, float, self._normal, real(loc), not_negative(scale, "scale"))

    def _normal(self, mean: float, deviation: float) -> float:
        return mean + deviation * self._gauss()

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        return sampled(size, float, lambda a, b: c_exp(self._normal(a, b)), real(mean), not_negative(sigma, "sigma"))

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        return sampled(size, float, lambda scale: scale * self._exponential(), not_negative(scale, "scale"))

    def weibull(self, a: Any, size: Any = None) -> Any:
        return sampled(size, float, lambda a: c_pow(self._exponential(), 1.0 / a) if a else 0.0, not_negative(a, "a"))

    def laplace(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        return sampled(size, float, self._laplace, real(loc), not_negative(scale, "scale"))

    def _laplace(self, mean: float, scale: float) -> float:
        while (u := self._float()) == 0.0:
            pass
        return mean - scale * c_log(2.0 - u - u) if u >= 0.5 else mean + scale * c_log(u + u)

    def triangular(self, left: Any, mode: Any, right: Any, size: Any = None) -> Any:
        low, peak, high = real(left), real(mode), real(right)
        if is_ever(low > peak):
            fail(ValueError, "left > mode")
        if is_ever(peak > high):
            fail(ValueError, "mode > right")
        if is_ever(low == high):
            fail(ValueError, "left == right")
        return sampled(size, float, self._triangular, low, peak, high)

    def _triangular(self, low: float, peak: float, high: float) -> float:
        u, width = self._float(), high - low
        if u <= (peak - low) / width:
            return low + float_sqrt(u * ((peak - low) * width))
        return high - float_sqrt((1.0 - u) * ((high - peak) * width))

    def standard_gamma(self, shape: Any, size: Any = None) -> Any:
        return sampled(size, float, self._gamma, not_negative(shape, "shape"))

    def gamma(self, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
        shapes, scales = not_negative(shape, "shape"), not_negative(scale, "scale")
        return sampled(size, float, lambda shape, scale: scale * self._gamma(shape), shapes, scales)

    def _gamma(self, shape: float) -> float:
        """Marsaglia and Tsang's method."""
        if shape != shape or shape == 0.0:
            return shape
        if shape <= 1.0:
            return self._exponential() if shape == 1.0 else self._small_gamma(shape)
        reduced = shape - 1.0 / 3.0
        while True:
            x = self._gauss()
            root = 1.0 + 1.0 / float_sqrt(9.0 * reduced) * x
            if root > 0.0:
                cube, u = root * root * root, self._float()
                if u < 1.0 - 0.0331 * (x * x) * (x * x) or c_log(u) < 0.5 * x * x + reduced * (1 - cube + c_log(cube)):
                    return reduced * cube

    def _small_gamma(self, shape: float) -> float:
        while True:
            u, limit = self._float(), self._exponential()
            if u > 1.0 - shape:
                excess = -c_log((1.0 - u) / shape)
                u, limit = 1.0 - shape + shape * excess, limit + excess
            if (x := c_pow(u, 1.0 / shape)) <= limit:
                return x

    def chisquare(self, df: Any, size: Any = None) -> Any:
        return sampled(size, float, lambda df: 2.0 * self._gamma(df / 2.0), positive(df, "df"))

    def standard_t(self, df: Any, size: Any = None) -> Any:
        return sampled(size, float, self._student, positive(df, "df"))

    def _student(self, freedom: float) -> float:
        return float_div(float_sqrt(freedom / 2.0) * self._gauss(), float_sqrt(self._gamma(freedom / 2.0)))

    def beta(self, a: Any, b: Any, size: Any = None) -> Any:
        return sampled(size, float, self._beta, positive(a, "a"), positive(b, "b"))

    def _beta(self, a: float, b: float) -> float:
        while a <= 1.0 and b <= 1.0:
            # Jöhnk's method.
            u, v = self._float(), self._float()
            x, y = c_pow(u, 1.0 / a), c_pow(v, 1.0 / b)
            if x + y <= 1.0 and u + v > 0.0:
                return x / (x + y) if x and y else 1.0 / (1.0 + c_exp(c_log(v) / b - c_log(u) / a))
        first = self._gamma(a)
        return float_div(first, first + self._gamma(b))

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        rates = real(lam)
        if is_ever((rates < 0.0) | (rates != rates)):
            fail(ValueError, "lam < 0 or lam is NaN" if isinstance(rates, float) else "lam < 0 or lam contains NaNs")
        return sampled(size, int, lambda rate: _counts.poisson(self, rate), rates)
