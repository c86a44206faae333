"""Base 16, 32 and 64, as in RFC 4648."""

from binascii import Error, a2b_base64, ascii_span, b2a_base64, hexlify, unhexlify
from typing import Any

from _xc.binary.octets import Span, byte_at, find_byte, set_byte, span_of
from _xc.control.raising import fail
from _xc.intrinsics import has_method, make, mistake
from _xc.text.builder import Builder
from _xc.text.characters import EQUALS, to_upper

BASE32_DIGITS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
BASE32_HEX_DIGITS = b"0123456789ABCDEFGHIJKLMNOPQRSTUV"


def encoded_span(s: Any) -> Span:
    if not isinstance(s, str) and not has_method(s, "_span"):
        mistake(TypeError, "argument should be a bytes-like object or ASCII string, not '{}'", s)
    return ascii_span(s)


def swapped(span: Span, old: Span, new: Span) -> bytes:
    if old.length() != new.length():
        fail(AssertionError, repr(make(bytes, (new if old.length() == 2 else old).copy())))
    data = span.copy()
    for index in range(span.length()):
        place = find_byte(old, byte_at(data, index))
        if place >= 0:
            set_byte(data, index, new.at(place))
    return make(bytes, data)


def b64encode(s: Any, altchars: Any = None) -> bytes:
    text = b2a_base64(s, newline=False)
    return text if altchars is None else swapped(text._span(), b"+/"._span(), span_of(altchars))


def b64decode(s: Any, altchars: Any = None, validate: Any = False) -> bytes:
    span = encoded_span(s)
    if altchars is not None:
        return a2b_base64(swapped(span, encoded_span(altchars), b"+/"._span()), strict_mode=bool(validate))
    return a2b_base64(s, strict_mode=bool(validate))


def standard_b64encode(s: Any) -> bytes:
    return b64encode(s)


def standard_b64decode(s: Any) -> bytes:
    return b64decode(s)


def urlsafe_b64encode(s: Any) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: Any) -> bytes:
    return b64decode(s, b"-_")


def b32encode(s: Any) -> bytes:
    return base32_text(span_of(s), BASE32_DIGITS)


def b32hexencode(s: Any) -> bytes:
    return base32_text(span_of(s), BASE32_HEX_DIGITS)


def b32decode(s: Any, casefold: Any = False, map01: Any = None) -> bytes:
    span = encoded_span(s)
    if map01 is not None:
        one = make(bytes, encoded_span(map01).copy())
        span = swapped(swapped(span, b"0"._span(), b"O"._span())._span(), b"1"._span(), one._span())._span()
    return base32_data(span, BASE32_DIGITS, bool(casefold))


def b32hexdecode(s: Any, casefold: Any = False) -> bytes:
    return base32_data(encoded_span(s), BASE32_HEX_DIGITS, bool(casefold))


def base32_text(span: Span, digits: bytes) -> bytes:
    builder = Builder()
    pending = count = 0
    for index in range(span.length()):
        pending, count = (pending << 8 | span.at(index)) & 0xFFF, count + 8
        while count >= 5:
            count -= 5
            builder.add_byte(digits[pending >> count & 31])
    if count > 0:
        builder.add_byte(digits[pending << 5 - count & 31])
    while builder._size & 7:
        builder.add_byte(EQUALS)
    return builder.binary()


def base32_data(span: Span, digits: bytes, any_case: bool) -> bytes:
    if span.length() & 7:
        fail(Error, "Incorrect padding")
    end = span.length()
    while end > 0 and span.at(end - 1) == EQUALS:
        end -= 1
    builder = Builder()
    pending = count = 0
    for index in range(end):
        digit = find_byte(digits._span(), to_upper(span.at(index)) if any_case else span.at(index))
        if digit < 0:
            fail(Error, "Non-base32 digit found")
        pending, count = (pending << 5 | digit) & 0xFFF, count + 5
        if count >= 8:
            count -= 8
            builder.add_byte(pending >> count)
    # A digit that begins no byte is one too many.
    if count >= 5 or span.length() - end >= 8:
        fail(Error, "Incorrect padding")
    return builder.binary()


def b16encode(s: Any) -> bytes:
    return hexlify(s).upper()


def b16decode(s: Any, casefold: Any = False) -> bytes:
    span = encoded_span(s)
    for index in range(span.length()):
        if (
            find_byte(BASE32_HEX_DIGITS._span().part(0, 16), to_upper(span.at(index)) if casefold else span.at(index))
            < 0
        ):
            fail(Error, "Non-base16 digit found")
    return unhexlify(s)
