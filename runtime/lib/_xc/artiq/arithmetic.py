"""ARTIQ's arithmetic. `lower/dialect.rs` calls these in place of the operators and the conversions.

An integer is an `int64`, or else a plain `int` that stands for 32 bits. ARTIQ lets the use of a result decide its width,
so a plain `int` keeps 64 bits until it is used: a 64-bit parameter takes them all, and any other use *settles* it.
"""

import operator
from typing import Any

from _xc.artiq.timeline import note_difference, reports_differences, rounded, truncated
from _xc.integers import masked_lshift
from _xc.intrinsics import (
    Const,
    class_of,
    float_floor,
    get_attribute,
    has_method,
    i32,
    inline,
    int_and,
    int_or,
    int_to_float,
    int_xor,
    make,
    never_inline,
    split,
    wrap,
    wrapping_add,
    wrapping_mul,
    wrapping_sub,
)
from numpy._scalars import int64

TWO_TO_63 = 9223372036854775808.0


@inline
def wide(bits: int) -> Any:
    return make(int64, bits)


@inline
@split
def plain(subject: Any) -> Any:
    """numpy's other scalars become Python's, since ARTIQ has only one kind of each."""
    is_scalar = has_method(subject, "astype") and not has_method(subject, "reshape")
    return subject.item() if is_scalar and not isinstance(subject, int64) else subject


@inline
def low_half(number: int) -> int:
    low = wrap(i32, number)
    if reports_differences() and low != number:
        note_difference()
    return low


@inline
@split
def settle(subject: Any) -> Any:
    return low_half(subject) if class_of(subject) is int else plain(subject)


@inline
@split
def bits_of(subject: Any) -> Any:
    return subject._value_ if isinstance(subject, int64) else subject


@inline
def operand(subject: Any) -> Any:
    """For an operation that Python gets right."""
    return bits_of(settle(subject))


@inline
def is_integer(subject: Any) -> bool:
    return class_of(subject) is int or isinstance(subject, int64)


@inline
@split
def combine(left: Any, right: Any, on_integers: Any, on_others: Any, keeps_width: Const) -> Any:
    if not (is_integer(left) and is_integer(right)):
        return on_others(operand(left), operand(right))
    if isinstance(left, int64) or (isinstance(right, int64) and not keeps_width):
        return wide(on_integers(operand(left), operand(right)))
    return on_integers(left, bits_of(right))


@inline
def check_range(approximation: float) -> None:
    if not -TWO_TO_63 <= approximation <= TWO_TO_63:
        note_difference()


@inline
def sum_of(left: int, right: int) -> int:
    if reports_differences():
        check_range(int_to_float(left) + int_to_float(right))
    return wrapping_add(left, right)


@inline
def difference_of(left: int, right: int) -> int:
    if reports_differences():
        check_range(int_to_float(left) - int_to_float(right))
    return wrapping_sub(left, right)


@inline
def product_of(left: int, right: int) -> int:
    if reports_differences():
        check_range(int_to_float(left) * int_to_float(right))
    return wrapping_mul(left, right)


@inline
def shifted_left(number: int, count: int) -> int:
    result = masked_lshift(number, count)
    if reports_differences() and result >> count != number:
        note_difference()
    return result


def quotient_of(left: int, right: int) -> int:
    """Rounds towards zero."""
    if right == -1:
        return wrapping_sub(0, left)
    floor = left // right
    if floor >= 0 or wrapping_mul(floor, right) == left:
        return floor
    if reports_differences():
        note_difference()
    return wrapping_add(floor, 1)


@inline
@split
def floored(left: Any, right: Any) -> Any:
    if not (isinstance(left, (int, float)) and isinstance(right, (int, float))):
        return left // right
    result = float_floor(left / right)
    if reports_differences() and result != left // right:
        note_difference()
    return result


@never_inline
def power_of(base: int, exponent: int) -> int:
    """ARTIQ computes it in floating point."""
    result, factor, remaining = 1.0, int_to_float(base), abs(exponent)
    while remaining:
        result = result * factor if remaining & 1 else result
        factor, remaining = factor * factor, remaining >> 1
    if reports_differences() and (exponent < 0 or abs(result) > 2.0**53):
        note_difference()
    return truncated(1 / result if exponent < 0 else result)


@inline
def add_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), sum_of, operator.add, False)


@inline
def iadd_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), sum_of, operator.iadd, True)


@inline
def sub_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), difference_of, operator.sub, False)


@inline
def isub_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), difference_of, operator.isub, True)


@inline
def mul_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), product_of, operator.mul, False)


@inline
def imul_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), product_of, operator.imul, True)


@inline
def and_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_and, operator.and_, False)


@inline
def iand_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_and, operator.iand, True)


@inline
def or_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_or, operator.or_, False)


@inline
def ior_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_or, operator.ior, True)


@inline
def xor_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_xor, operator.xor, False)


@inline
def ixor_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), int_xor, operator.ixor, True)


@inline
def lshift_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), shifted_left, operator.lshift, False)


