"""`int`, `float` and `complex` from text."""

from typing import Any, NoReturn

from _xc.binary.octets import Span, byte_at, set_byte, whole
from _xc.intrinsics import (
    assume,
    cold,
    converts_to_big_ints,
    exact_add,
    exact_mul,
    exact_sub,
    float_div,
    inline,
    int_to_float,
    make,
    memory_new,
    never_inline,
    unsigned_lt,
)
from _xc.numbers.big import from_whole
from _xc.numerals.digits import MOST_DIGITS, Digits, exact_digits, nearest_float
from _xc.numerals.scanner import Scanner
from _xc.numerals.wholes import read_whole
from _xc.text.characters import (
    ASCII_END,
    LEFT_PARENTHESIS,
    LOWER_B,
    LOWER_E,
    LOWER_J,
    LOWER_O,
    LOWER_X,
    MINUS,
    PLUS,
    POINT,
    QUESTION_MARK,
    RIGHT_PARENTHESIS,
    SPACE,
    UNDERSCORE,
    ZERO,
    digit_value,
    is_digit,
)
from _xc.text.utf8 import code_at, is_ascii, next_offset
from _xc.unicode.classes import decimal_value, is_whitespace
from _xc.unicode.need import require_tables

NOT_SHORT = -0x8000_0000


@inline
def parse_int(text: Any, base: int) -> int:
    number = read_short_int(bytes_of(text), base) if 2 <= base <= 16 else NOT_SHORT
    return number if number != NOT_SHORT else parse_any_int(text, base)


@inline
def bytes_of(text: Any) -> Span:
    return whole(text._data) if isinstance(text, str) else text._span()


def read_short_int(span: Span, base: int) -> int:
    """Nothing but a few digits, perhaps after a minus."""
    if not 0 < span.length() <= (9 if base <= 10 else 7):
        return NOT_SHORT
    negative = span.at(0) == MINUS and span.length() > 1
    number, offset = 0, exact_add(span.start, 1 if negative else 0)
    while offset < span.end:
        digit = exact_sub(byte_at(span.data, offset), ZERO) if base <= 10 else digit_value(byte_at(span.data, offset))
        if not unsigned_lt(digit, base):
            return NOT_SHORT
        number, offset = assume(exact_add(exact_mul(number, base), digit), 0, 999_999_999), exact_add(offset, 1)
    return -number if negative else number


@never_inline
def parse_any_int(text: Any, base: int) -> int:
    if base != 0 and not 2 <= base <= 36:
        raise ValueError("int() base must be >= 2 and <= 36, or 0")
    number = read_int(ascii_form(text), base)
    if number is None:
        invalid_literal(repr(text if isinstance(text, str) else make(bytes, text._span().copy())), base)
    return number


@cold
def invalid_literal(shown: str, base: int) -> NoReturn:
    raise ValueError(f"invalid literal for int() with base {base}: {shown[:200]}")


def parse_float(text: Any) -> float:
    number = read_short_float(bytes_of(text))
    return parse_any_float(text) if number is None else number


def read_short_float(span: Span) -> float | None:
    """Both the digits and the power of ten are exact as floats, so there is only one rounding."""
    if not 0 < span.length() <= exact_digits() or not is_digit(span.at(exact_sub(span.length(), 1))):
        return None
    negative = span.at(0) == MINUS
    digits, power, offset = 0, 0, exact_add(span.start, 1 if negative else 0)
    while offset < span.end:
        code = byte_at(span.data, offset)
        if is_digit(code):
            digits, power = exact_add(exact_mul(digits, 10), exact_sub(code, ZERO)), exact_mul(power, 10)
        elif code == POINT and power == 0:
            power = 1
        else:
            return None
        offset = exact_add(offset, 1)
    number = float_div(int_to_float(digits), int_to_float(power)) if power else int_to_float(digits)
    return -number if negative else number


@never_inline
def parse_any_float(text: Any) -> float:
    scanner = Scanner(ascii_form(text))
    scanner.skip_spaces()
    number = read_signed_float(scanner)
    if number is None or not scanner.at_end():
        raise ValueError("could not convert string to float: " + repr(text))
    return number


