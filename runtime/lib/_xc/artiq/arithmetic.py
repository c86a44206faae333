"""ARTIQ's operators, which `translate/dialect.rs` calls in place of Python's. Each has the wider of its operands' widths."""

import operator
from typing import Any

from numpy._scalars import int64

from _xc.artiq import arrays
from _xc.artiq.integers import bits_of, is_array, is_integer, low_half, plain, saturated, wide
from _xc.artiq.numbers import (
    difference_of,
    float_power,
    float_quotient,
    float_remainder,
    power_of,
    product_of,
    quotient_of,
    shifted_left,
    sum_of,
)
from _xc.control.raising import fail
from _xc.intrinsics import class_of, float_div, inline, int_and, int_or, int_to_float, int_xor, lang, split
from _xc.numbers.floats import is_zero


@inline
@split
def combine(left: Any, right: Any, on_integers: Any, on_others: Any) -> Any:
    if is_array(left) or is_array(right):
        return on_others(left, right)
    if not (is_integer(left) and is_integer(right)):
        return on_others(bits_of(left), bits_of(right))
    bits = on_integers(bits_of(left), bits_of(right))
    if isinstance(left, int64) or isinstance(right, int64):
        return wide(bits)
    return saturated(bits) if on_integers is power_of else low_half(bits)


@inline
@split
def as_float(subject: Any) -> Any:
    """Only an integer is converted."""
    number = bits_of(plain(subject))
    return int_to_float(number) if class_of(number) is int else number


@inline
@split
def inexact(left: Any, right: Any, on_floats: Any, on_arrays: Any, on_others: Any) -> Any:
    if is_array(left) or is_array(right):
        return on_arrays(left, right)
    if isinstance(as_float(left), float) and isinstance(as_float(right), float):
        return on_floats(as_float(left), as_float(right))
    return on_others(left, right)


@inline
@split
def in_place(left: Any, right: Any, on_floats: Any, on_arrays: Any, on_others: Any) -> Any:
    """ARTIQ does not check these for a divisor of 0.0."""
    return on_arrays(left, right, left) if is_array(left) else inexact(left, right, on_floats, on_arrays, on_others)


@inline
def checked_quotient(left: float, right: float) -> float:
    if is_zero(right):
        fail(ZeroDivisionError, "float floor division by zero")
    return float_quotient(left, right)


@inline
def checked_remainder(left: float, right: float) -> float:
    if is_zero(right):
        fail(ZeroDivisionError, "float modulo")
    return float_remainder(left, right)


@lang("artiq_add")
@inline
def add_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), sum_of, operator.add)


@lang("artiq_iadd")
@inline
def iadd_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), sum_of, operator.iadd)


@lang("artiq_sub")
@inline
def sub_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), difference_of, operator.sub)


@lang("artiq_isub")
@inline
def isub_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), difference_of, operator.isub)


@lang("artiq_mul")
@inline
def mul_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), product_of, operator.mul)


@lang("artiq_imul")
@inline
def imul_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), product_of, operator.imul)


@lang("artiq_and")
@inline
def and_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_and, operator.and_)


@lang("artiq_iand")
@inline
def iand_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_and, operator.iand)


@lang("artiq_or")
@inline
def or_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_or, operator.or_)


@lang("artiq_ior")
@inline
def ior_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_or, operator.ior)


@lang("artiq_xor")
@inline
def xor_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_xor, operator.xor)


@lang("artiq_ixor")
@inline
def ixor_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_xor, operator.ixor)


@lang("artiq_lshift")
@inline
def lshift_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), shifted_left, operator.lshift)


@lang("artiq_ilshift")
@inline
def ilshift_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), shifted_left, operator.ilshift)


@lang("artiq_rshift")
@inline
def rshift_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), operator.rshift, operator.rshift)


@lang("artiq_irshift")
@inline
def irshift_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), operator.rshift, operator.irshift)


@inline
def other_floordiv(left: Any, right: Any) -> Any:
    return inexact(left, right, checked_quotient, arrays.floor_divide, operator.floordiv)


@inline
def other_ifloordiv(left: Any, right: Any) -> Any:
    return in_place(left, right, float_quotient, arrays.floor_divide, operator.ifloordiv)


@lang("artiq_floordiv")
@inline
def floordiv_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), quotient_of, other_floordiv)


@lang("artiq_ifloordiv")
@inline
def ifloordiv_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), quotient_of, other_ifloordiv)


@inline
def other_mod(left: Any, right: Any) -> Any:
    return inexact(left, right, checked_remainder, arrays.remainder, operator.mod)


@inline
def other_imod(left: Any, right: Any) -> Any:
    return in_place(left, right, float_remainder, arrays.remainder, operator.imod)


@lang("artiq_mod")
@inline
def mod_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), operator.mod, other_mod)


@lang("artiq_imod")
@inline
def imod_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), operator.mod, other_imod)


@inline
def other_pow(left: Any, right: Any) -> Any:
    return inexact(left, right, float_power, arrays.power, operator.pow)


@inline
def other_ipow(left: Any, right: Any) -> Any:
    return in_place(left, right, float_power, arrays.power, operator.ipow)


@lang("artiq_pow")
@inline
def pow_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), power_of, other_pow)


@lang("artiq_ipow")
@inline
def ipow_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), power_of, other_ipow)


@lang("artiq_truediv")
@inline
def truediv_(left: Any, right: Any) -> Any:
    return as_float(left) / as_float(right)


@lang("artiq_itruediv")
@inline
def itruediv_(left: Any, right: Any) -> Any:
    return inexact(as_float(left), as_float(right), float_div, operator.itruediv, operator.itruediv)


@lang("artiq_matmul")
@inline
def matmul_(left: Any, right: Any) -> Any:
    return left @ right


@lang("artiq_imatmul")
@inline
def imatmul_(left: Any, right: Any) -> Any:
    return operator.imatmul(left, right)


@lang("artiq_negate")
@inline
@split
def negate(subject: Any) -> Any:
    """It subtracts, so the negative of 0.0 is 0.0."""
    number = plain(subject)
    return sub_(0, number) if is_integer(number) or isinstance(number, float) or is_array(number) else -number


@lang("artiq_invert")
@inline
@split
def invert(subject: Any) -> Any:
    return xor_(subject, -1) if is_integer(plain(subject)) else ~subject


@lang("artiq_abs")
@inline
@split
def abs_(subject: Any) -> Any:
    number = plain(subject)
    if is_integer(number) or isinstance(number, float):
        return negate(number) if bits_of(number) < 0 else number
    return abs(number)
