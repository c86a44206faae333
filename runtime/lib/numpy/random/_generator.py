"""`Generator`."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    float_sqrt,
    has_method,
    has_single_floats,
    mistake,
    unsigned_shr,
    unsupported,
    wrapping_add,
    wrapping_sub,
)

from numpy._array import ndarray, new_array
from numpy._axes import to_shape
from numpy._conversion import asarray
from numpy._creation import arange
from numpy._dtype import scalar_type
from numpy._scalars import bool_, float32, float64, int64, uint32
from numpy._shaping import moveaxis
from numpy.random import _counts, _ziggurat
from numpy.random._choosing import chosen, population_size
from numpy.random._distributions import Distributions
from numpy.random._integers import Pieces, narrow_up_to, up_to
from numpy.random._pcg import PCG64
from numpy.random._sampling import check_finite, filled_by, is_ever, not_negative, real, sampled, whole


def default_rng(seed: Any = None) -> Any:
    if isinstance(seed, Generator):
        return seed
    return Generator(seed if isinstance(seed, PCG64) else PCG64(seed))


class Generator(Distributions):
    def __init__(self, bit_generator: Any) -> None:
        self.bit_generator = bit_generator

    def __str__(self) -> str:
        return "Generator(PCG64)"

    def spawn(self, n_children: Any) -> Any:
        return [Generator(child) for child in self.bit_generator.spawn(n_children)]

    def _bits(self) -> int:
        return self.bit_generator._bits()

    def _word(self) -> int:
        return self.bit_generator._word()

    def _float(self) -> float:
        if has_single_floats():
            return unsigned_shr(self._bits(), 40) / 0x100_0000
        return unsigned_shr(self._bits(), 11) * 2.0**-53

    def _gauss(self) -> float:
        return _ziggurat.normal(self)

    def _exponential(self) -> float:
        return _ziggurat.exponential(self)

    def _check_width(self, width: Any) -> None:
        check_finite(width, ("high - low range" if isinstance(width, float) else "Range") + " exceeds valid bounds")
        not_negative(width, "high - low")

    def random(self, size: Any = None, dtype: Const = float64, out: Any = None) -> Any:
        if scalar_type(dtype) is float32:
            return drawn(size, float32, out, lambda: (self._word() >> 8) * 2.0**-24)
        return drawn(size, double(dtype), out, self._float)

    def standard_normal(self, size: Any = None, dtype: Const = float64, out: Any = None) -> Any:
        return drawn(size, double(dtype), out, self._gauss)

    def standard_exponential(self, size: Any = None, dtype: Const = float64, *, out: Any = None) -> Any:
        return drawn(size, double(dtype), out, self._exponential)

    def rayleigh(self, scale: Any = 1.0, size: Any = None) -> Any:
        return sampled(
            size, float, lambda mode: mode * float_sqrt(2 * self._exponential()), not_negative(scale, "scale")
        )

    def integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Const = int64, endpoint: Any = False
    ) -> Any:
        scalar = scalar_type(dtype)
        if scalar._kind not in "biu":
            mistake(TypeError, "Unsupported dtype dtype('{!c}') for integers", scalar)
        first, end = (0, whole(low)) if high is None else (whole(low), whole(high))
        if size is None or 0 not in to_shape(size):
            check_bounds(scalar, first, end, endpoint)
        draw, excess = self._bounded(scalar), 0 if endpoint else 1
        result = sampled(size, scalar, lambda a, b: wrapping_add(a, draw(wrapping_sub(b - excess, a))), first, end)
        if isinstance(result, ndarray) or dtype is int:
            return result
        return result != 0 if dtype is bool else scalar._of(result)

    def _bounded(self, scalar: Any) -> Any:
        if scalar._size >= 4:
            return lambda most: up_to(self, most)
        width = 1 if scalar is bool_ else scalar._size * 8
        pieces = Pieces(self, width)
        return lambda most: narrow_up_to(pieces.draw, width, most)

    def bytes(self, length: Any) -> Any:
        count = to_index(length)
        return sampled(max((count + 3) // 4, 1), uint32, self._word).tobytes()[:count]

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        trials, chances = whole(n), real(p)
        if is_ever((chances < 0.0) | (chances > 1.0) | (chances != chances)):
            fail(ValueError, "p < 0, p > 1 or p " + ("is NaN" if isinstance(chances, float) else "contains NaNs"))
        if is_ever(trials < 0):
            fail(ValueError, "n < 0")
        return sampled(size, int, lambda n, p: _counts.binomial(self, n, p), trials, chances)

    def geometric(self, p: Any, size: Any = None) -> Any:
        chances = real(p)
        if is_ever((chances <= 0.0) | (chances > 1.0) | (chances != chances)):
            fail(ValueError, "p <= 0, p > 1 or p contains NaNs")
        return sampled(size, int, lambda p: _counts.geometric(self, p), chances)

    def choice(
        self, a: Any, size: Any = None, replace: Any = True, p: Any = None, axis: Any = 0, shuffle: Any = True
    ) -> Any:
        return chosen(self, a, population_size(a, axis), size, replace, p, axis, shuffle)

    def _repeating(self, count: int) -> int:
        return up_to(self, count - 1)

    def _distinct(self, count: int, wanted: int, shuffle: Any) -> Any:
        if count > 10000 and wanted > count // (50 if shuffle else 20):
            everyone = arange(count)
            self._shuffle_end(everyone, max(count - wanted, 1))
            return everyone[count - wanted :].copy()
        # Floyd's method.
        picks, taken = new_array(int64, (wanted,)), set()
        for index, most in enumerate(range(count - wanted, count)):
            pick = up_to(self, most)
            picks[index] = pick = most if pick in taken else pick
            taken.add(pick)
        if shuffle:
            self._shuffle_end(picks, 1)
        return picks

    def _shuffle_end(self, numbers: Any, first: int) -> None:
        for index in range(len(numbers) - 1, first - 1, -1):
            other = up_to(self, index)
            numbers[index], numbers[other] = numbers[other], numbers[index]

    def _refuse_choice(self, fault: Const) -> NoReturn:
        if fault == "empty integer":
            fail(ValueError, "a must be a positive integer unless no samples are taken")
        if fault == "empty":
            fail(ValueError, "a cannot be empty unless no samples are taken")
        if fault == "too many":
            fail(ValueError, "Cannot take a larger sample than population when replace is False")
        if fault == "sizes":
            fail(ValueError, "a and p must have same size")
        if fault == "negative":
            fail(ValueError, "Probabilities are not non-negative")
        fail(ValueError, "Probabilities do not sum to 1. See Notes section of docstring for more information.")

    def shuffle(self, x: Any, axis: Any = 0) -> None:
        if not isinstance(x, ndarray) and axis != 0:
            fail(NotImplementedError, "Axis argument is only supported on ndarray objects")
        self._shuffle(moveaxis(x, axis, 0) if isinstance(x, ndarray) else x)

    def permutation(self, x: Any, axis: Any = 0) -> Any:
        out = arange(x) if has_method(x, "__index__") else asarray(x).copy()
        self.shuffle(out, axis)
        return out


def double(dtype: Const) -> Any:
    if scalar_type(dtype) is not float64:
        unsupported("this distribution is supported only for float64", "convert the result with astype()")
    return float64


def drawn(size: Any, scalar: Any, out: Any, draw: Any) -> Any:
    if out is None:
        return sampled(size, scalar, draw)
    if out._type is not scalar:
        mistake(TypeError, "Supplied output array has the wrong type. Expected {!c}, got {!c}", scalar, out._type)
    if not out._writeable or not (out._is_contiguous() or out.T._is_contiguous()):
        fail(ValueError, "Supplied output array must be contiguous, writable, aligned, and in machine byte-order.")
    if size is not None and to_shape(size) != out.shape:
        fail(ValueError, "size must match out.shape when used together")
    filled_by(out if out._is_contiguous() else out.T, draw, ())
    return out


def check_bounds(scalar: Any, first: Any, end: Any, endpoint: Any) -> None:
    bits = 1 if scalar is bool_ else scalar._size * 8 - (scalar._kind == "i")
    if (scalar._size < 8 or scalar._kind == "u") and is_ever(first < (-1 << bits if scalar._kind == "i" else 0)):
        fail(ValueError, "low is out of bounds for " + scalar._name)
    if scalar._size < 8 and is_ever(end > (1 << bits) - (1 if endpoint else 0)):
        fail(ValueError, "high is out of bounds for " + scalar._name)
    if is_ever(first > end if endpoint else first >= end):
        if not is_ever(first != 0):
            fail(ValueError, "high < 0" if endpoint else "high <= 0")
        fail(ValueError, "low > high" if endpoint else "low >= high")
