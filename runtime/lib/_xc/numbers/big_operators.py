"""The operators on `int`s, where an operand or the result may be beyond 64 bits. What fits is worked out in line."""

from typing import Any

from _xc.control.raising import fail, too_wide
from _xc.intrinsics import (
    Const,
    class_of,
    exact_add,
    exact_mul,
    has_method,
    has_signed_powers,
    i32,
    inline,
    int_and,
    int_eq,
    int_floordiv,
    int_le,
    int_lt,
    int_mod,
    int_ne,
    int_or,
    int_shr,
    int_value,
    int_xor,
    is_constant,
    lang,
    leading_zeros,
    makes_big_ints,
    never_inline,
    split,
    unsigned_lt,
    unsigned_mul_high,
    unsigned_rem,
    unsigned_shr,
    wrap,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)
from _xc.numbers.big import Big, Unsigned, Wide, from_unsigned, from_whole, is_below_zero, low_bits, whole_of
from _xc.numbers.floats import float_power, signed_pow
from _xc.numbers.integer_maths import refuse_negative_exponent, small_power
from _xc.numbers.integers import MAX_INT, magnitude, refuse_floor_division, refuse_modulo, refuse_shift
from _xc.numbers.whole_maths import power_modulo_whole, power_of, ratio_of
from _xc.numbers.wholes import bitwise, floor_division, product_of, shifted_left, shifted_right, sum_of


@inline
def is_word(number: Any) -> bool:
    """From 0 up to 2**64."""
    return not isinstance(number, Big) and not is_below_zero(number)


@lang("big_add")
@inline
def big_add(left: Any, right: Any) -> Any:
    if has_method(left, "_narrow") and has_method(right, "_narrow"):
        total = wrapping_add(left, right)
        if int_le(0, int_xor(left, total) & int_xor(right, total)):
            return total
    return added(left, right, False)


@lang("big_sub")
@inline
def big_sub(left: Any, right: Any) -> Any:
    if has_method(left, "_narrow") and has_method(right, "_narrow"):
        total = wrapping_sub(left, right)
        if int_le(0, int_xor(left, right) & int_xor(left, total)):
            return total
    return added(left, right, True)


@never_inline
def added(left: Any, right: Any, subtracts: bool) -> Any:
    other = whole_of(right)
    return from_whole(sum_of(whole_of(left), other.with_sign(other.negative != subtracts)))


@lang("big_mul")
@inline
def big_mul(left: Any, right: Any) -> Any:
    if has_method(left, "_narrow") and has_method(right, "_narrow"):
        first, second = wrap(i32, left), wrap(i32, right)
        if int_eq(int_xor(first, left) | int_xor(second, right), 0):
            return exact_mul(first, second)
    return multiplied(left, right)


@never_inline
def multiplied(left: Any, right: Any) -> Any:
    if has_method(left, "_narrow") and has_method(right, "_narrow"):
        if exact_add(leading_zeros(magnitude(int_value(left))), leading_zeros(magnitude(int_value(right)))) > 64:
            return wrapping_mul(left, right)
    return from_whole(product_of(whole_of(left), whole_of(right)))


@lang("big_floordiv")
@inline
def big_floordiv(left: Any, right: Any) -> Any:
    if has_method(left, "_narrow") and has_method(right, "_narrow") and int_lt(0, right):
        return int_floordiv(left, right)
    return big_divmod(left, right)[0]


@lang("big_mod")
@inline
def big_mod(left: Any, right: Any) -> Any:
    if not has_method(right, "_narrow"):
        return big_divmod(left, right)[1]
    if has_method(left, "_narrow"):
        return int_value(left) % int_value(right)
    return narrow_remainder(left, int_value(right))


@inline
def narrow_remainder(left: Any, right: int) -> int:
    if right == 0:
        refuse_modulo()
    # It changes nothing, but shows the result's range.
    return int_mod(remainder_bits(left, right), right) if right > 0 else remainder_bits(left, right)


@never_inline
def remainder_bits(left: Any, right: int) -> int:
    if isinstance(left, Unsigned) and right > 0:
        return unsigned_rem(left._bits, right)
    return floor_division(whole_of(left), whole_of(right))[1].low_bits()


@never_inline
def big_divmod(left: Any, right: Any) -> Any:
    if not right:
        refuse_floor_division()
    if has_method(left, "_narrow") and has_method(right, "_narrow") and int_ne(right, -1):
        return int_floordiv(left, right), int_mod(left, right)
    quotient, remainder = floor_division(whole_of(left), whole_of(right))
    return from_whole(quotient), from_whole(remainder) if isinstance(right, Wide) else remainder.low_bits()


def big_truediv(left: Any, right: Any) -> float:
    return ratio_of(whole_of(left), whole_of(right))


@lang("big_and")
@inline
def big_and(left: Const, right: Const) -> Any:
    if (is_constant(right) and right >= 0) or (is_constant(left) and left >= 0):
        return low_bits(left) & low_bits(right)
    if has_method(left, "_narrow") and has_method(right, "_narrow"):
        return int_and(left, right)
    if isinstance(left, Unsigned) or isinstance(right, Unsigned) or is_word(left) or is_word(right):
        return from_unsigned(low_bits(left) & low_bits(right))
    return combined(left, right, True, False)


