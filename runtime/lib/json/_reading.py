"""From JSON text to values."""

from json.decoder import JSONDecodeError
from typing import Any, NoReturn

from _xc.binary.octets import Span, byte_at, find_byte, starts_with
from _xc.intrinsics import (
    cold,
    converts_to_big_ints,
    exact_add,
    make,
    memory_length,
    mistake,
    never_inline,
    shared,
    size,
    value,
)
from _xc.numbers.floats import INFINITY, not_a_number
from _xc.numerals.int_bytes import load_int
from _xc.numerals.parsing import read_signed_float
from _xc.numerals.scanner import Scanner
from _xc.text.builder import Builder
from _xc.text.characters import (
    BACKSLASH,
    CASE_BIT,
    DOUBLE_QUOTE,
    LINE_FEED,
    LOWER_E,
    MINUS,
    PLUS,
    POINT,
    RETURN,
    SPACE,
    TAB,
    ZERO,
    digit_value,
    is_digit,
)
from _xc.text.codecs import decoded
from _xc.text.utf8 import LAST_CODE, is_surrogate, text_between
from _xc.unicode.need import note_wide_text

END = -1
COMMA = 0x2C
COLON = 0x3A
LEFT_BRACKET = 0x5B
RIGHT_BRACKET = 0x5D
LOWER_U = 0x75
LEFT_BRACE = 0x7B
RIGHT_BRACE = 0x7D
# Each letter that may follow a backslash, above what it stands for.
ESCAPE_LETTERS = b'"\\bfnrt/'
ESCAPED_BYTES = b'"\\\b\f\n\r\t/'


@value
class Hooks:
    """Each is a function or `None`."""

    objects: Any
    pairs: Any
    floats: Any
    ints: Any
    constants: Any


def read_value(cursor: "Cursor", hooks: Hooks) -> Any:
    if cursor.take(DOUBLE_QUOTE):
        return cursor.rest_of_string()
    if cursor.take(LEFT_BRACE):
        return read_object(cursor, hooks)
    if cursor.take(LEFT_BRACKET):
        return read_array(cursor, hooks)
    if cursor.take_word("null"):
        return None
    if cursor.take_word("true"):
        return True
    if cursor.take_word("false"):
        return False
    return read_number(cursor, hooks)


def read_array(cursor: "Cursor", hooks: Hooks) -> Any:
    items = []
    more = cursor.has_first(RIGHT_BRACKET)
    while more:
        items.append(read_value(cursor, hooks))
        more = cursor.has_another(RIGHT_BRACKET)
    return items


def read_object(cursor: "Cursor", hooks: Hooks) -> Any:
    from_pairs, from_dict = hooks.pairs, hooks.objects
    members = {} if from_pairs is None else []
    more = cursor.has_first(RIGHT_BRACE)
    while more:
        key = cursor.key()
        member = read_value(cursor, hooks)
        if isinstance(members, dict):
            members[key] = member
        else:
            members.append((key, member))
        more = cursor.has_another(RIGHT_BRACE)
    if from_pairs is not None:
        return from_pairs(members)
    return members if from_dict is None else from_dict(members)


@never_inline
def read_number(cursor: "Cursor", hooks: Hooks) -> Any:
    to_constant, to_float, to_int = hooks.constants, hooks.floats, hooks.ints
    start = cursor.offset
    if cursor.take_word("NaN"):
        return not_a_number() if to_constant is None else to_constant("NaN")
    negative = cursor.take(MINUS)
    if cursor.take_word("Infinity"):
        if to_constant is None:
            return -INFINITY if negative else INFINITY
        return to_constant(cursor.text_from(start))
    if not cursor.take(ZERO) and not cursor.take_digits(0):
        cursor.refuse("Expecting value", start)
    if cursor.take_fraction_and_exponent():
        return cursor.float_from(start) if to_float is None else to_float(cursor.text_from(start))
    return cursor.int_from(start, negative) if to_int is None else to_int(cursor.text_from(start))


