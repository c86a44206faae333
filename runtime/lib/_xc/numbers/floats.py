"""`float`."""

from typing import Any, NoReturn

from _xc.containers.indexing import saturated, to_index
from _xc.control.raising import fail, overflow, too_wide
from _xc.intrinsics import (
    Const,
    allocate,
    assume,
    cold,
    converts_to_big_ints,
    exact_add,
    float32_bits,
    float_abs,
    float_add,
    float_bits,
    float_ceil,
    float_copysign,
    float_div,
    float_eq,
    float_floor,
    float_from_bits,
    float_le,
    float_lt,
    float_mul,
    float_ne,
    float_neg,
    float_round_even,
    float_sub,
    float_to_int,
    float_trunc,
    float_value,
    has_method,
    has_single_floats,
    i32,
    inline,
    int_to_float,
    lang,
    makes_big_ints,
    mistake,
    never_inline,
    trailing_zeros,
    wrap,
    wrapping_shl,
)
from _xc.numbers.big import from_whole
from _xc.numbers.big_operators import big_lshift
from _xc.numbers.integer_maths import signed_hash
from _xc.numbers.integers import HASH_MODULUS, MAX_INT, MIN_INT
from _xc.numbers.libm import c_cos, c_fmod, c_pow, c_sin
from _xc.numbers.whole_maths import whole_part
from _xc.numerals.conversions import float_from_hex, float_hex, float_repr, format_float, parse_float, round_float

INFINITY = 1e999
TWO_TO_63 = 9223372036854775808.0
SINGLE_INFINITY = 0x7F80_0000
FRACTION_MASK = 0xF_FFFF_FFFF_FFFF


