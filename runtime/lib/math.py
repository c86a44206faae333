"""Functions of real numbers."""

from typing import Any, NoReturn

from _xc.containers.indexing import saturated, to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    cold,
    float_abs,
    float_copysign,
    float_sqrt,
    float_trunc,
    has_method,
    has_single_floats,
    inline,
    leading_zeros,
    mistake,
)
from _xc.numbers import libm
from _xc.numbers.big import Big, exact_index
from _xc.numbers.combinatorics import binomial, falling_product, greatest_divisor, least_multiple, square_root
from _xc.numbers.combinatorics import prod as prod
from _xc.numbers.exact_sums import exact_sum, vector_length
from _xc.numbers.floats import (
    decompose,
    is_finite,
    is_infinite,
    is_nan,
    is_negative,
    is_whole,
    is_zero,
    not_a_number,
    to_float,
)
from _xc.numbers.gamma import gamma as unchecked_gamma
from _xc.numbers.gamma import log_gamma
from _xc.numbers.whole_maths import leading_float

__lang__ = ("written_in_c",)

pi = 3.141592653589793
tau = 6.283185307179586
e = 2.718281828459045
inf = 1e999
nan = not_a_number()


@cold
def _refuse_domain() -> NoReturn:
    fail(ValueError, "math domain error")


@cold
def _refuse_range() -> NoReturn:
    fail(OverflowError, "math range error")


@inline
@inline
def _logarithm(function: Any, x: Any) -> float:
    if isinstance(x, Big) and x.bit_length() > (127 if has_single_floats() else 1023):
        leading, dropped = leading_float(x._whole())
        fraction = leading / 18446744073709551616.0
        return _within_domain(function, -fraction if x < 0 else fraction) + function(2.0) * (dropped + 64)
    return _within_domain(function, to_float(x))


def _within_domain(function: Any, x: float) -> float:
    """For a function that cannot overflow, so that an infinite result marks a pole."""
    result = function(x)
    if not is_finite(result) and (is_finite(x) or is_nan(result) != is_nan(x)):
        _refuse_domain()
    return result


@inline
def _within_range(function: Any, x: float) -> float:
    result = function(x)
    if not is_finite(result) and is_finite(x):
        _refuse_range()
    return result


@inline
def sqrt(x: Any, /) -> float:
    number = to_float(x)
    if is_negative(number) and number < 0.0:
        _refuse_domain()
    return float_sqrt(number)


def sin(x: Any, /) -> float:
    return _within_domain(libm.c_sin, to_float(x))


def cos(x: Any, /) -> float:
    return _within_domain(libm.c_cos, to_float(x))


def tan(x: Any, /) -> float:
    return _within_domain(libm.c_tan, to_float(x))


def asin(x: Any, /) -> float:
    return _within_domain(libm.c_asin, to_float(x))


def acos(x: Any, /) -> float:
    return _within_domain(libm.c_acos, to_float(x))


def acosh(x: Any, /) -> float:
    return _within_domain(libm.c_acosh, to_float(x))


def atanh(x: Any, /) -> float:
    return _within_domain(libm.c_atanh, to_float(x))


def log2(x: Any, /) -> float:
    return _logarithm(libm.c_log2, x)


def log10(x: Any, /) -> float:
    return _logarithm(libm.c_log10, x)


def log1p(x: Any, /) -> float:
    return _within_domain(libm.c_log1p, to_float(x))


def exp(x: Any, /) -> float:
    return _within_range(libm.c_exp, to_float(x))


def exp2(x: Any, /) -> float:
    return _within_range(libm.c_exp2, to_float(x))


def expm1(x: Any, /) -> float:
    return _within_range(libm.c_expm1, to_float(x))


def sinh(x: Any, /) -> float:
    return _within_range(libm.c_sinh, to_float(x))


def cosh(x: Any, /) -> float:
    return _within_range(libm.c_cosh, to_float(x))


def atan(x: Any, /) -> float:
    return libm.c_atan(to_float(x))


def tanh(x: Any, /) -> float:
    return libm.c_tanh(to_float(x))


def asinh(x: Any, /) -> float:
    return libm.c_asinh(to_float(x))


def cbrt(x: Any, /) -> float:
    return libm.c_cbrt(to_float(x))


def erf(x: Any, /) -> float:
    return libm.c_erf(to_float(x))


def erfc(x: Any, /) -> float:
    return libm.c_erfc(to_float(x))


def atan2(y: Any, x: Any, /) -> float:
    return libm.c_atan2(to_float(y), to_float(x))


def log(x: Any, base: Any = ABSENT, /) -> float:
    natural = _logarithm(libm.c_log, x)
    return natural if base is ABSENT else natural / _logarithm(libm.c_log, base)


def pow(x: Any, y: Any, /) -> float:
    base, exponent = to_float(x), to_float(y)
    result = libm.c_pow(base, exponent)
    if not is_finite(result) and is_finite(base) and is_finite(exponent):
        if is_nan(result) or is_zero(base):
            _refuse_domain()
        _refuse_range()
    return result


def gamma(x: Any, /) -> float:
    number = to_float(x)
    if number == -inf or (number <= 0.0 and is_whole(number)):
        _refuse_domain()
    return _within_range(libm.c_tgamma if has_single_floats() else unchecked_gamma, number)