@shared
class Cursor:
    _text: str
    offset: size

    def __init__(self, text: str, is_strict: bool) -> None:
        self._text = text
        self.offset = 0
        self._is_strict = is_strict

    @never_inline
    def peek(self, ahead: int) -> int:
        data, offset = self._text._data, exact_add(self.offset, ahead)
        return byte_at(data, offset) if offset < memory_length(data) else END

    @never_inline
    def take(self, code: int) -> bool:
        if self.peek(0) != code:
            return False
        self.offset = exact_add(self.offset, 1)
        return True

    @never_inline
    def take_word(self, word: str) -> bool:
        data = self._text._data
        if not starts_with(Span(data, self.offset, memory_length(data)), word._units()):
            return False
        self.offset = exact_add(self.offset, len(word))
        return True

    @never_inline
    def skip_spaces(self) -> None:
        while (code := self.peek(0)) == SPACE or code == LINE_FEED or code == RETURN or code == TAB:
            self.offset = exact_add(self.offset, 1)

    def require_end(self) -> None:
        if self.peek(0) != END:
            self.refuse("Extra data", self.offset)

    @cold
    def refuse(self, message: str, offset: int) -> NoReturn:
        raise JSONDecodeError(message, self._text, self._text._index_of(offset))

    def has_first(self, closer: int) -> bool:
        self.skip_spaces()
        return not self.take(closer)

    @never_inline
    def has_another(self, closer: int) -> bool:
        self.skip_spaces()
        if self.take(closer):
            return False
        if not self.take(COMMA):
            self.refuse("Expecting ',' delimiter", self.offset)
        self.skip_spaces()
        return True

    @never_inline
    def key(self) -> str:
        """Takes the colon too."""
        if not self.take(DOUBLE_QUOTE):
            self.refuse("Expecting property name enclosed in double quotes", self.offset)
        key = self.rest_of_string()
        self.skip_spaces()
        if not self.take(COLON):
            self.refuse("Expecting ':' delimiter", self.offset)
        self.skip_spaces()
        return key

    def text_from(self, start: int) -> str:
        return text_between(self._text, start, self.offset)

    def take_digits(self, ahead: int) -> bool:
        """Takes nothing unless a digit is that far ahead."""
        if not is_digit(self.peek(ahead)):
            return False
        while is_digit(self.peek(ahead)):
            ahead = exact_add(ahead, 1)
        self.offset = exact_add(self.offset, ahead)
        return True

    def take_fraction_and_exponent(self) -> bool:
        has_fraction = self.peek(0) == POINT and self.take_digits(1)
        signed = self.peek(1) == PLUS or self.peek(1) == MINUS
        return (self.peek(0) | CASE_BIT == LOWER_E and self.take_digits(2 if signed else 1)) or has_fraction

    def int_from(self, start: int, negative: bool) -> Any:
        if converts_to_big_ints() and self.offset - start > 18:
            return int(self.text_from(start))
        number = 0
        for offset in range(start + negative, self.offset):
            digit = byte_at(self._text._data, offset) - ZERO
            number = number * 10 + (-digit if negative else digit)
        return number

    def float_from(self, start: int) -> float:
        number = read_signed_float(Scanner(Span(self._text._data, start, self.offset)))
        return 0.0 if number is None else number

    @never_inline
    def rest_of_string(self) -> str:
        """What follows an opening quote."""
        start = self.offset
        plain = self.plain_run(start)
        if self.take(DOUBLE_QUOTE):
            return text_between(self._text, start, plain.end)
        builder = Builder()
        builder.add_span(plain)
        while self.take(BACKSLASH):
            if self.peek(0) != END:
                builder.add_code(self.escaped_code())
            builder.add_span(self.plain_run(start))
        self.take(DOUBLE_QUOTE)
        return builder.text()

    def plain_run(self, string_start: int) -> Span:
        """Takes everything up to the next quote or backslash."""
        data = self._text._data
        start = offset = self.offset
        while offset < memory_length(data):
            code = byte_at(data, offset)
            if code == DOUBLE_QUOTE or code == BACKSLASH:
                self.offset = offset
                return Span(data, start, offset)
            if code < SPACE and self._is_strict:
                self.refuse("Invalid control character at", offset)
            offset = exact_add(offset, 1)
        self.refuse("Unterminated string starting at", string_start - 1)

    def escaped_code(self) -> int:
        note_wide_text()
        if self.peek(0) != LOWER_U:
            place = find_byte(ESCAPE_LETTERS._span(), self.peek(0))
            if place < 0:
                self.refuse("Invalid \\escape", self.offset - 1)
            self.offset += 1
            return byte_at(ESCAPED_BYTES._data, place)
        code = self.utf16_unit()
        if code >> 10 == 0x36 and self.peek(0) == BACKSLASH and self.peek(1) == LOWER_U:
            self.offset += 1
            low = self.utf16_unit()
            if low >> 10 == 0x37:
                return (code - 0xD7C0) << 10 | low & 0x3FF
        return self.lone_surrogate(code) if is_surrogate(code) else code

    def utf16_unit(self) -> int:
        unit = 0
        for ahead in range(1, 5):
            digit = digit_value(self.peek(ahead))
            if digit >= 16 or self.peek(5) == END:
                self.refuse("Invalid \\uXXXX escape", self.offset)
            unit = (unit << 4 | digit) & 0xFFFF
        self.offset += 5
        return unit

    @cold
    def lone_surrogate(self, code: int) -> int:
        """No `str` holds one, so this stops the program as `chr` does, unless the string is cut short anyway."""
        ahead = 0
        while (following := self.peek(ahead)) != DOUBLE_QUOTE:
            if following == END:
                return SPACE
            ahead += 2 if following == BACKSLASH else 1
        return ord(chr(code))


