"""Functions of complex numbers. Branch cuts and infinities follow Annex G of the C standard."""

from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, cold, float_copysign, float_div, float_sqrt, has_single_floats
from _xc.numbers.complexes import pair, quotient, to_complex
from _xc.numbers.floats import is_finite, is_infinite, is_nan, is_negative, is_zero, not_a_number, to_float
from _xc.numbers.libm import (
    c_asinh,
    c_atan2,
    c_cos,
    c_cosh,
    c_exp,
    c_hypot,
    c_ldexp,
    c_log,
    c_log1p,
    c_sin,
    c_sinh,
    c_tan,
    c_tanh,
)

__lang__ = ("written_in_c",)

pi = 3.141592653589793
tau = 6.283185307179586
e = 2.718281828459045
inf = 1e999
nan = not_a_number()
infj = pair(0.0, inf)
nanj = pair(0.0, nan)

# Beyond these, the plain formulas would overflow or lose bits on the way.
_HUGE = 8.5070587e37 if has_single_floats() else 4.4942328371557893e307
_ROOT_OF_HUGE = 9.2233718e18 if has_single_floats() else 6.703903964971298e153
_LOG_OF_HUGE = 87.336545 if has_single_floats() else 708.3964185322641
_TINY = 1.1754944e-38 if has_single_floats() else 2.2250738585072014e-308
_ROOT_OF_TINY = 1.0842022e-19 if has_single_floats() else 1.4916681462400413e-154
_LOG_2 = 0.6931471805599453


@cold
def _refuse_domain() -> NoReturn:
    fail(ValueError, "math domain error")


def _in_range(z: complex) -> complex:
    if isinf(z):
        fail(OverflowError, "math range error")
    return z


def isfinite(z: Any, /) -> bool:
    z = to_complex(z)
    return is_finite(z.real) and is_finite(z.imag)


def isinf(z: Any, /) -> bool:
    z = to_complex(z)
    return is_infinite(z.real) or is_infinite(z.imag)


def isnan(z: Any, /) -> bool:
    z = to_complex(z)
    return is_nan(z.real) or is_nan(z.imag)


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    first, second, relative, absolute = to_complex(a), to_complex(b), to_float(rel_tol), to_float(abs_tol)
    if relative < 0.0 or absolute < 0.0:
        fail(ValueError, "tolerances must be non-negative")
    if first == second:
        return True
    if isinf(first) or isinf(second):
        return False
    gap = _modulus(first - second)
    return gap <= relative * _modulus(second) or gap <= relative * _modulus(first) or gap <= absolute


def _modulus(z: complex) -> float:
    return c_hypot(z.real, z.imag)


def phase(z: Any, /) -> float:
    z = to_complex(z)
    return c_atan2(z.imag, z.real)


def polar(z: Any, /) -> Any:
    z = to_complex(z)
    radius = _modulus(z)
    if is_infinite(radius) and isfinite(z):
        fail(OverflowError, "math range error")
    return radius, phase(z)


def rect(r: Any, phi: Any, /) -> complex:
    radius, angle = to_float(r), to_float(phi)
    if is_zero(angle):
        return pair(radius, 0.0 if is_nan(radius) else float_copysign(1.0, radius) * angle)
    if is_finite(angle):
        return pair(radius * c_cos(angle), radius * c_sin(angle))
    if is_zero(radius):
        return pair(0.0, 0.0)
    if is_infinite(angle) and not is_nan(radius):
        _refuse_domain()
    return pair(inf if is_infinite(radius) else nan, nan)


def sqrt(z: Any, /) -> complex:
    z = to_complex(z)
    x, y = abs(z.real), abs(z.imag)
    if y == inf:
        return pair(inf, z.imag)
    if z.real == -inf and is_nan(y):
        return pair(nan, inf)
    if not z:
        return pair(0.0, z.imag)
    if x < _TINY and y < _TINY:
        x = c_ldexp(x, 53)
        larger = c_ldexp(float_sqrt(x + c_hypot(x, c_ldexp(y, 53))), -27)
    else:
        larger = 2.0 * float_sqrt(x / 8.0 + c_hypot(x / 8.0, y / 8.0))
    smaller = float_div(y, 2.0 * larger)
    if z.real >= 0.0:
        return pair(larger, float_copysign(smaller, z.imag))
    return pair(smaller, float_copysign(larger, z.imag))


