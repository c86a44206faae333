"""`int` and `bool`."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail, overflow
from _xc.intrinsics import (
    ABSENT,
    Const,
    allocate,
    assume,
    cold,
    converts_to_big_ints,
    count_ones,
    exact_sub,
    float_div,
    has_method,
    inline,
    int_add,
    int_and,
    int_eq,
    int_floordiv,
    int_le,
    int_lt,
    int_mod,
    int_mul,
    int_ne,
    int_or,
    int_shl,
    int_shr,
    int_sub,
    int_to_float,
    int_value,
    int_xor,
    is_constant,
    lang,
    leading_zeros,
    mistake,
    unsigned_lt,
    wrapping_sub,
)
from _xc.numbers.big import Wide, exact_index, exact_value, from_unsigned
from _xc.numbers.big_operators import big_divmod, big_modular_power, big_round
from _xc.numbers.floats import float_power
from _xc.numbers.integer_maths import (
    inexact_comparand,
    int_power,
    is_small_power,
    modular_power,
    reduced_hash,
    refuse_negative_exponent,
    round_int,
    rounded_quotient,
    small_power,
)
from _xc.numerals.conversions import format_int, int_from_bytes, int_repr, int_to_bytes, parse_int

MAX_INT = 0x7FFF_FFFF_FFFF_FFFF
MIN_INT = -0x7FFF_FFFF_FFFF_FFFF - 1
# Every int up to this size is a float too.
MAX_EXACT = 0x20_0000_0000_0000
HASH_MODULUS = 0x1FFF_FFFF_FFFF_FFFF


@lang("Int")
class int:
    # Its levels in `numbers`.
    _is_number = True
    _is_complex_number = True
    _is_real_number = True
    _is_rational_number = True
    _is_integral_number = True

    def _narrow(self) -> None:
        """Only what 64 signed bits hold has this. Operators leave any other `int` to its own reflected methods."""

    @inline
    def __new__(cls, source: Any = ABSENT, /, base: Any = ABSENT) -> Any:
        if base is not ABSENT:
            number = int_from_text(source, base)
        elif source is ABSENT:
            number = 0
        else:
            number = int_from(source)
        if cls is int:
            return number
        instance = allocate(cls)
        instance._value_ = number
        return instance

    @inline
    def __int__(self) -> "int":
        return int_value(self)

    __index__ = __int__
    __pos__ = __int__
    __trunc__ = __int__
    __floor__ = __int__
    __ceil__ = __int__
    conjugate = __int__

    @inline
    def __float__(self) -> float:
        return int_to_float(self)

    # Only the built-in real numbers have this, so it marks what float arithmetic takes as an operand.
    _real = __float__

    @inline
    def _comparand(self, number: float) -> float:
        """A float that compares with `number` as this does."""
        if int_le(-MAX_EXACT, self) and int_le(self, MAX_EXACT):
            return int_to_float(self)
        return inexact_comparand(int_value(self), number)

    @inline
    def __bool__(self) -> "bool":
        return int_ne(self, 0)

    @inline
    def __hash__(self) -> "int":
        if isinstance(self, Wide):
            return self.__hash__()
        return int_value(self) if unsigned_lt(self, HASH_MODULUS) else reduced_hash(int_value(self))

    def __repr__(self) -> str:
        return self.__repr__() if isinstance(self, Wide) else int_repr(int_value(self))

    def __format__(self, spec: Const) -> str:
        return self.__format__(spec) if isinstance(self, Wide) else format_int(self, spec)

    @inline
    def __eq__(self, other: Any) -> Any:
        return int_eq(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __ne__(self, other: Any) -> Any:
        return int_ne(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __lt__(self, other: Any) -> Any:
        return int_lt(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __le__(self, other: Any) -> Any:
        return int_le(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __gt__(self, other: Any) -> Any:
        return int_lt(other, self) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __ge__(self, other: Any) -> Any:
        return int_le(other, self) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __neg__(self) -> "int":
        return int_sub(0, self)

    @inline
    def __invert__(self) -> "int":
        return int_xor(self, -1)

    @inline
    def __abs__(self) -> "int":
        if converts_to_big_ints():
            return from_unsigned(magnitude(int_value(self)))
        return int_sub(0, self) if int_lt(self, 0) else int_value(self)

    @inline
    def __add__(self, other: Any) -> Any:
        return int_add(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __sub__(self, other: Any) -> Any:
        return int_sub(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __mul__(self, other: Any) -> Any:
        return int_mul(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __and__(self, other: Any) -> Any:
        return int_and(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __or__(self, other: Any) -> Any:
        return int_or(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __xor__(self, other: Any) -> Any:
        return int_xor(self, other) if has_method(other, "_narrow") else NotImplemented

    __radd__ = __add__
    __rmul__ = __mul__
    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__

    @inline
    def __floordiv__(self, other: Any) -> Any:
        if not has_method(other, "_narrow"):
            return NotImplemented
        if int_le(other, 0):
            if int_eq(other, 0):
                refuse_floor_division()
            if int_eq(other, -1):
                return int_sub(0, self)
        return int_floordiv(self, other)

    @inline
    def __mod__(self, other: Any) -> Any:
        if not has_method(other, "_narrow"):
            return NotImplemented
        if int_le(other, 0):
            if int_eq(other, 0):
                refuse_modulo()
            if int_eq(other, -1):
                return 0
        return int_mod(self, other)

    @inline
    def __divmod__(self, other: Any) -> Any:
        if not has_method(other, "_narrow"):
            return NotImplemented
        if converts_to_big_ints():
            return big_divmod(int_value(self), int_value(other))
        return int_value(self) // int_value(other), int_mod(self, other)

    @inline
    def __truediv__(self, other: Any) -> Any:
        if not has_method(other, "_narrow"):
            return NotImplemented
        if int_eq(other, 0):
            refuse_division()
        if is_exact(int_value(self)) and is_exact(int_value(other)):
            return float_div(int_to_float(self), int_to_float(other))
        return rounded_quotient(int_value(self), int_value(other))

    @inline
    def __lshift__(self, other: Any) -> Any:
        if not has_method(other, "_narrow"):
            return NotImplemented
        if unsigned_lt(other, 64):
            return int_shl(self, other)
        if int_lt(other, 0):
            refuse_shift()
        if int_ne(self, 0):
            overflow()
        return 0

    @inline
    def __rshift__(self, other: Any) -> Any:
        if not has_method(other, "_narrow"):
            return NotImplemented
        if unsigned_lt(other, 64):
            return int_shr(self, other)
        if int_lt(other, 0):
            refuse_shift()
        return int_shr(self, 63)

    @inline
    def __pow__(self, other: Const, modulus: Any = None) -> Any:
        if not isinstance(other, int):
            return NotImplemented
        if modulus is not None:
            if not isinstance(modulus, int):
                return NotImplemented
            if isinstance(other, Wide) or isinstance(modulus, Wide):
                return big_modular_power(int_value(self), exact_value(other), exact_value(modulus))
            return modular_power(int_value(self), int_value(other), int_value(modulus))
        if isinstance(other, Wide):
            return other.__rpow__(self)
        if is_constant(other):
            if other == 2:
                return int_mul(self, self)
            if other == 3:
                return int_mul(int_mul(self, self), self)
            if other < 0:
                return float_power(int_to_float(self), int_to_float(other))
        if int_lt(other, 0):
            refuse_negative_exponent(int_eq(self, 0))
        if is_small_power(int_value(self), int_value(other)):
            return small_power(int_value(self), int_value(other))
        return int_power(int_value(self), int_value(other))

    def __rsub__(self, other: Any) -> Any:
        return int_sub(other, self) if has_method(other, "_narrow") else NotImplemented

    def __rfloordiv__(self, other: Any) -> Any:
        return int_value(other) // int_value(self) if has_method(other, "_narrow") else NotImplemented

    def __rmod__(self, other: Any) -> Any:
        return int_value(other) % int_value(self) if has_method(other, "_narrow") else NotImplemented

    def __rdivmod__(self, other: Any) -> Any:
        return int_value(other).__divmod__(self) if has_method(other, "_narrow") else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        return int_value(other) / int_value(self) if has_method(other, "_narrow") else NotImplemented

    def __rlshift__(self, other: Any) -> Any:
        return int_value(other) << int_value(self) if has_method(other, "_narrow") else NotImplemented

    def __rrshift__(self, other: Any) -> Any:
        return int_value(other) >> int_value(self) if has_method(other, "_narrow") else NotImplemented

    def __rpow__(self, other: Any) -> Any:
        return int_value(other) ** int_value(self) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __round__(self, digits: Any = None, /) -> "int":
        if digits is not None and converts_to_big_ints():
            return big_round(int_value(self), to_index(digits))
        return int_value(self) if digits is None else round_int(int_value(self), to_index(digits))

    @property
    def real(self) -> "int":
        return int_value(self)

    @property
    def imag(self) -> "int":
        return 0

    @property
    def numerator(self) -> "int":
        return int_value(self)

    @property
    def denominator(self) -> "int":
        return 1

    def as_integer_ratio(self) -> Any:
        return int_value(self), 1

    def bit_length(self) -> "int":
        if isinstance(self, Wide):
            return self._bit_length()
        return assume(exact_sub(64, leading_zeros(magnitude(int_value(self)))), 0, 64)

    def bit_count(self) -> "int":
        return count_ones(magnitude(int_value(self)))

    def to_bytes(self, length: Any = 1, byteorder: Const = "big", *, signed: Any = False) -> bytes:
        return int_to_bytes(exact_value(self), to_index(length), byteorder, bool(signed))

    @classmethod
    @inline
    def from_bytes(cls, bytes: Any, byteorder: Const = "big", *, signed: Any = False) -> Any:
        return cls(int_from_bytes(bytes, byteorder, bool(signed)))


@lang("Bool")
class bool(int):
    @inline
    def __new__(cls, subject: Any = False, /) -> Any:
        return True if subject else False

    def __repr__(self) -> str:
        return "True" if self else "False"

    @inline
    def __and__(self, other: Any) -> Any:
        if isinstance(other, bool):
            return int_ne(int_and(self, other), 0)
        return int_and(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __or__(self, other: Any) -> Any:
        if isinstance(other, bool):
            return int_ne(int_or(self, other), 0)
        return int_or(self, other) if has_method(other, "_narrow") else NotImplemented

    @inline
    def __xor__(self, other: Any) -> Any:
        if isinstance(other, bool):
            return int_ne(self, other)
        return int_xor(self, other) if has_method(other, "_narrow") else NotImplemented

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__


@inline
def int_from(source: Any) -> int:
    if has_method(source, "__int__"):
        result = source.__int__()
        if isinstance(result, int):
            return exact_value(result)
        mistake(TypeError, "__int__ returned non-int (type {})", result)
    if has_method(source, "__index__"):
        return to_index(source)
    if has_method(source, "__trunc__"):
        return exact_index(source.__trunc__())
    if isinstance(source, (str, bytes, bytearray, memoryview)):
        return parse_int(source, 10)
    mistake(TypeError, "int() argument must be a string, a bytes-like object or a real number, not '{}'", source)


def int_from_text(source: Any, base: Any) -> int:
    if source is ABSENT:
        mistake(TypeError, "int() missing string argument")
    base = to_index(base)
    if base != 0 and not 2 <= base <= 36:
        fail(ValueError, "int() base must be >= 2 and <= 36, or 0")
    if isinstance(source, (str, bytes, bytearray)):
        return parse_int(source, base)
    mistake(TypeError, "int() can't convert non-string with explicit base")


@inline
def is_exact(number: int) -> bool:
    return int_le(-MAX_EXACT, number) and int_le(number, MAX_EXACT)


@inline
def magnitude(number: int) -> int:
    """To be read as unsigned."""
    return wrapping_sub(0, number) if number < 0 else number


@cold
def refuse_floor_division() -> NoReturn:
    fail(ZeroDivisionError, "integer division or modulo by zero")


@cold
def refuse_modulo() -> NoReturn:
    fail(ZeroDivisionError, "integer modulo by zero")


@cold
def refuse_division() -> NoReturn:
    fail(ZeroDivisionError, "division by zero")


@cold
def refuse_shift() -> NoReturn:
    fail(ValueError, "negative shift count")
