"""The elementary functions. Without a `_single`, a `float32` goes through double precision and is rounded once."""

from typing import Any

from _xc.intrinsics import float_abs, float_copysign, float_sqrt, inline
from _xc.numbers import libm
from _xc.numbers.complexes import pair
from _xc.numbers.floats import is_finite, is_infinite, is_nan, is_negative

from numpy._complex import complex_exp, complex_log, complex_sqrt
from numpy._scalars import bool_
from numpy._ufunc import Binary, Inexact, Unary

PI = 3.141592653589793


class Elementary(Inexact, Unary):
    _single = None

    @classmethod
    @inline
    def _float(cls, scalar: Any, a: float) -> Any:
        return scalar._of(cls._single(a) if scalar._size == 4 and cls._single is not None else cls._function(a))


class Elementary2(Inexact, Binary):
    @classmethod
    @inline
    def _float(cls, scalar: Any, a: float, b: float) -> Any:
        return scalar._of(cls._function(a, b))


class sqrt(Elementary):
    _function = float_sqrt

    @staticmethod
    def _complex(scalar: Any, a: complex) -> Any:
        return scalar._of(complex_sqrt(a))


class fabs(Elementary):
    _function = float_abs


class cbrt(Elementary):
    _function = libm.c_cbrt


class exp(Elementary):
    _function = libm.c_exp

    @staticmethod
    def _complex(scalar: Any, a: complex) -> Any:
        return scalar._of(complex_exp(a))


class exp2(Elementary):
    _function = libm.c_exp2


class expm1(Elementary):
    _function = libm.c_expm1


class log(Elementary):
    _function = libm.c_log

    @staticmethod
    def _complex(scalar: Any, a: complex) -> Any:
        return scalar._of(complex_log(a))


class log2(Elementary):
    _function = libm.c_log2


class log10(Elementary):
    _function = libm.c_log10


class log1p(Elementary):
    _function = libm.c_log1p


class sin(Elementary):
    _function = libm.c_sin
    _single = libm.c_sinf

    @staticmethod
    def _complex(scalar: Any, a: complex) -> Any:
        return scalar._of(pair(libm.c_sin(a.real) * libm.c_cosh(a.imag), libm.c_cos(a.real) * libm.c_sinh(a.imag)))


class cos(Elementary):
    _function = libm.c_cos
    _single = libm.c_cosf

    @staticmethod
    def _complex(scalar: Any, a: complex) -> Any:
        return scalar._of(pair(libm.c_cos(a.real) * libm.c_cosh(a.imag), -libm.c_sin(a.real) * libm.c_sinh(a.imag)))


class tan(Elementary):
    _function = libm.c_tan


class arcsin(Elementary):
    _function = libm.c_asin


class arccos(Elementary):
    _function = libm.c_acos


class arctan(Elementary):
    _function = libm.c_atan


class sinh(Elementary):
    _function = libm.c_sinh


class cosh(Elementary):
    _function = libm.c_cosh


class tanh(Elementary):
    _function = libm.c_tanh


class arcsinh(Elementary):
    _function = libm.c_asinh


class arccosh(Elementary):
    _function = libm.c_acosh


class arctanh(Elementary):
    _function = libm.c_atanh


class arctan2(Elementary2):
    _function = libm.c_atan2


class hypot(Elementary2):
    _function = libm.c_hypot


class copysign(Elementary2):
    _function = float_copysign


class nextafter(Inexact, Binary):
    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(libm.c_nextafterf(a, b) if scalar._size == 4 else libm.c_nextafter(a, b))


class radians(Inexact, Unary):
    @staticmethod
    @inline
    def _float(scalar: Any, a: float) -> Any:
        return scalar._of(a) * (scalar._of(PI) / 180.0)


class degrees(Inexact, Unary):
    @staticmethod
    @inline
    def _float(scalar: Any, a: float) -> Any:
        return scalar._of(a) * (180.0 / scalar._of(PI))


class heaviside(Inexact, Binary):
    @staticmethod
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(a if is_nan(a) else b if a == 0.0 else 0.0 if a < 0.0 else 1.0)


class Predicate(Unary):
    @classmethod
    @inline
    def _float(cls, scalar: Any, a: Any) -> Any:
        return bool_._of(cls._function(float(scalar._of(a))))

    _integer = _float

    @classmethod
    def _complex(cls, scalar: Any, a: complex) -> Any:
        if cls is signbit:
            cls._refuse()
        first, second = cls._function(a.real), cls._function(a.imag)
        return bool_._of(first and second if cls is isfinite else first or second)


class isnan(Predicate):
    _function = is_nan


class isinf(Predicate):
    _function = is_infinite


class isfinite(Predicate):
    _function = is_finite


class signbit(Predicate):
    _function = is_negative
