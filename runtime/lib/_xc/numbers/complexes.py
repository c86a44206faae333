"""`complex`."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    Const,
    float_abs,
    float_div,
    float_floor,
    float_to_int,
    has_method,
    inline,
    lang,
    make,
    mistake,
    value,
    wrapping_add,
    wrapping_mul,
)
from _xc.numbers.floats import converted, float_hash, is_finite, is_infinite, is_zero, not_a_number, to_float
from _xc.numbers.libm import c_atan2, c_cos, c_exp, c_hypot, c_log, c_pow, c_sin
from _xc.numerals.conversions import complex_repr, format_complex, parse_complex


@lang("Complex")
@value
class complex:
    real: float
    imag: float

    # Its levels in `numbers`.
    _is_number = True
    _is_complex_number = True

    @inline
    def __new__(cls, real: Any = 0.0, imag: Any = ABSENT) -> Any:
        if isinstance(real, str):
            if imag is not ABSENT:
                mistake(TypeError, "complex() can't take second arg if first is a string")
            parsed = parse_complex(real)
            return make(cls, parsed.real, parsed.imag)
        if isinstance(imag, str):
            mistake(TypeError, "complex() second arg can't be a string")
        if not (has_method(real, "__complex__") or is_real(real)):
            mistake(TypeError, "complex() first argument must be a string or a number, not '{}'", real)
        first = to_complex(real)
        if imag is ABSENT:
            return make(cls, first.real, first.imag)
        # A real part adds nothing to the other, which keeps the sign of a zero.
        if isinstance(imag, complex):
            x, y = first.real - imag.imag, imag.real
        elif is_real(imag):
            x, y = first.real, to_float(imag)
        else:
            mistake(TypeError, "complex() second argument must be a number, not '{}'", imag)
        return make(cls, x, y + first.imag if has_method(real, "__complex__") else y)

    @inline
    def __complex__(self) -> "complex":
        return pair(self.real, self.imag)

    __pos__ = __complex__

    @inline
    def __neg__(self) -> "complex":
        return pair(-self.real, -self.imag)

    @inline
    def conjugate(self) -> "complex":
        return pair(self.real, -self.imag)

    def __abs__(self) -> float:
        length = c_hypot(self.real, self.imag)
        if not is_finite(length) and is_finite(self.real) and is_finite(self.imag):
            fail(OverflowError, "absolute value too large")
        return length

    def __bool__(self) -> bool:
        return not (is_zero(self.real) and is_zero(self.imag))

    def __hash__(self) -> int:
        code = wrapping_add(float_hash(self.real), wrapping_mul(float_hash(self.imag), 1000003))
        return -2 if code == -1 else code

    def __repr__(self) -> str:
        return complex_repr(self)

    def __format__(self, spec: Const) -> str:
        return format_complex(self, spec)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, complex):
            return self.real == other.real and self.imag == other.imag
        if has_method(other, "_real"):
            return is_zero(self.imag) and self.real == other._comparand(self.real)
        return NotImplemented

    @inline
    def __add__(self, other: Any) -> Any:
        z = operand(other)
        return z if z is NotImplemented else pair(self.real + z.real, self.imag + z.imag)

    @inline
    def __sub__(self, other: Any) -> Any:
        z = operand(other)
        return z if z is NotImplemented else pair(self.real - z.real, self.imag - z.imag)

    @inline
    def __rsub__(self, other: Any) -> Any:
        z = operand(other)
        return z if z is NotImplemented else pair(z.real - self.real, z.imag - self.imag)

    @inline
    def __mul__(self, other: Any) -> Any:
        z = operand(other)
        return z if z is NotImplemented else product(self, z)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        z = operand(other)
        return z if z is NotImplemented else quotient(self, z)

    def __rtruediv__(self, other: Any) -> Any:
        z = operand(other)
        return z if z is NotImplemented else quotient(z, self)

    def __pow__(self, other: Any, modulus: Any = None) -> Any:
        z = operand(other)
        if z is not NotImplemented and modulus is not None:
            mistake(ValueError, "complex modulo")
        return z if z is NotImplemented else power(self, z)

    def __rpow__(self, other: Any) -> Any:
        z = operand(other)
        return z if z is NotImplemented else power(z, self)


@inline
def pair(real: float, imag: float) -> complex:
    return make(complex, real, imag)


@inline
def is_real(number: Any) -> bool:
    return has_method(number, "__float__") or has_method(number, "__index__")


@inline
def to_complex(number: Any) -> complex:
    """The argument of a function that takes any number."""
    if not has_method(number, "__complex__"):
        return pair(converted(number), 0.0)
    result = number.__complex__()
    if isinstance(result, complex):
        return result
    mistake(TypeError, "__complex__ returned non-complex (type {})", result)


@inline
def operand(other: Any) -> Any:
    if isinstance(other, complex):
        return other
    return pair(other._real(), 0.0) if has_method(other, "_real") else NotImplemented


def product(a: complex, b: complex) -> complex:
    return pair(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)


def quotient(a: complex, b: complex) -> complex:
    """Smith's method, which divides through by the larger part of the divisor."""
    if not b:
        fail(ZeroDivisionError, "complex division by zero")
    if float_abs(b.real) >= float_abs(b.imag):
        ratio = float_div(b.imag, b.real)
        scale = b.real + b.imag * ratio
        return pair(float_div(a.real + a.imag * ratio, scale), float_div(a.imag - a.real * ratio, scale))
    if float_abs(b.imag) >= float_abs(b.real):
        ratio = float_div(b.real, b.imag)
        scale = b.real * ratio + b.imag
        return pair(float_div(a.real * ratio + a.imag, scale), float_div(a.imag * ratio - a.real, scale))
    return pair(not_a_number(), not_a_number())


def power(base: complex, exponent: complex) -> complex:
    if is_zero(exponent.imag) and exponent.real == float_floor(exponent.real) and float_abs(exponent.real) <= 100.0:
        result = whole_power(base, float_to_int(exponent.real))
    else:
        result = polar_power(base, exponent)
    if is_infinite(result.real) or is_infinite(result.imag):
        fail(OverflowError, "complex exponentiation")
    return result


def whole_power(base: complex, exponent: int) -> complex:
    result, remaining = pair(1.0, 0.0), abs(exponent)
    while remaining:
        if remaining & 1:
            result = product(result, base)
        base = product(base, base)
        remaining >>= 1
    if exponent > 0:
        return result
    if not result:
        fail(ZeroDivisionError, "0.0 to a negative or complex power")
    return quotient(pair(1.0, 0.0), result)


def polar_power(base: complex, exponent: complex) -> complex:
    if not base:
        if exponent.imag != 0.0 or exponent.real < 0.0:
            fail(ZeroDivisionError, "0.0 to a negative or complex power")
        return pair(0.0, 0.0)
    radius, angle = c_hypot(base.real, base.imag), c_atan2(base.imag, base.real)
    length, phase = c_pow(radius, exponent.real), angle * exponent.real
    if exponent.imag != 0.0:
        length = float_div(length, c_exp(angle * exponent.imag))
        phase += exponent.imag * c_log(radius)
    if is_infinite(phase):
        # In CPython, the domain error of this cosine passes for that of a zero base.
        fail(ZeroDivisionError, "0.0 to a negative or complex power")
    return pair(length * c_cos(phase), length * c_sin(phase))
