"""The operators that scalars and arrays share."""

from typing import Any

from _xc.intrinsics import inline

from numpy._arithmetic import (
    absolute,
    add,
    divide,
    floor_divide,
    multiply,
    negative,
    positive,
    power,
    remainder,
    subtract,
)
from numpy._bitwise import bitwise_and, bitwise_or, bitwise_xor, invert, left_shift, right_shift
from numpy._comparisons import equal, greater, greater_equal, less, less_equal, not_equal


class Operators:
    @inline
    def __add__(self, other: Any) -> Any:
        return add._operate(self, other)

    @inline
    def __radd__(self, other: Any) -> Any:
        return add._operate(other, self)

    @inline
    def __sub__(self, other: Any) -> Any:
        return subtract._operate(self, other)

    @inline
    def __rsub__(self, other: Any) -> Any:
        return subtract._operate(other, self)

    @inline
    def __mul__(self, other: Any) -> Any:
        return multiply._operate(self, other)

    @inline
    def __rmul__(self, other: Any) -> Any:
        return multiply._operate(other, self)

    @inline
    def __truediv__(self, other: Any) -> Any:
        return divide._operate(self, other)

    @inline
    def __rtruediv__(self, other: Any) -> Any:
        return divide._operate(other, self)

    @inline
    def __floordiv__(self, other: Any) -> Any:
        return floor_divide._operate(self, other)

    @inline
    def __rfloordiv__(self, other: Any) -> Any:
        return floor_divide._operate(other, self)

    @inline
    def __mod__(self, other: Any) -> Any:
        return remainder._operate(self, other)

    @inline
    def __rmod__(self, other: Any) -> Any:
        return remainder._operate(other, self)

    @inline
    def __pow__(self, other: Any) -> Any:
        return power._operate(self, other)

    @inline
    def __rpow__(self, other: Any) -> Any:
        return power._operate(other, self)

    @inline
    def __lshift__(self, other: Any) -> Any:
        return left_shift._operate(self, other)

    @inline
    def __rlshift__(self, other: Any) -> Any:
        return left_shift._operate(other, self)

    @inline
    def __rshift__(self, other: Any) -> Any:
        return right_shift._operate(self, other)

    @inline
    def __rrshift__(self, other: Any) -> Any:
        return right_shift._operate(other, self)

    @inline
    def __and__(self, other: Any) -> Any:
        return bitwise_and._operate(self, other)

    @inline
    def __rand__(self, other: Any) -> Any:
        return bitwise_and._operate(other, self)

    @inline
    def __or__(self, other: Any) -> Any:
        return bitwise_or._operate(self, other)

    @inline
    def __ror__(self, other: Any) -> Any:
        return bitwise_or._operate(other, self)

    @inline
    def __xor__(self, other: Any) -> Any:
        return bitwise_xor._operate(self, other)

    @inline
    def __rxor__(self, other: Any) -> Any:
        return bitwise_xor._operate(other, self)

    @inline
    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    @inline
    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    @inline
    def __eq__(self, other: Any) -> Any:
        return equal._operate(self, other)

    @inline
    def __ne__(self, other: Any) -> Any:
        return not_equal._operate(self, other)

    @inline
    def __lt__(self, other: Any) -> Any:
        return less._operate(self, other)

    @inline
    def __le__(self, other: Any) -> Any:
        return less_equal._operate(self, other)

    @inline
    def __gt__(self, other: Any) -> Any:
        return greater._operate(self, other)

    @inline
    def __ge__(self, other: Any) -> Any:
        return greater_equal._operate(self, other)

    @inline
    def __neg__(self) -> Any:
        return negative._operate(self)

    @inline
    def __pos__(self) -> Any:
        return positive(self)

    @inline
    def __abs__(self) -> Any:
        return absolute._operate(self)

    @inline
    def __invert__(self) -> Any:
        return invert(self)
