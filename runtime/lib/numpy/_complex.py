"""Complex functions that give infinities and nans where Python's would raise."""

from _xc.intrinsics import float_copysign, float_div, float_floor, float_sqrt, float_to_int
from _xc.numbers.complexes import pair
from _xc.numbers.floats import INFINITY, is_infinite, is_zero, not_a_number
from _xc.numbers.libm import c_atan2, c_cos, c_exp, c_hypot, c_log, c_sin


def complex_quotient(a: complex, b: complex) -> complex:
    """Smith's method. numpy multiplies by a reciprocal where Python divides, which rounds differently."""
    if not b:
        return pair(float_div(a.real, 0.0), float_div(a.imag, 0.0))
    if abs(b.real) >= abs(b.imag):
        ratio = float_div(b.imag, b.real)
        scale = float_div(1.0, b.real + b.imag * ratio)
        return pair((a.real + a.imag * ratio) * scale, (a.imag - a.real * ratio) * scale)
    ratio = float_div(b.real, b.imag)
    scale = float_div(1.0, b.imag + b.real * ratio)
    return pair((a.real * ratio + a.imag) * scale, (a.imag * ratio - a.real) * scale)


def complex_power(base: complex, exponent: complex) -> complex:
    if not exponent:
        return pair(1.0, 0.0)
    if not base:
        return pair(0.0, 0.0) if exponent.real > 0.0 else pair(not_a_number(), not_a_number())
    if not is_zero(exponent.imag) or exponent.real != float_floor(exponent.real) or abs(exponent.real) >= 100.0:
        return complex_exp(exponent * complex_log(base))
    remaining = abs(float_to_int(exponent.real))
    while remaining & 1 == 0:
        base, remaining = base * base, remaining >> 1
    result = base
    while remaining > 1:
        base, remaining = base * base, remaining >> 1
        if remaining & 1:
            result *= base
    return result if exponent.real > 0.0 else complex_quotient(pair(1.0, 0.0), result)


def complex_exp(z: complex) -> complex:
    length = c_exp(z.real)
    return pair(length, z.imag) if is_zero(z.imag) else pair(length * c_cos(z.imag), length * c_sin(z.imag))


def complex_log(z: complex) -> complex:
    return pair(c_log(c_hypot(z.real, z.imag)), c_atan2(z.imag, z.real))


def complex_sqrt(z: complex) -> complex:
    if is_infinite(z.imag):
        return pair(INFINITY, z.imag)
    if not z:
        return pair(0.0, z.imag)
    larger = float_sqrt(0.5 * abs(z.real) + 0.5 * c_hypot(z.real, z.imag))
    smaller = float_div(abs(z.imag), 2.0 * larger)
    if z.real >= 0.0:
        return pair(larger, float_copysign(smaller, z.imag))
    return pair(smaller, float_copysign(larger, z.imag))
