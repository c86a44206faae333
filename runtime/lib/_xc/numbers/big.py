"""The integers that 64 signed bits do not hold. They show as `int`, and each value has only one form."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail, too_wide
from _xc.formatting.numbers import format_magnitude
from _xc.intrinsics import (
    Const,
    Memory,
    count_ones,
    exact_add,
    float_abs,
    float_to_int,
    has_signed_powers,
    i32,
    inline,
    int_lt,
    int_value,
    lang,
    make,
    makes_big_ints,
    memory_length,
    never_inline,
    trailing_zeros,
    unsigned_to_float,
    value,
    wrap,
    wrapping_shl,
)
from _xc.numbers.big_operators import (
    big_add,
    big_and,
    big_divmod,
    big_floordiv,
    big_lshift,
    big_mod,
    big_modular_power,
    big_mul,
    big_or,
    big_pow,
    big_round,
    big_rshift,
    big_sub,
    big_truediv,
    big_xor,
)
from _xc.numbers.floats import INFINITY, TWO_TO_63, is_finite
from _xc.numbers.integers import magnitude
from _xc.numbers.whole_maths import float_of, hash_of, whole_part
from _xc.numbers.wholes import Whole, compare_wholes, whole_from
from _xc.numerals.int_bytes import int_to_bytes
from _xc.numerals.integers import decimal_text, power_text
from _xc.numerals.wholes import binary_digits, decimal_digits


@lang("Wide")
@value
class Wide(int):
    _narrow = None

    @property
    def _value_(self) -> NoReturn:
        """What the library's code for 64 bits asks for."""
        fail(OverflowError, "Python int too large to convert to C long")

    @inline
    def __int__(self) -> Any:
        return self

    __index__ = __int__
    __pos__ = __int__
    __trunc__ = __int__
    __floor__ = __int__
    __ceil__ = __int__
    conjugate = __int__
    real = property(__int__)
    numerator = property(__int__)

    def as_integer_ratio(self) -> Any:
        return self, 1

    def __bool__(self) -> bool:
        return True

    def __hash__(self) -> int:
        return hash_of(self._whole())

    def __repr__(self) -> str:
        digits = self._digits(10, 0)
        return "-" + digits if self._is_negative() else digits

    def __format__(self, spec: Const) -> str:
        return format_magnitude(self, self._is_negative(), spec, "int")

    def _comparand(self, number: float) -> float:
        if not is_finite(number):
            return 0.0
        if float_abs(number) < TWO_TO_63:
            side = -1 if self._is_negative() else 1
        else:
            side = self._side_of_float(number)
        return number if side == 0 else INFINITY if side > 0 else -INFINITY

    def __eq__(self, other: Any) -> Any:
        return side_of(self, exact_value(other)) == 0 if isinstance(other, int) else NotImplemented

    def __ne__(self, other: Any) -> Any:
        return side_of(self, exact_value(other)) != 0 if isinstance(other, int) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return side_of(self, exact_value(other)) < 0 if isinstance(other, int) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return side_of(self, exact_value(other)) <= 0 if isinstance(other, int) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return side_of(self, exact_value(other)) > 0 if isinstance(other, int) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return side_of(self, exact_value(other)) >= 0 if isinstance(other, int) else NotImplemented

    def __add__(self, other: Any) -> Any:
        return big_add(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __radd__(self, other: Any) -> Any:
        return big_add(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        return big_sub(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        return big_sub(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __mul__(self, other: Any) -> Any:
        return big_mul(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rmul__(self, other: Any) -> Any:
        return big_mul(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __floordiv__(self, other: Any) -> Any:
        return big_floordiv(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rfloordiv__(self, other: Any) -> Any:
        return big_floordiv(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __mod__(self, other: Any) -> Any:
        return big_mod(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rmod__(self, other: Any) -> Any:
        return big_mod(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return big_and(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rand__(self, other: Any) -> Any:
        return big_and(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __or__(self, other: Any) -> Any:
        return big_or(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return big_or(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __xor__(self, other: Any) -> Any:
        return big_xor(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rxor__(self, other: Any) -> Any:
        return big_xor(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __lshift__(self, other: Any) -> Any:
        return big_lshift(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rlshift__(self, other: Any) -> Any:
        return big_lshift(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __rshift__(self, other: Any) -> Any:
        return big_rshift(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rrshift__(self, other: Any) -> Any:
        return big_rshift(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __divmod__(self, other: Any) -> Any:
        return big_divmod(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rdivmod__(self, other: Any) -> Any:
        return big_divmod(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __truediv__(self, other: Any) -> Any:
        return big_truediv(self, exact_value(other)) if isinstance(other, int) else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        return big_truediv(exact_value(other), self) if isinstance(other, int) else NotImplemented

    def __pow__(self, other: Const, modulus: Any = None) -> Any:
        if not isinstance(other, int) or not (modulus is None or isinstance(modulus, int)):
            return NotImplemented
        if modulus is None:
            return big_pow(self, exact_value(other), True, has_signed_powers())
        return big_modular_power(self, exact_value(other), exact_value(modulus))

    def __rpow__(self, other: Any) -> Any:
        return (
            big_pow(exact_value(other), self, True, has_signed_powers()) if isinstance(other, int) else NotImplemented
        )

    def __neg__(self) -> Any:
        return from_whole(self._whole().negated())

    def __abs__(self) -> Any:
        return -self if self._is_negative() else self

    def __invert__(self) -> Any:
        return big_sub(-1, self)

    def __round__(self, digits: Any = None, /) -> Any:
        return self if digits is None else big_round(self, to_index(digits))

    def bit_length(self) -> int:
        return self._bit_length()

    def bit_count(self) -> int:
        number, count = self._whole(), 0
        for index in range(number.count):
            count = exact_add(count, count_ones(number.at(index)))
        return count

    def to_bytes(self, length: Any = 1, byteorder: Const = "big", *, signed: Any = False) -> bytes:
        return int_to_bytes(self, to_index(length), byteorder, bool(signed))


@lang("Unsigned")
@value
class Unsigned(Wide):
    """From 2**63 up to 2**64, which takes no memory."""

    _bits: int

    @inline
    def _low_bits(self) -> int:
        return self._bits

    @inline
    def _is_negative(self) -> bool:
        return False

    @inline
    def _bit_length(self) -> int:
        return 64

    _unsigned = _low_bits

    @inline
    def _whole(self) -> Whole:
        return whole_from(self._bits, False)

    @inline
    def __float__(self) -> float:
        return unsigned_to_float(self._bits)

    _real = __float__

    def _side_of_float(self, number: float) -> int:
        if not 0.0 < number < 2.0 * TWO_TO_63:
            return 1 if number < 0.0 else -1
        bits = wrapping_shl(float_to_int(number / 2.0), 1)
        return 0 if bits == self._bits else -1 if self._bits < bits else 1

    def _digits(self, base: Const, letter_a: int) -> str:
        if base == 10:
            return decimal_text(self._bits, False)
        return power_text(self._bits, trailing_zeros(base), letter_a, 1)


@value
class Big(Wide):
    _words: Memory
    # Twice the count of words, and the sign. As an `int`, it shares its registers with the other forms.
    _shape: int

    @property
    @inline
    def _number(self) -> Whole:
        return make(Whole, self._words, wrap(i32, self._shape) >> 1, self._shape & 1 != 0)

    @inline
    def _low_bits(self) -> int:
        return self._number.low_bits()

    @inline
    def _is_negative(self) -> bool:
        return self._number.negative

    def _bit_length(self) -> int:
        return self._number.bit_length()

    @inline
    def _whole(self) -> Whole:
        return self._number

    def __float__(self) -> float:
        return float_of(self._number)

    _real = __float__

    def _side_of_float(self, number: float) -> int:
        return compare_wholes(self._number, whole_part(number))

    def _digits(self, base: Const, letter_a: int) -> str:
        if base == 10:
            return decimal_digits(self._number)
        return binary_digits(self._number, trailing_zeros(base), letter_a)


@lang("unsigned_constant")
@inline
def unsigned_constant(bits: int) -> Any:
    return make(Unsigned, bits)


@lang("big_constant")
@inline
def big_constant(words: bytes, negative: bool) -> Any:
    return make(Big, words._data, memory_length(words._data) >> 1 | negative)


@inline
def exact_value(number: Const) -> Any:
    """A plain `int` of any size, also from a `bool` or a subclass."""
    return number if isinstance(number, Wide) else int_value(number)


@inline
def exact_index(number: Any) -> Any:
    """Like `to_index`, for any size."""
    return number if isinstance(number, Wide) else to_index(number)


@inline
def low_bits(number: Any) -> int:
    return number._low_bits() if isinstance(number, Wide) else int_value(number)


@inline
def is_below_zero(number: Any) -> bool:
    return number._is_negative() if isinstance(number, Wide) else int_lt(number, 0)


@inline
def from_unsigned(bits: int) -> Any:
    return bits if bits >= 0 else make(Unsigned, bits)


@inline
def unsigned_number(bits: int) -> Any:
    """Like `from_unsigned`, in a program that may not have been compiled for that."""
    if makes_big_ints():
        return from_unsigned(bits)
    if bits < 0:
        too_wide()
    return bits


@never_inline
def whole_of(number: Any) -> Whole:
    return number._whole() if isinstance(number, Wide) else whole_from(magnitude(int_value(number)), int_lt(number, 0))


@never_inline
def from_whole(number: Whole) -> Any:
    if number.count <= 2:
        bits = number.low_bits()
        if not number.negative:
            return from_unsigned(bits)
        if bits < 0:
            return bits
    return make(Big, number.words, wrapping_shl(number.count, 1) | number.negative)


def side_of(left: Any, right: Any) -> int:
    """The sign of `left - right`. The first is wide."""
    if isinstance(left, Unsigned) and isinstance(right, Unsigned):
        return 0 if left._bits == right._bits else -1 if left._bits < right._bits else 1
    if isinstance(left, Big):
        if isinstance(right, Big):
            return compare_wholes(left._number, right._number)
    elif isinstance(right, Big):
        return 1 if right._is_negative() else -1
    return -1 if left._is_negative() else 1