def exp(z: Any, /) -> complex:
    z = to_complex(z)
    x, y = z.real, z.imag
    if not is_finite(y):
        if x == -inf:
            return pair(0.0, 0.0)
        if is_infinite(y) and not is_nan(x):
            _refuse_domain()
        return pair(inf if x == inf else nan, nan)
    if not is_finite(x):
        return pair(c_exp(x) * c_cos(y), y if is_zero(y) else c_exp(x) * c_sin(y))
    if x > _LOG_OF_HUGE:
        return _in_range(pair(c_exp(x - 1.0) * c_cos(y) * e, c_exp(x - 1.0) * c_sin(y) * e))
    return pair(c_exp(x) * c_cos(y), c_exp(x) * c_sin(y))


def log(z: Any, base: Any = ABSENT, /) -> complex:
    z = to_complex(z)
    if not z:
        _refuse_domain()
    natural = pair(_log_modulus(abs(z.real), abs(z.imag)), phase(z))
    if base is ABSENT:
        return natural
    divisor = log(base)
    if not divisor:
        _refuse_domain()
    return quotient(natural, divisor)


def _log_modulus(x: float, y: float) -> float:
    if x > _HUGE or y > _HUGE:
        return c_log(c_hypot(x / 2.0, y / 2.0)) + _LOG_2
    if x < _TINY and y < _TINY:
        return c_log(c_hypot(c_ldexp(x, 53), c_ldexp(y, 53))) - 53.0 * _LOG_2
    radius = c_hypot(x, y)
    if 0.71 <= radius <= 1.73:
        larger, smaller = max(x, y), min(x, y)
        return c_log1p((larger - 1.0) * (larger + 1.0) + smaller * smaller) / 2.0
    return c_log(radius)


def log10(z: Any, /) -> complex:
    natural = log(z)
    return pair(natural.real / 2.302585092994046, natural.imag / 2.302585092994046)


def _turned_left(z: Any) -> complex:
    z = to_complex(z)
    return pair(-z.imag, z.real)


def _turned_right(z: complex) -> complex:
    return pair(z.imag, -z.real)


def cos(z: Any, /) -> complex:
    return cosh(_turned_left(z))


def sin(z: Any, /) -> complex:
    return _turned_right(sinh(_turned_left(z)))


def tan(z: Any, /) -> complex:
    return _turned_right(tanh(_turned_left(z)))


def asin(z: Any, /) -> complex:
    return _turned_right(asinh(_turned_left(z)))


def atan(z: Any, /) -> complex:
    return _turned_right(atanh(_turned_left(z)))


def cosh(z: Any, /) -> complex:
    z = to_complex(z)
    if is_zero(z.real) and is_nan(z.imag):
        return pair(nan, 0.0)
    if is_zero(z.imag) and not is_finite(z.real):
        return pair(abs(z.real), 0.0 if is_nan(z.real) else float_copysign(1.0, z.real) * z.imag)
    return _hyperbolic(z, c_cosh, c_sinh)


def sinh(z: Any, /) -> complex:
    z = to_complex(z)
    if is_zero(z.real) and is_nan(z.imag):
        return pair(0.0, nan)
    if is_zero(z.imag) and not is_finite(z.real):
        return z
    return _hyperbolic(z, c_sinh, c_cosh)


def _hyperbolic(z: complex, along: Any, across: Any) -> complex:
    x, y = z.real, z.imag
    if is_infinite(y) and not is_nan(x):
        _refuse_domain()
    if is_infinite(x) and is_nan(y):
        return pair(inf, nan)
    if abs(x) > _LOG_OF_HUGE:
        nearer = x - float_copysign(1.0, x)
        result = pair(c_cos(y) * along(nearer) * e, c_sin(y) * across(nearer) * e)
        return _in_range(result) if is_finite(x) else result
    return pair(c_cos(y) * along(x), c_sin(y) * across(x))