@lang("Float")
class float:
    # Its levels in `numbers`.
    _is_number = True
    _is_complex_number = True
    _is_real_number = True

    @inline
    def __new__(cls, source: Any = 0.0, /) -> Any:
        if has_method(source, "__float__") or has_method(source, "__index__"):
            number = converted(source)
        elif isinstance(source, (str, bytes, bytearray, memoryview)):
            number = parse_float(source)
        else:
            mistake(TypeError, "float() argument must be a string or a real number, not '{}'", source)
        if cls is float:
            return number
        instance = allocate(cls)
        instance._value_ = number
        return instance

    @inline
    def __float__(self) -> "float":
        return float_value(self)

    _real = __float__
    __pos__ = __float__
    conjugate = __float__

    @inline
    def _comparand(self, number: "float") -> "float":
        return float_value(self)

    @inline
    def __int__(self) -> int:
        return integer_part(float_value(self))

    __trunc__ = __int__

    @inline
    def __floor__(self) -> int:
        return integer_part(float_floor(self))

    @inline
    def __ceil__(self) -> int:
        return integer_part(float_ceil(self))

    @inline
    def __round__(self, digits: Any = None, /) -> Any:
        if digits is None:
            return nearest_integer(float_value(self))
        return round_float(float_value(self), saturated(digits))

    @inline
    def __bool__(self) -> bool:
        return float_ne(self, 0.0)

    def __hash__(self) -> int:
        return float_hash(float_value(self))

    def __repr__(self) -> str:
        return float_repr(float_value(self))

    def __format__(self, spec: Const) -> str:
        return format_float(self, spec)

    @inline
    def __eq__(self, other: Any) -> Any:
        return float_eq(self, other._comparand(float_value(self))) if has_method(other, "_real") else NotImplemented

    @inline
    def __ne__(self, other: Any) -> Any:
        return float_ne(self, other._comparand(float_value(self))) if has_method(other, "_real") else NotImplemented

    @inline
    def __lt__(self, other: Any) -> Any:
        return float_lt(self, other._comparand(float_value(self))) if has_method(other, "_real") else NotImplemented

    @inline
    def __le__(self, other: Any) -> Any:
        return float_le(self, other._comparand(float_value(self))) if has_method(other, "_real") else NotImplemented

    @inline
    def __gt__(self, other: Any) -> Any:
        return float_lt(other._comparand(float_value(self)), self) if has_method(other, "_real") else NotImplemented

    @inline
    def __ge__(self, other: Any) -> Any:
        return float_le(other._comparand(float_value(self)), self) if has_method(other, "_real") else NotImplemented

    @inline
    def __neg__(self) -> "float":
        return float_neg(self)

    @inline
    def __abs__(self) -> "float":
        return float_abs(self)

    @inline
    def __add__(self, other: Any) -> Any:
        return float_add(self, other._real()) if has_method(other, "_real") else NotImplemented

    @inline
    def __mul__(self, other: Any) -> Any:
        return float_mul(self, other._real()) if has_method(other, "_real") else NotImplemented

    __radd__ = __add__
    __rmul__ = __mul__

    @inline
    def __sub__(self, other: Any) -> Any:
        return float_sub(self, other._real()) if has_method(other, "_real") else NotImplemented

    @inline
    def __rsub__(self, other: Any) -> Any:
        return float_sub(other._real(), self) if has_method(other, "_real") else NotImplemented

    @inline
    def __truediv__(self, other: Any) -> Any:
        return divide(float_value(self), other._real()) if has_method(other, "_real") else NotImplemented

    @inline
    def __rtruediv__(self, other: Any) -> Any:
        return divide(other._real(), float_value(self)) if has_method(other, "_real") else NotImplemented

    def __floordiv__(self, other: Any) -> Any:
        return floor_divide(float_value(self), other._real()) if has_method(other, "_real") else NotImplemented

    def __rfloordiv__(self, other: Any) -> Any:
        return floor_divide(other._real(), float_value(self)) if has_method(other, "_real") else NotImplemented

    def __mod__(self, other: Any) -> Any:
        return modulo(float_value(self), other._real()) if has_method(other, "_real") else NotImplemented

    def __rmod__(self, other: Any) -> Any:
        return modulo(other._real(), float_value(self)) if has_method(other, "_real") else NotImplemented

    def __divmod__(self, other: Any) -> Any:
        return divide_with_modulo(float_value(self), other._real()) if has_method(other, "_real") else NotImplemented

    def __rdivmod__(self, other: Any) -> Any:
        return divide_with_modulo(other._real(), float_value(self)) if has_method(other, "_real") else NotImplemented

    @inline
    def __pow__(self, other: Any, modulus: Any = None) -> Any:
        if modulus is not None:
            mistake(TypeError, "pow() 3rd argument not allowed unless all arguments are integers")
        if not has_method(other, "_real"):
            return NotImplemented
        return real_power(float_value(self), other)

    @inline
    def __rpow__(self, other: Any) -> Any:
        return real_power(other._real(), self) if has_method(other, "_real") else NotImplemented

    @property
    def real(self) -> "float":
        return float_value(self)

    @property
    def imag(self) -> "float":
        return 0.0

    def is_integer(self) -> bool:
        return is_whole(float_value(self))

    def as_integer_ratio(self) -> Any:
        number = float_value(self)
        if is_nan(number):
            fail(ValueError, "cannot convert NaN to integer ratio")
        if is_infinite(number):
            fail(OverflowError, "cannot convert Infinity to integer ratio")
        if is_whole(number):
            return integer_part(number), 1
        significand, exponent = decompose(number)
        zeros = trailing_zeros(significand)
        significand >>= zeros
        numerator, places = -significand if number < 0.0 else significand, -(exponent + zeros)
        if places > 62:
            if makes_big_ints():
                return numerator, big_lshift(1, places)
            too_wide()
        return numerator, 1 << places

    def hex(self) -> str:
        return float_hex(float_value(self))

    @classmethod
    def fromhex(cls, text: str, /) -> Any:
        return cls(float_from_hex(text))


@inline
def to_float(number: Any) -> float:
    """The argument of a function that takes any real number."""
    return float_value(number) if isinstance(number, float) else converted(number)


