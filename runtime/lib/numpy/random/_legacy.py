"""numpy's legacy generator."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import Const, float_sqrt, has_method, unsupported
from _xc.numbers.libm import c_log
from _xc.numbers.twister import WORDS, new_state, next_float, next_word, seed_state, set_word
from machine._entropy import seed_bytes

from numpy._conversion import asarray
from numpy._creation import arange
from numpy._dtype import scalar_type
from numpy.random._choosing import chosen, population_size
from numpy.random._distributions import Distributions
from numpy.random._sampling import sampled


class RandomState(Distributions):
    def __init__(self, seed: Any = None) -> None:
        self._state = new_state()
        self._spare = None
        self.seed(seed)

    def seed(self, seed: Any = None) -> None:
        self._spare = None
        if seed is None:
            seed_state(self._state, seed_bytes(32), 8)
            return
        if not has_method(seed, "__index__"):
            unsupported("numpy.random takes one integer as its seed", "give one, or use `default_rng`")
        word = to_index(seed)
        if not 0 <= word <= 0xFFFF_FFFF:
            fail(ValueError, "Seed must be between 0 and 2**32 - 1")
        for index in range(WORDS):
            set_word(self._state, index, word)
            word = (1812433253 * (word ^ word >> 30) + index + 1) & 0xFFFF_FFFF
        set_word(self._state, WORDS, WORDS)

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

    def _exponential(self) -> float:
        return -c_log(1.0 - self._float())

    def _word(self) -> int:
        return next_word(self._state)

    def _bits(self) -> int:
        return (self._word() & 0x7FFF_FFFF) << 32 | self._word()

    def random(self, size: Any = None) -> Any:
        return sampled(size, float, self._float)

    random_sample = random

    def rand(self, *shape: Any) -> Any:
        return self.random(shape if len(shape) else None)

    def standard_normal(self, size: Any = None) -> Any:
        return sampled(size, float, self._gauss)

    def randn(self, *shape: Any) -> Any:
        return self.standard_normal(shape if len(shape) else None)

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Const = int) -> Any:
        if scalar_type(dtype)._size < 4 or (size is None and dtype is not int):
            unsupported("randint() does not support this dtype", "convert the result")
        first, end = (0, int(low)) if high is None else (int(low), int(high))
        if first >= end:
            fail(ValueError, "high <= 0" if high is None else "low >= high")
        return sampled(size, dtype, lambda: first + self._up_to(end - first - 1))

    def standard_exponential(self, size: Any = None) -> Any:
        return sampled(size, float, self._exponential)

    def choice(self, a: Any, size: Any = None, replace: Any = True, p: Any = None) -> Any:
        return chosen(self, a, population_size(a, 0), size, replace, p, 0, True)

    def _repeating(self, count: int) -> int:
        return self._up_to(count - 1)

    def _distinct(self, count: int, wanted: int, shuffle: Any) -> Any:
        return self.permutation(count)[:wanted]

    def _refuse_choice(self, fault: Const) -> NoReturn:
        if fault == "empty integer":
            fail(ValueError, "a must be greater than 0 unless no samples are taken")
        if fault == "empty":
            fail(ValueError, "'a' cannot be empty unless no samples are taken")
        if fault == "too many":
            fail(ValueError, "Cannot take a larger sample than population when 'replace=False'")
        if fault == "sizes":
            fail(ValueError, "'a' and 'p' must have same size")
        fail(
            ValueError, "probabilities are not non-negative" if fault == "negative" else "probabilities do not sum to 1"
        )

    def shuffle(self, x: Any) -> None:
        self._shuffle(x)

    def permutation(self, x: Any) -> Any:
        out = arange(x) if has_method(x, "__index__") else asarray(x).copy()
        self.shuffle(out)
        return out
