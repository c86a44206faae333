"""Base 85, with the digits of Ascii85 or of RFC 1924."""

from base64._rfc4648 import encoded_span
from typing import Any

from _xc.binary.octets import Span, ends_with, find_byte, span_of, starts_with
from _xc.control.raising import fail
from _xc.text.builder import Builder

DIGITS = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
FIRST_ASCII_DIGIT = 0x21
# In Ascii85 one letter stands for each of these groups.
ZEROS = 0x7A
SPACES = 0x79
FOUR_SPACES = 0x2020_2020


def b85encode(b: Any, pad: Any = False) -> bytes:
    return encoded(span_of(b), bool(pad), False, False)


def a85encode(b: Any, *, foldspaces: Any = False, wrapcol: int = 0, pad: Any = False, adobe: Any = False) -> bytes:
    text = (b"<~" if adobe else b"") + encoded(span_of(b), bool(pad), True, bool(foldspaces))
    if wrapcol:
        width = max(wrapcol, 2 if adobe else 1)
        lines = [text[start : start + width] for start in range(0, len(text), width)]
        text = b"\n".join(lines) + (b"\n" if adobe and len(lines[-1]) + 2 > width else b"")
    return text + b"~>" if adobe else text


def encoded(span: Span, pads: bool, is_ascii85: bool, folds_spaces: bool) -> bytes:
    builder = Builder()
    for start in range(0, span.length(), 4):
        count = min(span.length() - start, 4)
        group = 0
        for index in range(4):
            group = group << 8 | (span.at(start + index) if index < count else 0)
        shown = 5 if pads else count + 1
        if is_ascii85 and shown == 5 and (group == 0 or (group == FOUR_SPACES and folds_spaces)):
            builder.add_byte(SPACES if group else ZEROS)
            continue
        for weight in (52_200_625, 614_125, 7_225, 85, 1)[:shown]:
            digit = group // weight % 85
            builder.add_byte(FIRST_ASCII_DIGIT + digit if is_ascii85 else DIGITS[digit])
    return builder.binary()


def add_group(builder: Builder, group: int, digits: int) -> bool:
    """Gives whether it fits in four bytes. The digits that it lacks count as the highest."""
    for _ in range(digits, 5):
        group = group * 85 + 84
    for index in range(digits - 1):
        builder.add_byte(group >> 24 - 8 * index)
    return group >> 32 == 0


def b85decode(b: Any) -> bytes:
    span = encoded_span(b)
    builder = Builder()
    for start in range(0, span.length(), 5):
        end, group = min(start + 5, span.length()), 0
        for index in range(start, end):
            digit = find_byte(DIGITS._span(), span.at(index))
            if digit < 0:
                fail(ValueError, f"bad base85 character at position {index}")
            group = group * 85 + digit
        if not add_group(builder, group, end - start):
            fail(ValueError, f"base85 overflow in hunk starting at byte {start}")
    return builder.binary()


def a85decode(b: Any, *, foldspaces: Any = False, adobe: Any = False, ignorechars: Any = b" \t\n\r\v") -> bytes:
    span = encoded_span(b)
    if adobe:
        if not ends_with(span, b"~>"._span()):
            fail(ValueError, "Ascii85 encoded byte sequences must end with b'~>'")
        span = span.part(min(2, span.length() - 2) if starts_with(span, b"<~"._span()) else 0, span.length() - 2)
    builder = Builder()
    group = digits = 0
    for index in range(span.length()):
        code = span.at(index)
        if 0 <= code - FIRST_ASCII_DIGIT < 85:
            group, digits = group * 85 + code - FIRST_ASCII_DIGIT, digits + 1
        elif code == ZEROS or (code == SPACES and foldspaces):
            if digits:
                fail(ValueError, chr(code) + " inside Ascii85 5-tuple")
            group, digits = 0 if code == ZEROS else FOUR_SPACES, 5
        elif code not in ignorechars:
            fail(ValueError, "Non-Ascii85 digit found: " + chr(code))
        if digits == 5:
            add_ascii85_group(builder, group, 5)
            group = digits = 0
    if digits:
        add_ascii85_group(builder, group, digits)
    return builder.binary()


def add_ascii85_group(builder: Builder, group: int, digits: int) -> None:
    if not add_group(builder, group, digits):
        fail(ValueError, "Ascii85 overflow")
