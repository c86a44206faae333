"""The arithmetic functions. Integers wrap, and nothing raises where numpy only warns."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import (
    float_abs,
    float_div,
    float_floor,
    float_sqrt,
    inline,
    int_floordiv,
    int_mod,
    mistake,
    single_add,
    single_div,
    single_mul,
    single_sub,
    unsigned_div,
    unsigned_rem,
    unsigned_shr,
    unsupported,
    wrapping_add,
    wrapping_mul,
    wrapping_sub,
)
from _xc.numbers import floats
from _xc.numbers.floats import is_nan, is_negative, is_zero, not_a_number
from _xc.numbers.integers import magnitude
from _xc.numbers.libm import c_fmod, c_hypot, c_pow

from numpy._complex import complex_power, complex_quotient
from numpy._scalars import bool_, float32, float64, int8
from numpy._ufunc import Binary, Unary


class NoBooleans:
    @classmethod
    @inline
    def _loop(cls, common: Any) -> Any:
        return int8 if common is bool_ else common


class add(Binary):
    _identity = 0

    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        return scalar._of(wrapping_add(a, b))

    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(single_add(a, b) if scalar is float32 else a + b)

    _complex = _float


class subtract(Binary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        if scalar is bool_:
            mistake(
                TypeError,
                "numpy boolean subtract, the `-` operator, is not supported, use the bitwise_xor, the `^` operator, "
                "or the logical_xor function instead.",
            )
        return scalar._of(wrapping_sub(a, b))

    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(single_sub(a, b) if scalar is float32 else a - b)

    _complex = _float


class multiply(Binary):
    _identity = 1

    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        return scalar._of(wrapping_mul(a, b))

    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(single_mul(a, b) if scalar is float32 else a * b)

    _complex = _float


class divide(Binary):
    @staticmethod
    @inline
    def _loop(common: Any) -> Any:
        return common if common._kind in "fc" else float64

    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(single_div(a, b) if scalar is float32 else float_div(a, b))

    @staticmethod
    def _complex(scalar: Any, a: complex, b: complex) -> Any:
        return scalar._of(complex_quotient(a, b))


class floor_divide(NoBooleans, Binary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        if b == 0:
            return scalar._of(0)
        if scalar._kind == "u":
            return scalar._of(unsigned_div(a, b))
        return scalar._of(wrapping_sub(0, a) if b == -1 else int_floordiv(a, b))

    @staticmethod
    def _float(scalar: Any, a: float, b: float) -> Any:
        if is_zero(b):
            return scalar._of(float_div(a, b))
        if scalar is float64:
            return scalar._of(floats.floor_divide(a, b))
        rest = c_fmod(a, b)
        ratio = scalar._of(a - rest) / b
        if not is_zero(rest) and is_negative(rest) != is_negative(b):
            ratio -= 1.0
        if not ratio:
            return scalar._of(floats.floor_divide(a, b))
        whole = scalar._of(float_floor(ratio._value_))
        return whole + 1.0 if ratio - whole > 0.5 else whole


class remainder(NoBooleans, Binary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        if b == 0:
            return scalar._of(0)
        if scalar._kind == "u":
            return scalar._of(unsigned_rem(a, b))
        return scalar._of(0 if b == -1 else int_mod(a, b))

    @staticmethod
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(not_a_number() if is_zero(b) else floats.modulo(a, b))


class fmod(NoBooleans, Binary):
    @staticmethod
    def _integer(scalar: Any, a: int, b: int) -> Any:
        rest = remainder._integer(scalar, a, b)
        return scalar._of(rest._value_ - b) if scalar._kind == "i" and rest and (a < 0) != (b < 0) else rest

    @staticmethod
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(c_fmod(a, b))


class power(NoBooleans, Binary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        if b == 2:
            return scalar._of(wrapping_mul(a, a))
        if scalar._kind == "i" and b < 0:
            fail(ValueError, "Integers to negative integer powers are not allowed.")
        return scalar._of(wrapping_power(a, b))

    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        """numpy has these short cuts, though not for the operator between two scalars."""
        if b == 2.0:
            return multiply._float(scalar, a, a)
        if b == 0.5 and not is_negative(a):
            return scalar._of(float_sqrt(a))
        return divide._float(scalar, 1.0, a) if b == -1.0 else scalar._of(c_pow(a, b))

    @staticmethod
    def _complex(scalar: Any, a: complex, b: complex) -> Any:
        return scalar._of(complex_power(a, b))


class scalar_power(power):
    """`**` between two scalars, which for a `float64` is Python's."""

    @staticmethod
    @inline
    def _float(scalar: Any, a: float, b: float) -> Any:
        return scalar._of(c_pow(a, b)) if scalar._size == 8 else power._float(scalar, a, b)


def wrapping_power(base: int, exponent: int) -> int:
    result = 1
    while exponent:
        if exponent & 1:
            result = wrapping_mul(result, base)
        base = wrapping_mul(base, base)
        exponent = unsigned_shr(exponent, 1)
    return result


class gcd(Binary):
    @staticmethod
    def _integer(scalar: Any, a: int, b: int) -> Any:
        if scalar._kind == "i":
            a, b = magnitude(a), magnitude(b)
        while b:
            a, b = b, unsigned_rem(a, b)
        return scalar._of(a)


class negative(Unary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int) -> Any:
        if scalar is bool_:
            mistake(
                TypeError,
                "The numpy boolean negative, the `-` operator, is not supported, use the `~` operator or the "
                "logical_not function instead.",
            )
        return scalar._of(wrapping_sub(0, a))

    @staticmethod
    @inline
    def _float(scalar: Any, a: float) -> Any:
        return scalar._of(-a)

    _complex = _float


class positive(Unary):
    @classmethod
    @inline
    def _integer(cls, scalar: Any, a: Any) -> Any:
        if scalar is bool_:
            cls._refuse()
        return scalar._of(a)

    _float = _integer
    _complex = _integer


class absolute(Unary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int) -> Any:
        return scalar._of(magnitude(a) if scalar._kind == "i" else a)

    @staticmethod
    @inline
    def _float(scalar: Any, a: float) -> Any:
        return scalar._of(float_abs(a))

    @staticmethod
    def _complex(scalar: Any, a: complex) -> Any:
        return float64._of(c_hypot(a.real, a.imag))


class sign(Unary):
    @classmethod
    @inline
    def _integer(cls, scalar: Any, a: int) -> Any:
        if scalar is bool_:
            cls._refuse()
        return scalar._of(-1 if scalar._kind == "i" and a < 0 else 1 if a else 0)

    @staticmethod
    @inline
    def _float(scalar: Any, a: float) -> Any:
        return scalar._of(a if is_nan(a) else 0.0 if is_zero(a) else -1.0 if is_negative(a) else 1.0)


class square(NoBooleans, Unary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: Any) -> Any:
        return scalar._of(a) * scalar._of(a)

    _float = _integer
    _complex = _integer


class reciprocal(Unary):
    @staticmethod
    def _integer(scalar: Any, a: int) -> Any:
        unsupported("np.reciprocal() of integers is not supported", "write 1 / x")

    @staticmethod
    @inline
    def _float(scalar: Any, a: Any) -> Any:
        return 1.0 / scalar._of(a)

    _complex = _float


class conjugate(NoBooleans, Unary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: Any) -> Any:
        return scalar._of(a).conjugate()

    _float = _integer
    _complex = _integer
