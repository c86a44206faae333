"""Rounding to whole numbers and to decimals."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.intrinsics import float_ceil, float_floor, float_round_even, float_trunc, inline, lang
from _xc.numbers.complexes import pair

from numpy._conversion import NUMBERS, asarray
from numpy._dtype import scalar_type, weak_type
from numpy._errors import Watch, needs_watch
from numpy._loops import apply, each
from numpy._scalars import float64
from numpy._ufunc import Inexact, Unary


class Rounding(Unary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int) -> Any:
        return scalar._of(a)


class floor(Rounding):
    @staticmethod
    @inline
    def _float(scalar: Any, a: float) -> Any:
        return scalar._of(float_floor(a))


class ceil(Rounding):
    @staticmethod
    @inline
    def _float(scalar: Any, a: float) -> Any:
        return scalar._of(float_ceil(a))


class trunc(Rounding):
    @staticmethod
    @inline
    def _float(scalar: Any, a: float) -> Any:
        return scalar._of(float_trunc(a))


@lang("NumpyRint")
class rint(Inexact, Unary):
    @staticmethod
    @inline
    def _float(scalar: Any, a: float) -> Any:
        return scalar._of(float_round_even(a))


@inline
def around(a: Any, decimals: Any = 0, out: Any = None) -> Any:
    if needs_watch():
        with Watch("multiply"):
            return around(a, decimals, out)
    if out is not None:
        return apply(Round, (asarray(a), to_index(decimals)), out)
    if isinstance(a, NUMBERS):
        return round_scalar(scalar_type(weak_type(a))._convert(a), to_index(decimals))
    return each(round_scalar, asarray(a), to_index(decimals))


@inline
def round_scalar(x: Any, decimals: int) -> Any:
    """numpy scales, rounds and scales back, which is faster than Python's `round` and not always as right."""
    if x._kind == "c":
        return x._of(pair(round_scalar(x.real, decimals)._value_, round_scalar(x.imag, decimals)._value_))
    if x._kind == "b":
        return rint._apply(x)
    if x._kind != "f":
        return x if decimals >= 0 else x._cast(round_scalar(float64._cast(x), decimals))
    if decimals == 0:
        return rint._apply(x)
    scale = power_of_ten(abs(decimals))
    return rint._apply(x * scale) / scale if decimals > 0 else rint._apply(x / scale) * scale


class Round:
    _apply = round_scalar


def power_of_ten(exponent: int) -> float:
    result = 1.0
    for _ in range(min(exponent, 309)):
        result *= 10.0
    return result