@inline
def converted(number: Any) -> float:
    if has_method(number, "__float__"):
        result = number.__float__()
        if isinstance(result, float):
            return float_value(result)
        mistake(TypeError, "{}.__float__ returned non-float (type {})", number, result)
    if has_method(number, "__index__"):
        return int_to_float(to_index(number))
    mistake(TypeError, "must be real number, not {}", number)


@inline
def single_magnitude(number: float) -> int:
    return float32_bits(number) & 0x7FFF_FFFF


# These test the bits, which is far cheaper than a comparison where floats are done in software.


@inline
def is_finite(number: float) -> bool:
    if has_single_floats():
        return single_magnitude(number) < SINGLE_INFINITY
    return (float_bits(number) >> 52) & 0x7FF != 0x7FF


@inline
def is_infinite(number: float) -> bool:
    if has_single_floats():
        return single_magnitude(number) == SINGLE_INFINITY
    return float_bits(number) & MAX_INT == 0x7FF0_0000_0000_0000


@inline
def is_nan(number: float) -> bool:
    if has_single_floats():
        return single_magnitude(number) > SINGLE_INFINITY
    return float_bits(number) & MAX_INT > 0x7FF0_0000_0000_0000


@inline
def is_zero(number: float) -> bool:
    if has_single_floats():
        return single_magnitude(number) == 0
    return float_bits(number) & MAX_INT == 0


@inline
def is_negative(number: float) -> bool:
    """True of -0.0 too."""
    if has_single_floats():
        return wrap(i32, float32_bits(number)) < 0
    return float_bits(number) < 0


def is_whole(number: float) -> bool:
    return is_finite(number) and float_trunc(number) == number


@inline
def not_a_number() -> float:
    return float_from_bits(0x7FF8_0000_0000_0000)


@inline
def power_of_two(exponent: int) -> float:
    """For -1022 to 1023."""
    return float_from_bits(wrapping_shl(exact_add(exponent, 1023), 52))


def decompose(number: float) -> Any:
    """Integers such that the magnitude of a finite number is `significand * 2**exponent`."""
    bits = float_bits(number)
    biased = (bits >> 52) & 0x7FF
    if biased == 0:
        return bits & FRACTION_MASK, -1074
    return (bits & FRACTION_MASK) | 1 << 52, biased - 1075


@inline
def integer_part(number: float) -> Any:
    if converts_to_big_ints() and is_finite(number) and (float_bits(number) >> 52) & 0x7FF >= 1023 + 63:
        return from_whole(whole_part(number))
    return truncated(number)


@inline
def truncated(number: float) -> int:
    if has_single_floats():
        return truncated_single(number)
    if (float_bits(number) >> 52) & 0x7FF < 1023 + 31:
        return assume(float_to_int(number), -0x7FFF_FFFF, 0x7FFF_FFFF)
    return truncated_large(number)


@inline
def nearest_integer(number: float) -> int:
    """Without arithmetic on doubles, which most processors do in software."""
    if has_single_floats():
        return integer_part(float_round_even(number))
    biased = (float_bits(number) >> 52) & 0x7FF
    if biased >= 1023 + 30:
        return integer_part(float_round_even(number))
    return nearest_small(float_bits(number), biased)


def nearest_small(bits: int, biased: int) -> int:
    if biased < 1022:
        return 0
    top, shift = (bits >> 21) & 0x7FFF_FFFF | 0x8000_0000, assume(1023 + 30 - biased, 1, 31)
    halves = top >> shift
    is_tie = halves << shift == top and bits & 0x1F_FFFF == 0
    nearest = (halves + (halves >> 1 & 1 if is_tie else 1)) >> 1
    return -nearest if bits < 0 else nearest


@inline
def truncated_single(number: float) -> int:
    """For a `float32`, which is then never widened."""
    if (float32_bits(number) >> 23) & 0xFF < 127 + 31:
        return assume(float_to_int(number), -0x7FFF_FFFF, 0x7FFF_FFFF)
    return truncated_large(number)


