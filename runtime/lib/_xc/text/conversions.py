"""The builtins that make text of an object or a number, and the hooks for f-strings."""

from typing import Any, NoReturn

from _xc.binary.octets import new_memory, put
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    Const,
    assume,
    class_of,
    cold,
    exact_add,
    has_method,
    inline,
    lang,
    make,
    memory_length,
    mistake,
    never_inline,
    split,
    unsigned_lt,
)
from _xc.numerals.integers import magnitude_of, power_text
from _xc.text.characters import LOWER_A
from _xc.text.quoting import with_escapes
from _xc.text.utf8 import LAST_CODE, character, is_surrogate
from _xc.unicode.need import note_wide_text


@inline
@split
def text_of(subject: Any) -> str:
    return checked_text(class_of(subject).__str__(subject), "__str__ returned non-string (type {})")


@lang("repr")
@inline
@split
def repr(subject: Any, /) -> str:
    return checked_text(class_of(subject).__repr__(subject), "__repr__ returned non-string (type {})")


@lang("ascii")
def ascii(subject: Any, /) -> str:
    return with_escapes(repr(subject))


@inline
def format(subject: Any, spec: Const = "", /) -> str:
    if not isinstance(spec, str):
        mistake(TypeError, "format() argument 2 must be str, not {}", spec)
    return format_field(subject, spec)


@lang("format_field")
@inline
@split
def format_field(subject: Any, spec: Const) -> str:
    return checked_text(class_of(subject).__format__(subject, spec), "__format__ must return a str, not {}")


@inline
def checked_text(result: Any, complaint: Const) -> str:
    if isinstance(result, str):
        return result._plain()
    mistake(TypeError, complaint, result)


@lang("join_text")
@never_inline
def join_text(parts: Any) -> str:
    length = total = 0
    for part in parts:
        length = exact_add(length, part._length)
        total = exact_add(total, memory_length(part._data))
    data = new_memory(total)
    offset = 0
    for part in parts:
        offset = put(data, offset, part._data)
    return make(str, data, length)


@inline
def chr(number: Any, /) -> str:
    note_wide_text()
    code = to_index(number)
    if not unsigned_lt(code, 0xD800):
        check_high_code(code)
    return character(assume(code, 0, LAST_CODE))


@cold
def check_high_code(code: int) -> None:
    if code > 0x7FFFFFFF:
        fail(OverflowError, "signed integer is greater than maximum")
    if code < -0x80000000:
        fail(OverflowError, "signed integer is less than minimum")
    if not 0 <= code <= LAST_CODE:
        fail(ValueError, "chr() arg not in range(0x110000)")
    if is_surrogate(code):
        stop_unsupported("a str cannot hold a surrogate")


@inline
def ord(letter: Any, /) -> int:
    if not isinstance(letter, (str, bytes, bytearray)):
        mistake(TypeError, "ord() expected string of length 1, but {} found", letter)
    if letter._count() != 1:
        refuse_character(letter._count())
    return letter._code_at(0)


@cold
def refuse_character(length: int) -> NoReturn:
    fail(TypeError, "ord() expected a character, but string of length " + str(length) + " found")


def hex(number: Any, /) -> str:
    return prefixed(number, "0x", 4)


def oct(number: Any, /) -> str:
    return prefixed(number, "0o", 3)


def bin(number: Any, /) -> str:
    return prefixed(number, "0b", 1)


def prefixed(number: Any, prefix: str, bits: int) -> str:
    negative, magnitude = sign_and_magnitude(number)
    digits = prefix + power_text(magnitude, bits, LOWER_A, 1)
    return "-" + digits if negative else digits


@inline
def sign_and_magnitude(number: Any) -> Any:
    """The magnitude is unsigned. An integer that can pass 2**63 has `_unsigned()`."""
    if has_method(number, "_unsigned"):
        return False, number._unsigned()
    integer = to_index(number)
    return integer < 0, magnitude_of(integer)
