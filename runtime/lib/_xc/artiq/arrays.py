"""The operators that ARTIQ applies to each element of an array as it does to a number, and numpy does not."""

from typing import Any

from numpy import _arithmetic
from numpy._scalars import int32

from _xc.artiq.integers import saturated
from _xc.artiq.numbers import float_power, float_quotient, float_remainder, power_of, quotient_of
from _xc.intrinsics import inline


class floor_divide(_arithmetic.floor_divide):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        if scalar._kind == "u" or b == 0:
            return _arithmetic.floor_divide._integer(scalar, a, b)
        return scalar._of(quotient_of(a, b))

    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(float_quotient(a, b))


class remainder(_arithmetic.remainder):
    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(float_remainder(a, b))


class power(_arithmetic.power):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        return scalar._of(saturated(power_of(a, b)) if scalar is int32 else power_of(a, b))

    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(float_power(a, b))