@lang("big_or")
@inline
def big_or(left: Any, right: Any) -> Any:
    if has_method(left, "_narrow") and has_method(right, "_narrow"):
        return int_or(left, right)
    if is_word(left) and is_word(right):
        return from_unsigned(low_bits(left) | low_bits(right))
    return combined(left, right, True, True)


@lang("big_xor")
@inline
def big_xor(left: Any, right: Any) -> Any:
    if has_method(left, "_narrow") and has_method(right, "_narrow"):
        return int_xor(left, right)
    if is_word(left) and is_word(right):
        return from_unsigned(low_bits(left) ^ low_bits(right))
    return combined(left, right, False, True)


@never_inline
def combined(left: Any, right: Any, keeps_both: bool, keeps_one: bool) -> Any:
    return from_whole(bitwise(whole_of(left), whole_of(right), keeps_both, keeps_one))


@inline
def shift_count(count: Any) -> int:
    """One beyond 64 bits is as good as the largest."""
    if is_below_zero(count):
        refuse_shift()
    return MAX_INT if isinstance(count, Wide) else int_value(count)


@lang("big_lshift")
@inline
def big_lshift(number: Any, count: Any) -> Any:
    if has_method(number, "_narrow") and has_method(count, "_narrow"):
        if unsigned_lt(count, 32) and int_eq(wrap(i32, number), number):
            return wrapping_shl(wrap(i32, number), count)
    return raised(number, shift_count(count))


@never_inline
def raised(number: Any, count: int) -> Any:
    if has_method(number, "_narrow") and count < 64 and int_eq(int_shr(wrapping_shl(number, count), count), number):
        return wrapping_shl(number, count)
    if count == MAX_INT and number:
        fail(OverflowError, "too many digits in integer")
    return from_whole(shifted_left(whole_of(number), count))


@lang("big_rshift")
@inline
def big_rshift(number: Any, count: Any) -> Any:
    places = shift_count(count)
    if isinstance(number, Unsigned):
        return from_unsigned(unsigned_shr(number._bits, places) if places < 64 else 0)
    if isinstance(number, Big):
        return from_whole(shifted_right(number._number, places))
    return int_shr(number, min(places, 63))


@lang("big_neg")
@inline
def big_neg(number: Any) -> Any:
    return big_sub(0, number)


@lang("big_pow")
@inline
def big_pow(base: Any, exponent: Const, may_be_big: Const, may_be_float: Const) -> Any:
    if not (is_constant(exponent) and exponent >= 0) and is_below_zero(exponent):
        if may_be_float:
            return float_power(float(base), float(exponent))
        refuse_negative_exponent(not base)
    if not may_be_big:
        return int_value(base) ** int_value(exponent)
    if is_constant(exponent) and exponent == 2:
        return big_mul(base, base)
    return powered(base, exponent)


@never_inline
def powered(base: Any, exponent: Any) -> Any:
    # Beyond 64 bits, only whether the exponent is odd can matter.
    times = MAX_INT - 1 | exponent._low_bits() & 1 if isinstance(exponent, Wide) else int_value(exponent)
    if has_method(base, "_narrow") and times < 64 and exact_mul(int_value(base).bit_length(), times) < 64:
        return small_power(int_value(base), times)
    return from_whole(power_of(whole_of(base), times))


def big_modular_power(base: Any, exponent: Any, modulus: Any) -> Any:
    result = power_modulo_whole(whole_of(base), whole_of(exponent), whole_of(modulus))
    return from_whole(result) if isinstance(modulus, Wide) else result.low_bits()


def big_round(number: Any, digits: int) -> Any:
    if digits >= 0:
        return number
    if digits < -number.bit_length():
        return 0
    unit = powered(10, -digits)
    quotient, remainder = big_divmod(number, unit)
    twice = big_add(remainder, remainder)
    return big_mul(big_add(quotient, 1 if twice > unit or (twice == unit and quotient & 1) else 0), unit)


@inline
@split
def grown_product(left: Any, right: Any) -> Any:
    """`*`, for a function of the library's whose result is often large."""
    if (
        class_of(left) is int
        and class_of(right) is int
        and has_method(left, "_narrow")
        and has_method(right, "_narrow")
    ):
        if makes_big_ints():
            return big_mul(left, right)
        first, second = magnitude(left), magnitude(right)
        if unsigned_mul_high(first, second) != 0 or wrapping_mul(first, second) < 0:
            too_wide()
        return wrapping_mul(left, right)
    return left * right


@inline
def plain_power(base: Any, exponent: Const) -> Any:
    """`**`, for the builtin `pow`."""
    if (makes_big_ints() or has_signed_powers()) and class_of(base) is int and class_of(exponent) is int:
        if not (is_constant(exponent) and exponent < 0):
            return big_pow(base, exponent, makes_big_ints(), has_signed_powers())
    elif has_signed_powers() and class_of(exponent) is float and (class_of(base) is int or class_of(base) is float):
        return signed_pow(base, exponent)
    return base**exponent
