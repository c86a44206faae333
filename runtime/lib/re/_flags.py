"""The flags. Their numbers are part of their types, so a pattern with flags is still a constant."""

from typing import Any

from _xc.intrinsics import Const, inline, int_value, is_constant, make, value

IGNORE_CASE_BIT = 2
LOCALE_BIT = 4
MULTILINE_BIT = 8
DOT_ALL_BIT = 16
UNICODE_BIT = 32
VERBOSE_BIT = 64
DEBUG_BIT = 128
ASCII_BIT = 256
ALPHABET_BITS = ASCII_BIT | LOCALE_BIT | UNICODE_BIT
NAMES = ("TEMPLATE", "IGNORECASE", "LOCALE", "MULTILINE", "DOTALL", "UNICODE", "VERBOSE", "DEBUG", "ASCII")


@value
class RegexFlag(int):
    _value_: Const

    @inline
    def __new__(cls, value: Const) -> Any:
        return make(RegexFlag, bits_of(value))

    @inline
    def __or__(self, other: Const) -> Any:
        return RegexFlag(self._value_ | bits_of(other)) if isinstance(other, int) else NotImplemented

    @inline
    def __and__(self, other: Const) -> Any:
        return RegexFlag(self._value_ & bits_of(other)) if isinstance(other, int) else NotImplemented

    @inline
    def __xor__(self, other: Const) -> Any:
        return RegexFlag(self._value_ ^ bits_of(other)) if isinstance(other, int) else NotImplemented

    __ror__ = __or__
    __rand__ = __and__
    __rxor__ = __xor__

    def __invert__(self) -> Any:
        return RegexFlag(~self._value_ & 511)

    def __contains__(self, other: Any) -> bool:
        return other._value_ & self._value_ == other._value_

    @property
    def value(self) -> int:
        return self._value_

    def __repr__(self) -> str:
        bits = self._value_
        if bits & 511 == 0:
            return f"re.RegexFlag({bits})" if bits else "re.NOFLAG"
        return flags_text(bits, b"\x08\x01\x02\x05\x03\x04\x06\x00\x07")

    __str__ = __repr__

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)


@inline
def bits_of(flags: Const) -> int:
    if isinstance(flags, RegexFlag):
        return flags._value_
    return int_value(flags) if is_constant(flags) else int_value(flags & -1)


def flags_text(bits: int, order: bytes) -> str:
    names = ["re." + NAMES[place] for place in order if bits >> place & 1]
    if bits & ~511:
        names.append(hex(bits & ~511))
    return "|".join(names)