def document_text(source: Any) -> str:
    if isinstance(source, str):
        if starts_with(source._units(), "\ufeff"._units()):
            raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", source._plain(), 0)
        return source
    if isinstance(source, (bytes, bytearray)):
        return decoded_document(source._span())
    mistake(TypeError, "the JSON object must be str, bytes or bytearray, not {}", source)


def decoded_document(span: Span) -> str:
    """Without a mark, the encoding shows in the zeros of the first character, which is ASCII."""
    length = span.length()
    if starts_with(span, b"\xff\xfe\0\0"._span()) or starts_with(span, b"\0\0\xfe\xff"._span()):
        return utf32_text(span, 4, span.at(0) != 0)
    if starts_with(span, b"\xff\xfe"._span()) or starts_with(span, b"\xfe\xff"._span()):
        return decoded(span, "utf-16", "strict")
    if length == 2 or length >= 4:
        if span.at(0) == 0:
            return (
                utf32_text(span, 0, False) if length > 2 and span.at(1) == 0 else decoded(span, "utf-16-be", "strict")
            )
        if span.at(1) == 0:
            is_wide = length > 2 and span.at(2) | span.at(3) == 0
            return utf32_text(span, 0, True) if is_wide else decoded(span, "utf-16-le", "strict")
    return decoded(span.part(3 if starts_with(span, "\ufeff"._units()) else 0, length), "utf-8", "strict")


@cold
def utf32_text(span: Span, first: int, little: bool) -> str:
    builder = Builder()
    for start in range(first, span.length(), 4):
        end = min(start + 4, span.length())
        code = load_int(span.part(start, end), little, False)
        if end - start < 4 or code > LAST_CODE:
            reason = "truncated data" if end - start < 4 else "code point not in range(0x110000)"
            raise UnicodeDecodeError(
                "utf-32-le" if little else "utf-32-be", make(bytes, span.copy()), start, end, reason
            )
        builder.add(chr(code))
    return builder.text()
