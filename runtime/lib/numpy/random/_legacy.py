"""numpy's legacy generator, with its exact sequences."""

from typing import Any

from _xc.indexing import to_index
from _xc.intrinsics import Const, float_sqrt, has_method, unsupported
from _xc.libm import c_exp, c_lgamma, c_log
from _xc.raising import fail
from _xc.twister import WORDS, new_state, next_float, next_word, set_word

from numpy._conversion import NUMBERS, asarray
from numpy._creation import arange, zeros
from numpy._dtype import scalar_type
from numpy._shaping import broadcast_to


class RandomState:
    def __init__(self, seed: Any = None) -> None:
        self._state = new_state()
        self._spare = None
        self.seed(seed)

    def seed(self, seed: Any = None) -> None:
        if not has_method(seed, "__index__"):
            unsupported("a device has no source of entropy, and numpy.random takes one integer as its seed", "give one")
        word = to_index(seed)
        if not 0 <= word <= 0xFFFF_FFFF:
            fail(ValueError, "Seed must be between 0 and 2**32 - 1")
        for index in range(WORDS):
            set_word(self._state, index, word)
            word = (1812433253 * (word ^ word >> 30) + index + 1) & 0xFFFF_FFFF
        set_word(self._state, WORDS, WORDS)
        self._spare = None

    def _float(self) -> float:
        return next_float(self._state)

    def _gauss(self) -> float:
        """Marsaglia's polar method, which gives two at a time."""
        spare, self._spare = self._spare, None
        while spare is None:
            x, y = 2.0 * self._float() - 1.0, 2.0 * self._float() - 1.0
            radius = x * x + y * y
            if 0.0 < radius < 1.0:
                scale = float_sqrt(-2.0 * c_log(radius) / radius)
                spare, self._spare = scale * y, scale * x
        return spare

    def _up_to(self, most: int) -> int:
        mask = ~(-1 << most.bit_length())
        while most:
            bits = next_word(self._state) & 0x7FFF_FFFF if most > 0xFFFF_FFFF else 0
            bits = (bits << 32 | next_word(self._state)) & mask
            if bits <= most:
                return bits
        return 0

    def random(self, size: Any = None) -> Any:
        return _drawn(size, float, self._float)

    random_sample = random

    def rand(self, *shape: Any) -> Any:
        return self.random(shape if len(shape) else None)

    def standard_normal(self, size: Any = None) -> Any:
        return _drawn(size, float, self._gauss)

    def randn(self, *shape: Any) -> Any:
        return self.standard_normal(shape if len(shape) else None)

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        low, high = _parameter(low), _parameter(high)
        return low + (high - low) * self.random(_size_for(size, low + high))

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        loc, scale = _parameter(loc), _checked_scale(scale)
        return loc + scale * self.standard_normal(_size_for(size, loc + scale))

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        scale = _checked_scale(scale)
        return scale * _drawn(_size_for(size, scale), float, lambda: -c_log(1.0 - self._float()))

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Const = int) -> Any:
        if scalar_type(dtype)._size < 4 or (size is None and dtype is not int):
            unsupported("randint() does not support this dtype", "convert the result")
        first, end = (0, int(low)) if high is None else (int(low), int(high))
        if first >= end:
            fail(ValueError, "high <= 0" if high is None else "low >= high")
        return _drawn(size, dtype, lambda: first + self._up_to(end - first - 1))

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        rates = _parameter(lam)
        if not (asarray(rates).ravel() >= 0).all():
            fail(ValueError, "lam < 0 or lam is NaN" if isinstance(rates, float) else "lam < 0 or lam contains NaNs")
        if isinstance(rates, float):
            return _drawn(size, int, lambda: self._count(rates))
        each_rate = broadcast_to(rates, _size_for(size, rates)).flat
        return _drawn(_size_for(size, rates), int, lambda: self._count(float(next(each_rate))))

    def _count(self, rate: float) -> int:
        if rate >= 10.0:
            return self._large_count(rate)
        count, product, limit = 0, 1.0, c_exp(-rate)
        while rate > 0.0 and (product := product * self._float()) > limit:
            count += 1
        return count

    def _large_count(self, rate: float) -> int:
        """Hörmann's transformed rejection, PTRS."""
        b = 0.931 + 2.53 * float_sqrt(rate)
        a = -0.059 + 0.02483 * b
        while True:
            u, v = self._float() - 0.5, self._float()
            margin = 0.5 - abs(u)
            count = ((2.0 * a / margin + b) * u + rate + 0.43).__floor__()
            if margin >= 0.07 and v <= 0.9277 - 3.6224 / (b - 2.0):
                return count
            if count >= 0 and (margin >= 0.013 or v <= margin):
                height = c_log(v) + c_log(1.1239 + 1.1328 / (b - 3.4)) - c_log(a / (margin * margin) + b)
                if height <= count * c_log(rate) - rate - c_lgamma(count + 1.0):
                    return count

    def choice(self, a: Any, size: Any = None, replace: Any = True, p: Any = None) -> Any:
        count = to_index(a) if has_method(a, "__index__") else len(a)
        if count <= 0:
            fail(ValueError, "'a' cannot be empty unless no samples are taken")
        if not replace and (p is not None or size is None):
            fail(ValueError, "without replacement, xc's choice() needs a size and no probabilities")
        if p is not None:
            shares = asarray(p, float)
            if len(shares) != count:
                fail(ValueError, "'a' and 'p' must have same size")
            if (shares < 0).any():
                fail(ValueError, "probabilities are not non-negative")
            if not abs(shares.sum() - 1.0) <= 2.0**-26:
                fail(ValueError, "probabilities do not sum to 1")
            ends = shares.cumsum()
            picks = (ends / ends[-1]).searchsorted(self.random(size), "right")
        else:
            picks = self.randint(count, size=size) if replace or size is None else self._distinct(count, size)
        if has_method(a, "__index__"):
            return int(picks) if size is None else picks
        return asarray(a)[picks]

    def _distinct(self, count: int, size: Any) -> Any:
        out = zeros(size, int)
        if out.size > count:
            fail(ValueError, "Cannot take a larger sample than population when 'replace=False'")
        return self.permutation(count)[: out.size].reshape(size)

    def shuffle(self, x: Any) -> None:
        for index in range(len(x) - 1, 0, -1):
            other = self._up_to(index)
            item = x[other].copy() if has_method(x, "_row") else x[other]
            x[other] = x[index]
            x[index] = item

    def permutation(self, x: Any) -> Any:
        out = arange(x) if has_method(x, "__index__") else asarray(x).copy()
        self.shuffle(out)
        return out


def _parameter(number: Any) -> Any:
    return float(number) if isinstance(number, NUMBERS) else asarray(number, float)


def _checked_scale(scale: Any) -> Any:
    if (asarray(scale).ravel() < 0).any():
        fail(ValueError, "scale < 0")
    return _parameter(scale)


def _size_for(size: Any, parameter: Any) -> Any:
    return parameter.shape if size is None and not isinstance(parameter, float) else size


def _drawn(size: Any, dtype: Const, draw: Any) -> Any:
    if size is None:
        return draw()
    out = zeros(size, dtype)
    items = out.ravel()
    for index in range(len(items)):
        items[index] = draw()
    return out


def default_rng(seed: Any = None) -> Any:
    unsupported("numpy's Generator is not supported", "use np.random.RandomState(seed), whose sequences are numpy's")


_shared = RandomState(0)
seed = _shared.seed
random = _shared.random
random_sample = _shared.random
rand = _shared.rand
randn = _shared.randn
standard_normal = _shared.standard_normal
uniform = _shared.uniform
normal = _shared.normal
exponential = _shared.exponential
randint = _shared.randint
poisson = _shared.poisson
choice = _shared.choice
shuffle = _shared.shuffle
permutation = _shared.permutation