def lgamma(x: Any, /) -> float:
    number = to_float(x)
    if number <= 0.0 and is_whole(number):
        _refuse_domain()
    return _within_range(libm.c_lgamma if has_single_floats() else log_gamma, number)


@inline
def degrees(x: Any, /) -> float:
    return to_float(x) * 57.29577951308232


@inline
def radians(x: Any, /) -> float:
    return to_float(x) * 0.017453292519943295


@inline
def fabs(x: Any, /) -> float:
    return float_abs(to_float(x))


@inline
def copysign(x: Any, y: Any, /) -> float:
    return float_copysign(to_float(x), to_float(y))


@inline
def isfinite(x: Any, /) -> bool:
    return is_finite(to_float(x))


@inline
def isinf(x: Any, /) -> bool:
    return is_infinite(to_float(x))


@inline
def isnan(x: Any, /) -> bool:
    return is_nan(to_float(x))


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    first, second, relative, absolute = to_float(a), to_float(b), to_float(rel_tol), to_float(abs_tol)
    if relative < 0.0 or absolute < 0.0:
        fail(ValueError, "tolerances must be non-negative")
    if first == second:
        return True
    if is_infinite(first) or is_infinite(second):
        return False
    gap = abs(second - first)
    return gap <= abs(relative * second) or gap <= abs(relative * first) or gap <= absolute


@inline
def floor(x: Any, /) -> Any:
    return x.__floor__() if has_method(x, "__floor__") else to_float(x).__floor__()


@inline
def ceil(x: Any, /) -> Any:
    return x.__ceil__() if has_method(x, "__ceil__") else to_float(x).__ceil__()


@inline
def trunc(x: Any, /) -> Any:
    if has_method(x, "__trunc__"):
        return x.__trunc__()
    mistake(TypeError, "type {} doesn't define __trunc__ method", x)


def fmod(x: Any, y: Any, /) -> float:
    return _left_over(libm.c_fmod, to_float(x), to_float(y))


def remainder(x: Any, y: Any, /) -> float:
    return _left_over(libm.c_remainder, to_float(x), to_float(y))


@inline
def _left_over(function: Any, x: float, y: float) -> float:
    result = function(x, y)
    if is_nan(result) and not is_nan(x) and not is_nan(y):
        _refuse_domain()
    return result


def modf(x: Any, /) -> Any:
    number = to_float(x)
    whole = float_trunc(number)
    return float_copysign(0.0 if is_infinite(number) else number - whole, number), whole


def frexp(x: Any, /) -> Any:
    number = to_float(x)
    if is_zero(number) or not is_finite(number):
        return number, 0
    significand, exponent = decompose(number)
    exponent += 64 - leading_zeros(significand)
    return libm.c_ldexp(number, -exponent), exponent


def ldexp(x: Any, i: Any, /) -> float:
    number = to_float(x)
    if not isinstance(i, int):
        mistake(TypeError, "Expected an int as second argument to ldexp.")
    result = libm.c_ldexp(number, max(-5000, min(saturated(i), 5000)))
    if is_infinite(result) and is_finite(number):
        _refuse_range()
    return result


def nextafter(x: Any, y: Any, /) -> float:
    return libm.c_nextafter(to_float(x), to_float(y))


def ulp(x: Any, /) -> float:
    number = float_abs(to_float(x))
    exponent = decompose(number)[1]
    return (
        libm.c_ldexp(1.0, max(exponent + 29, -149) if has_single_floats() else exponent)
        if is_finite(number)
        else number
    )


def fsum(seq: Any, /) -> float:
    return exact_sum(seq)


def hypot(*coordinates: Any) -> float:
    return vector_length(_as_floats(coordinates))


def _as_floats(numbers: Any) -> Any:
    if len(numbers) == 2:
        return to_float(numbers[0]), to_float(numbers[1])
    return [to_float(number) for number in numbers]


def dist(p: Any, q: Any, /) -> float:
    first, second = tuple(p), tuple(q)
    if len(first) != len(second):
        fail(ValueError, "both points must have the same number of dimensions")
    return vector_length([to_float(a) - to_float(b) for a, b in zip(first, second)])


def gcd(*integers: Any) -> int:
    result = 0
    for number in integers:
        result = greatest_divisor(result, exact_index(number))
    return result


def lcm(*integers: Any) -> int:
    result = 1
    for number in integers:
        result = least_multiple(result, exact_index(number))
    return result


def isqrt(n: Any, /) -> int:
    number = exact_index(n)
    if number < 0:
        fail(ValueError, "isqrt() argument must be nonnegative")
    return square_root(number)


def factorial(n: Any, /) -> int:
    number = to_index(n)
    if number < 0:
        fail(ValueError, "factorial() not defined for negative values")
    return falling_product(number, number)


def perm(n: Any, k: Any = None, /) -> int:
    return factorial(n) if k is None else _count_ways(falling_product, exact_index(n), exact_index(k))


def comb(n: Any, k: Any, /) -> int:
    return _count_ways(binomial, exact_index(n), exact_index(k))


def _count_ways(count: Any, n: int, k: int) -> int:
    if n < 0:
        fail(ValueError, "n must be a non-negative integer")
    if k < 0:
        fail(ValueError, "k must be a non-negative integer")
    return 0 if k > n else count(n, k)