def tanh(z: Any, /) -> complex:
    z = to_complex(z)
    x, y = z.real, z.imag
    if is_infinite(y) and is_finite(x):
        _refuse_domain()
    if is_infinite(x) and not is_finite(y):
        return pair(float_copysign(1.0, x), 0.0)
    if is_nan(x) and is_zero(y):
        return z
    if abs(x) > _LOG_OF_HUGE and is_finite(y):
        return pair(float_copysign(1.0, x), 4.0 * c_sin(y) * c_cos(y) * c_exp(-2.0 * abs(x)))
    along, across, secant = c_tanh(x), c_tan(y), float_div(1.0, c_cosh(x))
    divisor = 1.0 + (along * across) * (along * across)
    return pair(float_div(along * (1.0 + across * across), divisor), float_div(across, divisor) * secant * secant)


def _is_far(z: complex) -> bool:
    return abs(z.real) > _HUGE or abs(z.imag) > _HUGE


def _log_of_double(z: complex) -> float:
    """What the inverse functions come to far from the origin."""
    return c_log(c_hypot(z.real / 2.0, z.imag / 2.0)) + 2.0 * _LOG_2


def acos(z: Any, /) -> complex:
    z = to_complex(z)
    if _is_far(z):
        return pair(c_atan2(abs(z.imag), z.real), float_copysign(_log_of_double(z), 1.0 if is_nan(z.imag) else -z.imag))
    if is_zero(z.real) and is_nan(z.imag):
        return pair(pi / 2.0, nan)
    below, above = sqrt(pair(1.0 - z.real, -z.imag)), sqrt(pair(1.0 + z.real, z.imag))
    return pair(2.0 * c_atan2(below.real, above.real), c_asinh(above.real * below.imag - above.imag * below.real))


def acosh(z: Any, /) -> complex:
    z = to_complex(z)
    if _is_far(z):
        return pair(_log_of_double(z), phase(z))
    below, above = sqrt(pair(z.real - 1.0, z.imag)), sqrt(pair(z.real + 1.0, z.imag))
    return pair(c_asinh(below.real * above.real + below.imag * above.imag), 2.0 * c_atan2(below.imag, above.real))


def asinh(z: Any, /) -> complex:
    z = to_complex(z)
    if _is_far(z):
        return pair(float_copysign(_log_of_double(z), 1.0 if is_nan(z.real) else z.real), c_atan2(z.imag, abs(z.real)))
    if is_nan(z.real) and is_zero(z.imag):
        return z
    left, right = sqrt(pair(1.0 + z.imag, -z.real)), sqrt(pair(1.0 - z.imag, z.real))
    return pair(
        c_asinh(left.real * right.imag - right.real * left.imag),
        c_atan2(z.imag, left.real * right.real - left.imag * right.imag),
    )


def atanh(z: Any, /) -> complex:
    z = to_complex(z)
    x, y = z.real, z.imag
    if is_negative(x) and not is_nan(x):
        return -atanh(-z)
    if isinf(z):
        return pair(0.0, nan if is_nan(y) else float_copysign(pi / 2.0, y))
    if isnan(z):
        return pair(0.0 if is_zero(x) else nan, nan)
    if x > _ROOT_OF_HUGE or abs(y) > _ROOT_OF_HUGE:
        half = c_hypot(x / 2.0, y / 2.0)
        return pair(x / 4.0 / half / half, float_copysign(pi / 2.0, y))
    if x == 1.0 and abs(y) < _ROOT_OF_TINY:
        if is_zero(y):
            _refuse_domain()
        real = -c_log(float_sqrt(abs(y)) / float_sqrt(c_hypot(y, 2.0)))
        return pair(real, float_copysign(c_atan2(2.0, -abs(y)) / 2.0, y))
    real = c_log1p(float_div(4.0 * x, (1.0 - x) * (1.0 - x) + y * y)) / 4.0
    return pair(real, -c_atan2(-2.0 * y, (1.0 - x) * (1.0 + x) - y * y) / 2.0)
