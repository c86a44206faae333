"""Rational numbers. A numerator or a denominator beyond 64 bits raises `OverflowError`."""

from math import gcd, isfinite
from numbers import Rational
from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import allocate, class_of, mistake, shared, split
from _xc.numbers.floats import decompose
from _xc.numbers.integer_maths import HASH_MODULUS, modular_inverse, modular_product, signed_hash

__lang__ = ("big_sums",)


@shared
class Fraction(Rational):
    """In lowest terms, with a positive denominator."""

    _is_its_own_copy = True

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Any:
        if denominator is None:
            top, bottom = _ratio_of(numerator)
        elif isinstance(numerator, Rational) and isinstance(denominator, Rational):
            top = int(numerator.numerator * denominator.denominator)
            bottom = int(numerator.denominator * denominator.numerator)
        else:
            mistake(TypeError, "both arguments should be Rational instances")
        if bottom == 0:
            fail(ZeroDivisionError, f"Fraction({top}, 0)")
        common = -gcd(top, bottom) if bottom < 0 else gcd(top, bottom)
        fraction = allocate(cls)
        fraction._top = top // common
        fraction._bottom = bottom // common
        return fraction

    @classmethod
    def from_float(cls, f: Any) -> Any:
        if not isinstance(f, (int, float)):
            fail(TypeError, f"{cls.__name__}.from_float() only takes floats, not {f!r} ({class_of(f).__name__})")
        return cls(*f.as_integer_ratio())

    @property
    def numerator(self) -> int:
        return self._top

    @property
    def denominator(self) -> int:
        return self._bottom

    def as_integer_ratio(self) -> Any:
        return self._top, self._bottom

    def limit_denominator(self, max_denominator: int = 1_000_000) -> Any:
        """The nearest is the last convergent that fits, or the best semiconvergent after it."""
        if max_denominator < 1:
            fail(ValueError, "max_denominator should be at least 1")
        if self._bottom <= max_denominator:
            return _lowest(self._top, self._bottom)
        older_top, older_bottom, top, bottom = 1, 0, self._top // self._bottom, 1
        rest, unit = self._bottom, self._top % self._bottom
        while True:
            term, room = rest // unit, (max_denominator - older_bottom) // bottom
            if term > room:
                break
            older_top, top = top, older_top + term * top
            older_bottom, bottom = bottom, older_bottom + term * bottom
            rest, unit = unit, rest % unit
        # The two are 1 / (bottom * other_bottom) apart, and the convergent is unit / (bottom * self._bottom) away.
        other_bottom = older_bottom + room * bottom
        if unit <= self._bottom // other_bottom // 2:
            return _lowest(top, bottom)
        return _lowest(older_top + room * top, other_bottom)

    def __repr__(self) -> str:
        return f"{class_of(self).__name__}({self._top}, {self._bottom})"

    def __str__(self) -> str:
        return str(self._top) if self._bottom == 1 else f"{self._top}/{self._bottom}"

    def __hash__(self) -> int:
        if self._bottom % HASH_MODULUS == 0:
            return -314159 if self._top < 0 else 314159
        inverse = modular_inverse(self._bottom % HASH_MODULUS, HASH_MODULUS)
        return signed_hash(modular_product(abs(self._top) % HASH_MODULUS, inverse, HASH_MODULUS), self._top < 0)

    def __bool__(self) -> bool:
        return self._top != 0

    def __float__(self) -> float:
        return self._top / self._bottom

    def __trunc__(self) -> int:
        return self.__ceil__() if self._top < 0 else self.__floor__()

    __int__ = __trunc__

    def __floor__(self) -> int:
        return self._top // self._bottom

    def __ceil__(self) -> int:
        return -(-self._top // self._bottom)

    def __round__(self, ndigits: Any = None) -> Any:
        if ndigits is not None:
            step = _lowest(10, 1) ** -ndigits
            return round(self / step) * step
        whole, rest = divmod(self._top, self._bottom)
        lack = self._bottom - rest
        return whole + 1 if rest > lack or (rest == lack and whole % 2 == 1) else whole

    def __pos__(self) -> Any:
        return _lowest(self._top, self._bottom)

    def __neg__(self) -> Any:
        return _lowest(-self._top, self._bottom)

    def __abs__(self) -> Any:
        return _lowest(abs(self._top), self._bottom)

    def __add__(self, other: Any) -> Any:
        return _apply(self, other, _add, lambda left, right: left + right)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return _apply(self, other, _subtract, lambda left, right: left - right)

    def __rsub__(self, other: Any) -> Any:
        return _apply(other, self, _subtract, lambda left, right: left - right)

    def __mul__(self, other: Any) -> Any:
        return _apply(self, other, _multiply, lambda left, right: left * right)

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        return _apply(self, other, _divide, lambda left, right: left / right)

    def __rtruediv__(self, other: Any) -> Any:
        return _apply(other, self, _divide, lambda left, right: left / right)

    def __floordiv__(self, other: Any) -> Any:
        return _apply(self, other, _floor_divide, lambda left, right: left // right)

    def __rfloordiv__(self, other: Any) -> Any:
        return _apply(other, self, _floor_divide, lambda left, right: left // right)

    def __mod__(self, other: Any) -> Any:
        return _apply(self, other, _modulo, lambda left, right: left % right)

    def __rmod__(self, other: Any) -> Any:
        return _apply(other, self, _modulo, lambda left, right: left % right)

    def __pow__(self, exponent: Any) -> Any:
        if not isinstance(exponent, Rational):
            return float(self) ** exponent
        if not isinstance(exponent, int) and exponent.denominator != 1:
            return float(self) ** float(exponent)
        count = int(exponent.numerator)
        top, bottom = self._top ** abs(count), self._bottom ** abs(count)
        return Fraction(bottom, top) if count < 0 else _lowest(top, bottom)

    def __rpow__(self, base: Any) -> Any:
        if self._bottom == 1 and self._top >= 0:
            return base**self._top
        return Fraction(base) ** self if isinstance(base, Rational) else base ** float(self)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, complex):
            return other.imag == 0.0 and self == other.real
        if isinstance(other, Rational):
            return self._top == other.numerator and self._bottom == other.denominator
        return self._order(other, lambda sign: sign == 0)

    def __lt__(self, other: Any) -> Any:
        return self._order(other, lambda sign: sign < 0)

    def __le__(self, other: Any) -> Any:
        return self._order(other, lambda sign: sign <= 0)

    def __gt__(self, other: Any) -> Any:
        return self._order(other, lambda sign: sign > 0)

    def __ge__(self, other: Any) -> Any:
        return self._order(other, lambda sign: sign >= 0)

    def _order(self, other: Any, accepts: Any) -> Any:
        if isinstance(other, Rational):
            return accepts(_compare(self._top, self._bottom, int(other.numerator), int(other.denominator)))
        if isinstance(other, float):
            return other == other and accepts(_compare_to_float(self._top, self._bottom, float(other)))
        return NotImplemented


def _lowest(top: int, bottom: int) -> Fraction:
    fraction = allocate(Fraction)
    fraction._top = top
    fraction._bottom = bottom
    return fraction


@split
def _apply(left: Any, right: Any, exactly: Any, roughly: Any) -> Any:
    if isinstance(left, (int, Fraction)) and isinstance(right, (int, Fraction)):
        return exactly(left.numerator, left.denominator, right.numerator, right.denominator)
    if isinstance(left, (float, complex)):
        return roughly(left, float(right))
    return roughly(float(left), right) if isinstance(right, (float, complex)) else NotImplemented


# These take a / b and c / d. They cancel before they multiply, so as not to overflow on the way.


def _add(a: int, b: int, c: int, d: int) -> Fraction:
    shared_part = gcd(b, d)
    top = a * (d // shared_part) + c * (b // shared_part)
    common = gcd(top, shared_part)
    return _lowest(top // common, b // shared_part * (d // common))


def _subtract(a: int, b: int, c: int, d: int) -> Fraction:
    return _add(a, b, -c, d)


def _multiply(a: int, b: int, c: int, d: int) -> Fraction:
    falling, rising = gcd(a, d), gcd(c, b)
    return _lowest(a // falling * (c // rising), b // rising * (d // falling))


def _divide(a: int, b: int, c: int, d: int) -> Fraction:
    if c == 0:
        fail(ZeroDivisionError, f"Fraction({(a > 0) - (a < 0)}, 0)")
    return _multiply(a, b, -d, -c) if c < 0 else _multiply(a, b, d, c)


def _floor_divide(a: int, b: int, c: int, d: int) -> int:
    common = gcd(b, d)
    return a * (d // common) // (c * (b // common))


def _modulo(a: int, b: int, c: int, d: int) -> Fraction:
    common = gcd(b, d)
    return Fraction(a * (d // common) % (c * (b // common)), b // common * d)


def _compare(a: int, b: int, c: int, d: int) -> int:
    """By the terms of their continued fractions."""
    while a // b == c // d:
        a, c = a % b, c % d
        if a == 0 or c == 0:
            return a - c
        a, b, c, d = d, c, b, a
    return -1 if a // b < c // d else 1


def _compare_to_float(top: int, bottom: int, number: float) -> int:
    if not isfinite(number) or top / bottom != number:
        return -1 if top / bottom < number else 1
    if top <= 0:
        return 0 if top == 0 else -_compare_to_float(-top, bottom, -number)
    # They agree to 53 bits, so divide as far as the float's last bit.
    significand, exponent = decompose(number)
    whole, rest = divmod(top, bottom)
    for _ in range(-exponent):
        is_set = rest >= bottom - rest
        whole, rest = 2 * whole + is_set, rest - (bottom - rest) if is_set else 2 * rest
    target = number if exponent > 0 else float(significand)
    return rest if whole == target else -1 if whole < target else 1


@split
def _ratio_of(number: Any) -> Any:
    if isinstance(number, Rational):
        return int(number.numerator), int(number.denominator)
    if isinstance(number, float):
        return number.as_integer_ratio()
    if isinstance(number, str):
        return _parse(number)
    mistake(TypeError, "argument should be a string or a Rational instance")


def _parse(text: str) -> Any:
    sign, body = _split_sign(text.strip())
    top, slash, bottom = body.partition("/")
    if slash:
        return sign * _natural(top, text), _natural(bottom, text)
    mantissa, mark, power = body.lower().partition("e")
    whole, _, decimals = mantissa.partition(".")
    if not whole and not decimals:
        _refuse(text)
    places = len(decimals.replace("_", ""))
    number = _natural(whole or "0", text) * 10**places + _natural(decimals or "0", text)
    if mark:
        direction, power = _split_sign(power)
        places -= direction * _natural(power, text)
    return (sign * number, 10**places) if places > 0 else (sign * number * 10**-places, 1)


def _split_sign(text: str) -> Any:
    return -1 if text.startswith("-") else 1, text[1:] if text.startswith(("-", "+")) else text


def _natural(digits: str, text: str) -> int:
    for group in digits.split("_"):
        if not group.isdecimal():
            _refuse(text)
    return int(digits)


def _refuse(text: str) -> NoReturn:
    fail(ValueError, f"Invalid literal for Fraction: {text!r}")
