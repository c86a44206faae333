"""Comparisons, and the larger or smaller of two."""

from typing import Any

from _xc.intrinsics import inline, single_eq, single_le, single_lt, single_ne, unsigned_lt
from _xc.numbers.big import Unsigned, Wide

from numpy._dtype import promote, scalar_type, weak_type
from numpy._scalars import bool_, float32, uint64
from numpy._ufunc import Binary


class Comparison(Binary):
    """`_holds` compares two raw numbers of one type."""

    @classmethod
    @inline
    def _apply(cls, x: Any, y: Any) -> Any:
        first, second = scalar_type(weak_type(x)), scalar_type(weak_type(y))
        if first._kind not in "biu" or second._kind not in "biu":
            scalar = scalar_type(promote(weak_type(x), weak_type(y)))
            a, b = scalar._convert(x)._value_, scalar._convert(y)._value_
            return bool_._of(cls._holds_single(a, b) if scalar is float32 else cls._holds(a, b))
        # Integers compare exactly, whatever their ranges.
        if first is uint64 or second is uint64 or isinstance(x, Wide) or isinstance(y, Wide):
            return bool_._of(cls._holds(wide_order(x, y), 0))
        return bool_._of(cls._holds(int(x), int(y)))


@inline
def wide_order(x: Any, y: Any) -> int:
    """The sign of `x - y`."""
    (first_high, first_low), (second_high, second_low) = wide_parts(x), wide_parts(y)
    if first_high != second_high:
        return first_high - second_high
    return -1 if unsigned_lt(first_low, second_low) else 0 if first_low == second_low else 1


@inline
def wide_parts(x: Any) -> Any:
    if isinstance(x, Wide):
        return 0 if isinstance(x, Unsigned) else -2 if x < 0 else 1, x._low_bits()
    if isinstance(x, uint64):
        return 0, x._value_
    return int(x) >> 63, int(x)


class equal(Comparison):
    @staticmethod
    @inline
    def _holds_single(a: float, b: float) -> bool:
        return single_eq(a, b)

    @staticmethod
    @inline
    def _holds(a: Any, b: Any) -> bool:
        return a == b


class not_equal(Comparison):
    @staticmethod
    @inline
    def _holds_single(a: float, b: float) -> bool:
        return single_ne(a, b)

    @staticmethod
    @inline
    def _holds(a: Any, b: Any) -> bool:
        return a != b


class less(Comparison):
    @staticmethod
    @inline
    def _holds_single(a: float, b: float) -> bool:
        return single_lt(a, b)

    @staticmethod
    @inline
    def _holds(a: Any, b: Any) -> bool:
        return a < b if not isinstance(a, complex) else (a.real, a.imag) < (b.real, b.imag)


class less_equal(Comparison):
    @staticmethod
    @inline
    def _holds_single(a: float, b: float) -> bool:
        return single_le(a, b)

    @staticmethod
    @inline
    def _holds(a: Any, b: Any) -> bool:
        return a <= b if not isinstance(a, complex) else (a.real, a.imag) <= (b.real, b.imag)


class greater(Comparison):
    @staticmethod
    @inline
    def _holds_single(a: float, b: float) -> bool:
        return single_lt(b, a)

    @staticmethod
    @inline
    def _holds(a: Any, b: Any) -> bool:
        return a > b if not isinstance(a, complex) else (a.real, a.imag) > (b.real, b.imag)


class greater_equal(Comparison):
    @staticmethod
    @inline
    def _holds_single(a: float, b: float) -> bool:
        return single_le(b, a)

    @staticmethod
    @inline
    def _holds(a: Any, b: Any) -> bool:
        return a >= b if not isinstance(a, complex) else (a.real, a.imag) >= (b.real, b.imag)


class Extreme(Binary):
    """The first operand wins if `_beats` says so. A nan wins too, unless `_skips_nan`."""

    _skips_nan = False

    @classmethod
    @inline
    def _integer(cls, scalar: Any, a: int, b: int) -> Any:
        return scalar._of(a if cls._beats._apply(scalar._of(a), scalar._of(b)) else b)

    @classmethod
    @inline
    def _float(cls, scalar: Any, a: float, b: float) -> Any:
        x, y = scalar._of(a), scalar._of(b)
        return scalar._of(a if cls._beats._apply(x, y) or (y != y if cls._skips_nan else x != x) else b)

    @classmethod
    def _complex(cls, scalar: Any, a: complex, b: complex) -> Any:
        x, y = scalar._of(a), scalar._of(b)
        if x != x or y != y:
            return x if (y != y if cls._skips_nan else x != x) else y
        return x if cls._beats._apply(x, y) else y


class maximum(Extreme):
    _beats = greater


class minimum(Extreme):
    _beats = less


class fmax(maximum):
    _skips_nan = True


class fmin(minimum):
    _skips_nan = True
