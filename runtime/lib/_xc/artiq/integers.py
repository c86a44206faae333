"""ARTIQ's integers. One of 64 bits is an `int64`, and one of 32 is a plain `int`.

The compiler infers their widths as ARTIQ does, and calls these where one is made or converted.
"""

from typing import Any

from numpy._scalars import int32, int64

from _xc.artiq.model import note_difference
from _xc.artiq.timeline import reports_differences, rounded, truncated
from _xc.intrinsics import class_of, has_method, i32, inline, lang, make, split, wrap

TWO_TO_63 = 9223372036854775808.0


@lang("artiq_wide")
@inline
def wide(bits: int) -> Any:
    return make(int64, bits)


@inline
def is_array(subject: Any) -> bool:
    return has_method(subject, "reshape")


@inline
def is_integer(subject: Any) -> bool:
    return class_of(subject) is int or isinstance(subject, int64)


@inline
@split
def plain(subject: Any) -> Any:
    """numpy's other scalars become Python's, since ARTIQ has only one kind of each."""
    is_scalar = has_method(subject, "astype") and not is_array(subject)
    return subject.item() if is_scalar and not isinstance(subject, int64) else subject


@inline
@split
def bits_of(subject: Any) -> Any:
    return subject._value_ if isinstance(subject, int64) else subject


@lang("artiq_low_half")
@inline
def low_half(number: int) -> int:
    low = wrap(i32, number)
    if reports_differences() and low != number:
        note_difference()
    return low


@inline
def saturated(number: int) -> int:
    """What RISC-V makes of a float that is too large for 32 bits."""
    if wrap(i32, number) == number:
        return wrap(i32, number)
    if reports_differences():
        note_difference()
    return -0x8000_0000 if number < 0 else 0x7FFF_FFFF


@lang("artiq_widened")
@inline
@split
def widened(subject: Any) -> Any:
    if is_array(subject):
        return subject.astype(int64) if subject._type is int32 else subject
    return wide(plain(subject)) if class_of(subject) is int or isinstance(subject, int32) else subject


@lang("artiq_narrowed")
@inline
@split
def narrowed(subject: Any) -> Any:
    if is_array(subject):
        return subject.astype(int32) if subject._type is int64 else subject
    return low_half(bits_of(subject)) if is_integer(subject) else subject


@inline
@split
def int_(subject: Any) -> int:
    """All 64 bits, as a plain `int`."""
    number = bits_of(plain(subject))
    return truncated(number) if isinstance(number, float) else int(number)


@lang("artiq_int32")
@inline
@split
def int32_(subject: Any) -> int:
    return saturated(int_(subject)) if isinstance(plain(subject), float) else low_half(int_(subject))


@lang("artiq_int64")
@inline
def int64_(subject: Any) -> Any:
    return wide(int_(subject))


@inline
def nearest(number: float) -> int:
    if reports_differences() and abs(number) < TWO_TO_63 and rounded(number) != round(number):
        note_difference()
    return rounded(number)


@lang("artiq_round32")
@inline
@split
def round32_(subject: Any) -> Any:
    number = plain(subject)
    if isinstance(number, float):
        return saturated(nearest(number))
    return number if is_integer(number) else round(number)


@lang("artiq_round64")
@inline
@split
def round64_(subject: Any) -> Any:
    number = plain(subject)
    return wide(nearest(number)) if isinstance(number, float) else round32_(number)


@lang("ArtiqInt32")
class Int32:
    """What an annotation of 32 bits means."""

    @classmethod
    @inline
    @split
    def _pin(cls, subject: Any) -> Any:
        return int32_(subject) if is_integer(plain(subject)) else subject


@lang("ArtiqInt64")
class Int64:
    @classmethod
    @inline
    @split
    def _pin(cls, subject: Any) -> Any:
        return int64_(subject) if is_integer(plain(subject)) else subject