def parse_complex(text: str) -> complex:
    span = ascii_form(text)
    for index in range(span.length()):
        between_digits = 0 < index < span.length() - 1 and is_digit(span.at(index - 1)) and is_digit(span.at(index + 1))
        if span.at(index) == UNDERSCORE and not between_digits:
            raise ValueError("could not convert string to complex: " + repr(text))
    scanner = Scanner(span)
    scanner.skip_spaces()
    bracketed = scanner.take(LEFT_PARENTHESIS)
    scanner.skip_spaces()
    number = read_complex(scanner)
    scanner.skip_spaces()
    if number is None or (bracketed and not scanner.take(RIGHT_PARENTHESIS)) or not scanner.at_end():
        raise ValueError("complex() arg is a malformed string")
    return number


def ascii_form(text: Any) -> Span:
    if not isinstance(text, str):
        return text._span()
    return whole(text._data) if is_ascii(text) else with_ascii_digits(text)


@cold
def with_ascii_digits(text: str) -> Span:
    require_tables()
    data = memory_new(text._length)
    offset = 0
    for index in range(text._length):
        code = code_at(text._data, offset)
        if code >= ASCII_END:
            digit = decimal_value(code)
            code = SPACE if is_whitespace(code) else ZERO + digit if digit >= 0 else QUESTION_MARK
        set_byte(data, index, code)
        offset = next_offset(text._data, offset)
    return whole(data)


def read_int(span: Span, base: int) -> int | None:
    scanner = Scanner(span)
    scanner.skip_spaces()
    negative = scanner.take_sign()
    radix = read_radix(scanner, base)
    only_zeros = base == 0 and radix == 10 and scanner.peek() == ZERO
    # Check the form first, so that a long malformed text is a ValueError and no overflow.
    start, count = scanner.offset, 0
    while scanner.take_digit(1 if only_zeros else radix, True) >= 0:
        count = exact_add(count, 1)
    if scanner.offset == start or not scanner.at_end():
        return None
    scanner.offset = start
    if converts_to_big_ints():
        return from_whole(read_whole(scanner, radix, count, negative))
    number = 0
    while (digit := scanner.take_digit(radix, True)) >= 0:
        number = number * radix + (-digit if negative else digit)
    return number


def read_radix(scanner: Scanner, base: int) -> int:
    letter = scanner.peek(1)
    named = 16 if letter == LOWER_X else 8 if letter == LOWER_O else 2 if letter == LOWER_B else -1
    if named > 0 and (base == 0 or base == named) and scanner.take_prefix(letter):
        scanner.take(UNDERSCORE)
        return named
    return 10 if base == 0 else base


def read_signed_float(scanner: Scanner) -> float | None:
    """Takes nothing if no number follows."""
    start = scanner.offset
    negative = scanner.take_sign()
    number = scanner.take_special()
    if number is None:
        if not is_digit(scanner.peek(1 if scanner.peek() == POINT else 0)):
            scanner.offset = start
            return None
        number = nearest_float(read_digits(scanner))
    return -number if negative else number


def read_digits(scanner: Scanner) -> Digits:
    available = scanner._end - scanner.offset
    data = memory_new(available if available < MOST_DIGITS else MOST_DIGITS)
    seen = count = point = 0
    in_fraction = False
    while True:
        digit = scanner.take_digit(10, True)
        if digit < 0:
            if in_fraction or not scanner.take(POINT):
                break
            in_fraction = True
        elif digit == 0 and seen == 0:
            point -= 1 if in_fraction else 0
        else:
            seen += 1
            point += 0 if in_fraction else 1
            if digit != 0:
                # Of the digits past the limit, all that matters is whether any is not zero.
                count = seen if seen < MOST_DIGITS else MOST_DIGITS
                set_byte(data, count - 1, digit)
    point += scanner.take_exponent(LOWER_E, True)
    return Digits(data, count, -999 if point < -999 else 999 if point > 999 else point)


def read_complex(scanner: Scanner) -> complex | None:
    real = read_signed_float(scanner)
    if real is None:
        real = 0.0
    elif scanner.take(LOWER_J):
        return complex(0.0, real)
    elif scanner.peek() != PLUS and scanner.peek() != MINUS:
        return complex(real, 0.0)
    imaginary = read_signed_float(scanner)
    if imaginary is None:
        imaginary = -1.0 if scanner.take_sign() else 1.0
    return complex(real, imaginary) if scanner.take(LOWER_J) else None
