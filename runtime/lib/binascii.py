"""Hexadecimal, base 64, uuencoding and checksums."""

from typing import Any

from _xc.binary.hexadecimal import hex_digits
from _xc.binary.items import load_bits
from _xc.binary.octets import Span, byte_at, find_byte, set_byte, span_of, unfilled_memory
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, has_method, make, memory_get, memory_new, mistake, u32
from _xc.text.builder import Builder
from _xc.text.characters import (
    EQUALS,
    LINE_FEED,
    LOWER_A,
    PLUS,
    RETURN,
    SLASH,
    SPACE,
    UPPER_A,
    ZERO,
    digit_value,
    is_digit,
    is_letter,
)
from _xc.text.utf8 import is_ascii

__lang__ = ("written_in_c",)

BACKTICK = 0x60
BASE64_DIGITS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
# What each value of four bits adds to a CRC-32: 64 bytes of flash, where a table for eight bits takes 1 KB.
CRC32_STEPS = (
    b"\x00\x00\x00\x00\x64\x10\xb7\x1d\xc8\x20\x6e\x3b\xac\x30\xd9\x26\x90\x41\xdc\x76\xf4\x51\x6b\x6b"
    b"\x58\x61\xb2\x4d\x3c\x71\x05\x50\x20\x83\xb8\xed\x44\x93\x0f\xf0\xe8\xa3\xd6\xd6\x8c\xb3\x61\xcb"
    b"\xb0\xc2\x64\x9b\xd4\xd2\xd3\x86\x78\xe2\x0a\xa0\x1c\xf2\xbd\xbd"
)


class Error(ValueError): ...


class Incomplete(Exception): ...


def hexlify(data: Any, sep: Any = ABSENT, bytes_per_sep: Any = 1) -> bytes:
    return make(bytes, hex_digits(span_of(data), sep, bytes_per_sep))


def unhexlify(text: Any, /) -> bytes:
    span = ascii_span(text)
    if span.length() & 1:
        fail(Error, "Odd-length string")
    data = memory_new(span.length() >> 1)
    for index in range(span.length()):
        digit = digit_value(span.at(index))
        if digit >= 16:
            fail(Error, "Non-hexadecimal digit found")
        set_byte(data, index >> 1, byte_at(data, index >> 1) << 4 | digit)
    return make(bytes, data)


b2a_hex = hexlify
a2b_hex = unhexlify


def ascii_span(text: Any) -> Span:
    if isinstance(text, str):
        if not is_ascii(text):
            fail(ValueError, "string argument should contain only ASCII characters")
        return text._units()
    if has_method(text, "_span"):
        return text._span()
    mistake(TypeError, "argument should be bytes, buffer or ASCII string, not '{}'", text)


def b2a_base64(data: Any, /, *, newline: Any = True) -> bytes:
    span = span_of(data)
    groups, ends_line = (span.length() + 2) // 3, to_index(newline) != 0
    text = unfilled_memory(4 * groups + ends_line)
    for index in range(groups):
        left = span.length() - 3 * index
        group = span.at(3 * index) << 16
        group |= (span.at(3 * index + 1) << 8 if left > 1 else 0) | (span.at(3 * index + 2) if left > 2 else 0)
        for place in range(4):
            digit = byte_at(BASE64_DIGITS._data, group >> 18 - 6 * place & 63)
            set_byte(text, 4 * index + place, digit if place <= left else EQUALS)
    if ends_line:
        set_byte(text, 4 * groups, LINE_FEED)
    return make(bytes, text)


def base64_value(code: int) -> int:
    """-1 if it is no digit."""
    if is_letter(code):
        return code - UPPER_A if code < LOWER_A else code - LOWER_A + 26
    return code - ZERO + 52 if is_digit(code) else 62 if code == PLUS else 63 if code == SLASH else -1


def a2b_base64(text: Any, /, *, strict_mode: Any = False) -> bytes:
    span, strict = ascii_span(text), to_index(strict_mode) != 0
    if strict and span.length() > 0 and span.at(0) == EQUALS:
        fail(Error, "Leading padding not allowed")
    builder = Builder()
    digits = pads = pending = 0
    padded = False
    for index in range(span.length()):
        if span.at(index) == EQUALS:
            padded = True
            pads += 1 if digits & 3 >= 2 else 0
            if (digits & 3) + pads >= 4:
                if strict and index + 1 < span.length():
                    fail(Error, "Excess data after padding")
                return builder.binary()
            continue
        digit = base64_value(span.at(index))
        if strict and (digit < 0 or padded):
            fail(Error, "Only base64 data is allowed" if digit < 0 else "Discontinuous padding not allowed")
        if digit >= 0:
            pending = (pending << 6 | digit) & 0xFFF
            if digits & 3:
                builder.add_byte(pending >> 6 - 2 * (digits & 3))
            digits, pads = digits + 1, 0
    if digits & 3 == 1:
        count = f"number of data characters ({digits})"
        fail(Error, f"Invalid base64-encoded string: {count} cannot be 1 more than a multiple of 4")
    if digits & 3:
        fail(Error, "Incorrect padding")
    return builder.binary()


def crc32(data: Any, crc: Any = 0, /) -> int:
    state = ~to_index(crc) & 0xFFFF_FFFF
    span = span_of(data)
    for index in range(span.length()):
        state ^= span.at(index)
        state = state >> 4 ^ memory_get(CRC32_STEPS._data, u32, (state & 15) << 2)
        state = state >> 4 ^ memory_get(CRC32_STEPS._data, u32, (state & 15) << 2)
    return state ^ 0xFFFF_FFFF


def crc_hqx(data: Any, crc: Any, /) -> int:
    state = to_index(crc) & 0xFFFF
    span = span_of(data)
    for index in range(span.length()):
        # Eight steps of the polynomial x**16 + x**12 + x**5 + 1 at once.
        top = state >> 8 ^ span.at(index)
        top ^= top >> 4
        state = (state << 8 ^ top << 12 ^ top << 5 ^ top) & 0xFFFF
    return state


def b2a_uu(data: Any, /, *, backtick: Any = False) -> bytes:
    span, zero = span_of(data), BACKTICK if to_index(backtick) else SPACE
    if span.length() > 45:
        fail(Error, "At most 45 bytes at once")
    builder = Builder()
    builder.add_byte(SPACE + span.length() if span.length() else zero)
    for start in range(0, span.length(), 3):
        count = min(span.length() - start, 3)
        group = load_bits(span.data, span.start + start, count, False) << 8 * (3 - count)
        for shift in range(18, -1, -6):
            builder.add_byte(SPACE + (group >> shift & 63) if group >> shift & 63 else zero)
    builder.add_byte(LINE_FEED)
    return builder.binary()


def a2b_uu(text: Any, /) -> bytes:
    span = ascii_span(text)
    length = (span.at(0) if span.length() else 0) - SPACE & 63
    builder = Builder()
    pending = bits = 0
    index = 1
    while builder._size < length:
        # Mail may have dropped the spaces at the end of a line.
        code = span.at(index) if index < span.length() else SPACE
        if code == LINE_FEED or code == RETURN:
            code = SPACE
        if not SPACE <= code <= BACKTICK:
            fail(Error, "Illegal char")
        pending, bits, index = (pending << 6 | code - SPACE & 63) & 0xFFF, bits + 6, index + 1
        if bits >= 8:
            bits -= 8
            builder.add_byte(pending >> bits)
    for index in range(index, span.length()):
        if find_byte(b" `\r\n"._span(), span.at(index)) < 0:
            fail(Error, "Trailing garbage")
    return builder.binary()
