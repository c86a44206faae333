"""Arithmetic on `int`s under a mask of at most 64 bits, which may wrap."""

from typing import Any

from _xc.intrinsics import (
    has_method,
    inline,
    int_or,
    int_xor,
    lang,
    unsigned_lt,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)
from _xc.numbers.big import is_below_zero, low_bits
from _xc.numbers.integers import refuse_shift


@lang("masked_add")
@inline
def masked_add(left: Any, right: Any) -> int:
    return wrapping_add(low_bits(left), low_bits(right))


@lang("masked_sub")
@inline
def masked_sub(left: Any, right: Any) -> int:
    return wrapping_sub(low_bits(left), low_bits(right))


@lang("masked_mul")
@inline
def masked_mul(left: Any, right: Any) -> int:
    return wrapping_mul(low_bits(left), low_bits(right))


@lang("masked_or")
@inline
def masked_or(left: Any, right: Any) -> int:
    return int_or(low_bits(left), low_bits(right))


@lang("masked_xor")
@inline
def masked_xor(left: Any, right: Any) -> int:
    return int_xor(low_bits(left), low_bits(right))


@lang("masked_neg")
@inline
def masked_neg(number: Any) -> int:
    return wrapping_sub(0, low_bits(number))


@lang("masked_invert")
@inline
def masked_invert(number: Any) -> int:
    return int_xor(low_bits(number), -1)


@lang("masked_lshift")
@inline
def masked_lshift(number: Any, count: Any) -> int:
    if has_method(count, "_narrow") and unsigned_lt(count, 64):
        return wrapping_shl(low_bits(number), count)
    if is_below_zero(count):
        refuse_shift()
    return 0
