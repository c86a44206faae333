"""The builtins that make text of an object or a number, and the hooks for f-strings."""

from typing import Any, NoReturn

from _xc.binary.octets import LARGEST_SIZE, put, unfilled_memory
from _xc.containers.indexing import checked_length, to_index
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    Const,
    Memory,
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
    split,
    tuple_length,
    unsigned_lt,
    wrapping_add,
)
from _xc.numbers.big import Big, Wide
from _xc.numerals.integers import magnitude_of, power_text
from _xc.text.characters import LOWER_A
from _xc.text.quoting import with_escapes
from _xc.text.utf8 import LAST_CODE, character, first_code, is_surrogate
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
def join_text(parts: Any) -> str:
    length, total = sizes_of(parts)
    data = unfilled_memory(total)
    put_parts(data, 0, parts)
    return make(str, data, length)


@inline
def sizes_of(parts: Any) -> Any:
    """In characters, and in bytes."""
    if tuple_length(parts) == 0:
        return 0, 0
    length, total = sizes_of(parts[1:])
    return wrapping_add(length, parts[0]._length) & LARGEST_SIZE, checked_length(
        exact_add(total, memory_length(parts[0]._data))
    )


@inline
def put_parts(data: Memory, offset: int, parts: Any) -> None:
    if tuple_length(parts):
        put_parts(data, put(data, offset, parts[0]._data), parts[1:])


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
    return first_code(letter._data) if isinstance(letter, str) else letter._code_at(0)


@cold
def refuse_character(length: int) -> NoReturn:
    fail(TypeError, "ord() expected a character, but string of length " + str(length) + " found")


def hex(number: Any, /) -> str:
    return prefixed(number, "0x", 4)


def oct(number: Any, /) -> str:
    return prefixed(number, "0o", 3)


def bin(number: Any, /) -> str:
    return prefixed(number, "0b", 1)


def prefixed(number: Any, prefix: str, bits: Const) -> str:
    negative, magnitude = sign_and_magnitude(number)
    if isinstance(magnitude, Wide):
        digits = prefix + magnitude._digits(1 << bits, LOWER_A)
    else:
        digits = prefix + power_text(magnitude, bits, LOWER_A, 1)
    return "-" + digits if negative else digits


@inline
def sign_and_magnitude(number: Any) -> Any:
    """The magnitude is unsigned, or a wide `int` that stands for its own."""
    if isinstance(number, Big):
        return number._is_negative(), number
    if has_method(number, "_unsigned"):
        return False, number._unsigned()
    integer = to_index(number)
    return integer < 0, magnitude_of(integer)
