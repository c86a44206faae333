"""Strings as they are written in source."""

from _xc.binary.octets import Span, byte_at, find_byte, whole
from _xc.intrinsics import memory_length, never_inline
from _xc.numerals.integers import power_text
from _xc.text.builder import Builder
from _xc.text.characters import BACKSLASH, DELETE, DOUBLE_QUOTE, LOWER_A, LOWER_B, QUOTE, SPACE
from _xc.text.utf8 import code_at, is_ascii, next_offset
from _xc.unicode.classes import is_printable


def quote_for(span: Span) -> int:
    return DOUBLE_QUOTE if find_byte(span, QUOTE) >= 0 and find_byte(span, DOUBLE_QUOTE) < 0 else QUOTE


def add_quoted(builder: Builder, code: int, quote: int, printable: bool) -> None:
    named = find_byte(whole(b"\t\n\r"._data), code)
    if named >= 0 or code == quote or code == BACKSLASH:
        builder.add_byte(BACKSLASH)
        builder.add_byte(byte_at(b"tnr"._data, named) if named >= 0 else code)
    elif printable:
        builder.add_code(code)
    else:
        builder.add(escape_sequence(code))


def escape_sequence(code: int) -> str:
    if code < 0x100:
        return "\\x" + power_text(code, 4, LOWER_A, 2)
    return ("\\u" if code < 0x10000 else "\\U") + power_text(code, 4, LOWER_A, 4 if code < 0x10000 else 8)


@never_inline
def quoted_text(text: str) -> str:
    quote = quote_for(text._units())
    builder = Builder()
    builder.add_byte(quote)
    offset = 0
    while offset < memory_length(text._data):
        code = code_at(text._data, offset)
        add_quoted(builder, code, quote, is_printable(code))
        offset = next_offset(text._data, offset)
    builder.add_byte(quote)
    return builder.text()


@never_inline
def quoted_bytes(span: Span, always_escape_quote: bool) -> str:
    """A `bytearray` escapes a single quote even between double ones."""
    quote = quote_for(span)
    builder = Builder()
    builder.add_byte(LOWER_B)
    builder.add_byte(quote)
    for index in range(span.length()):
        byte = span.at(index)
        add_quoted(builder, byte, QUOTE if always_escape_quote else quote, SPACE <= byte < DELETE)
    builder.add_byte(quote)
    return builder.text()


def with_escapes(text: str) -> str:
    if is_ascii(text):
        return text
    builder = Builder()
    for letter in text:
        builder.add(letter if is_ascii(letter) else escape_sequence(ord(letter)))
    return builder.text()