@cold
def truncated_large(number: float) -> int:
    if (float_bits(number) >> 52) & 0x7FF < 1023 + 63:
        return float_to_int(number)
    if is_nan(number):
        fail(ValueError, "cannot convert float NaN to integer")
    if is_infinite(number):
        fail(OverflowError, "cannot convert float infinity to integer")
    if float_bits(number) != float_bits(-TWO_TO_63):
        overflow()
    return MIN_INT


def float_hash(number: float) -> int:
    if is_nan(number):
        return 0
    if is_infinite(number):
        return -314159 if is_negative(number) else 314159
    # Modulo 2**61 - 1, multiplying by a power of two rotates 61 bits.
    significand, exponent = decompose(number)
    turn = exponent % 61
    residue = (wrapping_shl(significand, turn) & HASH_MODULUS) | significand >> (61 - turn)
    return signed_hash(residue, is_negative(number))


@inline
def divide(dividend: float, divisor: float) -> float:
    if is_zero(divisor):
        refuse_float_division()
    return float_div(dividend, divisor)


@cold
def refuse_float_division() -> NoReturn:
    fail(ZeroDivisionError, "float division by zero")


def modulo(dividend: float, divisor: float) -> float:
    if is_zero(divisor):
        fail(ZeroDivisionError, "float modulo")
    remainder = c_fmod(dividend, divisor)
    if is_zero(remainder):
        return float_copysign(0.0, divisor)
    return remainder if is_negative(remainder) == is_negative(divisor) else remainder + divisor


def floor_divide(dividend: float, divisor: float) -> float:
    if is_zero(divisor):
        fail(ZeroDivisionError, "float floor division by zero")
    remainder = c_fmod(dividend, divisor)
    quotient = float_div(dividend - remainder, divisor)
    if not is_zero(remainder) and is_negative(remainder) != is_negative(divisor):
        quotient -= 1.0
    if is_zero(quotient):
        return float_copysign(0.0, float_div(dividend, divisor))
    # The division may have left a whole number slightly out.
    whole = float_floor(quotient)
    return whole + 1.0 if quotient - whole > 0.5 else whole


def divide_with_modulo(dividend: float, divisor: float) -> Any:
    if is_zero(divisor):
        fail(ZeroDivisionError, "float divmod()")
    return floor_divide(dividend, divisor), modulo(dividend, divisor)


@inline
def real_power(base: float, exponent: Any) -> float:
    if not isinstance(exponent, int) and is_complex_power(base, exponent._real()):
        refuse_complex_power()
    return float_power(base, exponent._real())


@inline
def is_complex_power(base: float, exponent: float) -> bool:
    return float_lt(base, 0.0) and float_lt(float_floor(exponent), exponent) and is_finite(base)


@lang("complex_power")
@cold
def refuse_complex_power() -> NoReturn:
    fail(ValueError, "float ** float cannot give a complex here: make the base a complex, since it is negative")


@lang("signed_pow")
@inline
def signed_pow(base: Any, exponent: Any) -> Any:
    if is_complex_power(base._real(), exponent._real()):
        return turned_power(base._real(), exponent._real())
    return float_power(base._real(), exponent._real())


@never_inline
def turned_power(base: float, exponent: float) -> complex:
    length, angle = c_pow(-base, exponent), 3.141592653589793 * exponent
    if is_infinite(length):
        fail(OverflowError, "complex exponentiation")
    return complex(length * c_cos(angle), length * c_sin(angle))


def float_power(base: float, exponent: float) -> float:
    result = c_pow(base, exponent)
    if not is_finite(result) and is_finite(base) and is_finite(exponent):
        refuse_power(base, result)
    return result


@cold
def refuse_power(base: float, result: float) -> NoReturn:
    if is_zero(base):
        fail(ZeroDivisionError, "0.0 cannot be raised to a negative power")
    if is_nan(result):
        fail(ValueError, "float ** float cannot give a complex here: make the base a complex, since it is negative")
    raise OverflowError(34, "Numerical result out of range")