@inline
def ilshift_(left: Any, right: Any) -> Any:
    return combine(plain(left), plain(right), shifted_left, operator.ilshift, True)


@inline
def rshift_(left: Any, right: Any) -> Any:
    return combine(settle(left), settle(right), operator.rshift, operator.rshift, False)


@inline
def irshift_(left: Any, right: Any) -> Any:
    return combine(settle(left), settle(right), operator.rshift, operator.irshift, True)


@inline
def floordiv_(left: Any, right: Any) -> Any:
    return combine(settle(left), settle(right), quotient_of, floored, False)


@inline
def ifloordiv_(left: Any, right: Any) -> Any:
    return combine(settle(left), settle(right), quotient_of, floored, True)


@inline
def mod_(left: Any, right: Any) -> Any:
    return combine(settle(left), settle(right), operator.mod, operator.mod, False)


@inline
def imod_(left: Any, right: Any) -> Any:
    return combine(settle(left), settle(right), operator.mod, operator.imod, True)


@inline
def pow_(left: Any, right: Any) -> Any:
    return combine(settle(left), settle(right), power_of, operator.pow, False)


@inline
def ipow_(left: Any, right: Any) -> Any:
    return combine(settle(left), settle(right), power_of, operator.ipow, True)


@inline
def matmul_(left: Any, right: Any) -> Any:
    return operand(left) @ operand(right)


@inline
def eq_(left: Any, right: Any) -> Any:
    return operand(left) == operand(right)


@inline
def ne_(left: Any, right: Any) -> Any:
    return operand(left) != operand(right)


@inline
def lt_(left: Any, right: Any) -> Any:
    return operand(left) < operand(right)


@inline
def le_(left: Any, right: Any) -> Any:
    return operand(left) <= operand(right)


@inline
def gt_(left: Any, right: Any) -> Any:
    return operand(left) > operand(right)


@inline
def ge_(left: Any, right: Any) -> Any:
    return operand(left) >= operand(right)


@inline
def imatmul_(left: Any, right: Any) -> Any:
    return operator.imatmul(left, right)


@inline
@split
def as_dividend(subject: Any) -> Any:
    number = operand(subject)
    return int_to_float(number) if class_of(number) is int else number


@inline
def truediv_(left: Any, right: Any) -> Any:
    return as_dividend(left) / as_dividend(right)


@inline
def itruediv_(left: Any, right: Any) -> Any:
    return operator.itruediv(as_dividend(left), as_dividend(right))


@inline
def negate(subject: Any) -> Any:
    return sub_(0, subject) if is_integer(plain(subject)) else -plain(subject)


@inline
def invert(subject: Any) -> Any:
    return xor_(subject, -1) if is_integer(plain(subject)) else ~subject


@inline
@split
def widened(subject: Any) -> Any:
    return wide(subject) if class_of(subject) is int else subject


@inline
@split
def as_wide_as(model: Any, number: int) -> Any:
    return wide(number) if isinstance(model, int64) else number


@inline
@split
def as_attribute(owner: Any, name: Const, subject: Any) -> Any:
    """An attribute keeps the width that the host gave it."""
    return settle(as_wide_as(get_attribute(owner, name, None), subject)) if class_of(subject) is int else subject


@inline
@split
def set_item(container: Any, index: Any, item: Any) -> None:
    if class_of(item) is int and has_method(container, "reshape"):
        container[settle(index)] = settle(item) if container.itemsize < 8 else item
    elif class_of(item) is int and isinstance(container, list) and -len(container) <= operand(index) < len(container):
        container[operand(index)] = as_wide_as(container[operand(index)], item)
    else:
        container[settle(index)] = item


@inline
@split
def min_(left: Any, right: Any) -> Any:
    return min(beside(right, left), beside(left, right))


@inline
@split
def max_(left: Any, right: Any) -> Any:
    return max(beside(right, left), beside(left, right))


@inline
def beside(other: Any, subject: Any) -> Any:
    """For two values that have one type in ARTIQ."""
    return settle(as_wide_as(other, subject) if class_of(subject) is int else subject)


@inline
@split
def int_(subject: Any) -> int:
    number = bits_of(plain(subject))
    return truncated(number) if isinstance(number, float) else int(number)


@inline
def int32_(subject: Any) -> int:
    return low_half(int_(subject))


@inline
def int64_(subject: Any) -> Any:
    return wide(int_(subject))


@inline
@split
def round_(subject: Any) -> Any:
    number = plain(subject)
    if not isinstance(number, float):
        return number if is_integer(number) else round(number)
    if reports_differences() and abs(number) < TWO_TO_63 and rounded(number) != round(number):
        note_difference()
    return rounded(number)


class Int32:
    """What an annotation of 32 bits means."""

    @classmethod
    @inline
    @split
    def _pin(cls, subject: Any) -> Any:
        return int32_(subject) if is_integer(plain(subject)) else subject


class Int64:
    @classmethod
    @inline
    @split
    def _pin(cls, subject: Any) -> Any:
        return int64_(subject) if is_integer(plain(subject)) else subject
