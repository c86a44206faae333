"""An integer constant that does not fit in 64 bits, such as the `2**64` in `phase / 2**64`."""

from typing import Any, NoReturn

from _xc.control.raising import fail, overflow
from _xc.intrinsics import inline, int_to_float, int_value, lang, make, mistake, value, wrapping_shl, wrapping_sub
from _xc.numbers.floats import INFINITY, decompose, is_infinite, is_negative
from _xc.numbers.integer_maths import modular_product, signed_hash
from _xc.numbers.integers import HASH_MODULUS, is_exact, refuse_division
from _xc.numerals.conversions import format_float


@lang("wide_constant")
@inline
def wide_constant(approximation: float, low_bits: int, fits_unsigned: bool, digits: str) -> Any:
    return make(WideInteger, approximation, low_bits, fits_unsigned, digits)


@lang("WideInteger")
@value
class WideInteger:
    """It can be printed, compared and used as a float. Whatever would give an `int` is an overflow."""

    _approximation: float
    _low_bits: int
    _fits_unsigned: bool
    _digits: str

    # Its levels in `numbers`.
    _is_number = True
    _is_complex_number = True
    _is_real_number = True
    _is_rational_number = True
    _is_integral_number = True

    @inline
    def __float__(self) -> float:
        if is_infinite(self._approximation):
            fail(OverflowError, "int too large to convert to float")
        return self._approximation

    _real = __float__

    def _comparand(self, number: float) -> float:
        rounded = self._approximation
        if rounded != number:
            return rounded
        if is_infinite(number):
            return 0.0
        side = compare_decimals(self._digits, format_float(number, ".0f"))
        return rounded if side == 0 else INFINITY if side > 0 else -INFINITY

    def __index__(self) -> NoReturn:
        refuse_wide()

    def _unsigned(self) -> int:
        if not self._fits_unsigned:
            overflow()
        return self._low_bits

    __int__ = __index__
    __invert__ = __index__

    def __pos__(self) -> Any:
        return self

    def __neg__(self) -> Any:
        if self._digits == "9223372036854775808":
            overflow()
        digits = self._digits[1:] if is_negative(self._approximation) else "-" + self._digits
        fits_unsigned = digits[0] != "-" and compare_decimals(digits, "18446744073709551616") < 0
        return wide_constant(-self._approximation, wrapping_sub(0, self._low_bits), fits_unsigned, digits)

    def __abs__(self) -> Any:
        return -self if is_negative(self._approximation) else self

    def __hash__(self) -> int:
        residue = 0
        for digit in self._digits:
            if digit != "-":
                residue = (modular_product(residue, 10, HASH_MODULUS) + ord(digit) - 48) % HASH_MODULUS
        return signed_hash(residue, is_negative(self._approximation))

    def __repr__(self) -> str:
        return self._digits

    def __format__(self, spec: str) -> str:
        if spec == "" or spec == "d":
            return self._digits
        if spec[-1] not in "eEfFgG%":
            overflow()
        return format_float(self._real(), spec)

    @inline
    def _side(self, other: Any) -> int:
        """The sign of `self - other`."""
        if isinstance(other, WideInteger):
            return compare_decimals(self._digits, other._digits)
        return -1 if is_negative(self._approximation) else 1

    def __eq__(self, other: Any) -> Any:
        return self._side(other) == 0 if isinstance(other, (int, WideInteger)) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._side(other) < 0 if isinstance(other, (int, WideInteger)) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._side(other) <= 0 if isinstance(other, (int, WideInteger)) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self._side(other) > 0 if isinstance(other, (int, WideInteger)) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self._side(other) >= 0 if isinstance(other, (int, WideInteger)) else NotImplemented

    def __truediv__(self, other: Any) -> Any:
        if not isinstance(other, int):
            return self.__add__(other)
        if other == 0:
            refuse_division()
        return self._real() / self._exact_operand(int_value(other))

    def __rtruediv__(self, other: Any) -> Any:
        return self._exact_operand(int_value(other)) / self._real() if isinstance(other, int) else NotImplemented

    def _exact_operand(self, other: int) -> float:
        """`other` as a float, provided that a quotient of it and this is then rounded only once."""
        rounded = self._real()
        # Up to 2**116 the rounding error is below 2**63, so the low bits show it.
        significand, exponent = decompose(rounded)
        low_bits = wrapping_shl(significand, exponent) if exponent < 64 else 0
        if is_negative(rounded):
            low_bits = wrapping_sub(0, low_bits)
        if low_bits != self._low_bits or not (is_exact(other) or significand == 1 << 52):
            overflow()
        return int_to_float(other)

    def __add__(self, other: Any) -> Any:
        if isinstance(other, (int, WideInteger)):
            refuse_wide()
        return NotImplemented

    __radd__ = __add__
    __sub__ = __add__
    __rsub__ = __add__
    __mul__ = __add__
    __rmul__ = __add__
    __floordiv__ = __add__
    __rfloordiv__ = __add__
    __mod__ = __add__
    __rmod__ = __add__
    __divmod__ = __add__
    __rdivmod__ = __add__
    __pow__ = __add__
    __rpow__ = __add__
    __lshift__ = __add__
    __rlshift__ = __add__
    __rshift__ = __add__
    __rrshift__ = __add__
    __and__ = __add__
    __rand__ = __add__
    __or__ = __add__
    __ror__ = __add__
    __xor__ = __add__
    __rxor__ = __add__


def refuse_wide() -> NoReturn:
    mistake(OverflowError, "int holds 64 bits, and this constant needs more: use a float, or numpy's uint64")


def compare_decimals(left: str, right: str) -> int:
    sign = -1 if left[0] == "-" else 1
    if (left[0] == "-") != (right[0] == "-"):
        return sign
    if len(left) != len(right):
        return sign if len(left) > len(right) else -sign
    return 0 if left == right else sign if left > right else -sign
