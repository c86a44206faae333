"""Between text and bytes. A literal name picks its codec, and its way with errors, at compile time."""

from typing import Any, NoReturn

from _xc.binary.ascii_case import lower_case
from _xc.binary.octets import Span, ascii_prefix
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    Const,
    Memory,
    constant_ord,
    exact_add,
    exact_sub,
    has_method,
    is_constant,
    make,
    mistake,
    unsupported,
)
from _xc.numerals.int_bytes import load_int
from _xc.text.builder import Builder
from _xc.text.characters import ASCII_END, UPPER_A
from _xc.text.quoting import escape_sequence
from _xc.text.utf8 import ascii_text, is_ascii, is_surrogate
from _xc.unicode.need import note_wide_text

SUPPORTED = "the encodings are utf-8, utf-16, utf-16-le, utf-16-be, ascii and latin-1"
HANDLERS = "the error handlers are strict, ignore, replace, backslashreplace and xmlcharrefreplace"


def codec_name(encoding: Const) -> str:
    key = "|" + normalised(encoding) + "|"
    if key in "|utf-8|utf8|u8|utf|":
        return "utf-8"
    if key in "|ascii|us-ascii|":
        return "ascii"
    if key in "|latin-1|latin1|latin|l1|iso-8859-1|iso8859-1|":
        return "latin-1"
    if key in "|utf-16|utf16|":
        return "utf-16"
    if key in "|utf-16-le|utf-16le|":
        return "utf-16-le"
    if key in "|utf-16-be|utf-16be|":
        return "utf-16-be"
    if is_constant(encoding):
        unsupported("this encoding is not supported", SUPPORTED)
    stop_unsupported(SUPPORTED)


def normalised(name: Const) -> str:
    if not is_constant(name):
        return ascii_text(lower_case(name._units())).replace("_", "-") if is_ascii(name) else ""
    if name == "":
        return ""
    if name[0] in "ABCDEFGHIJKLMNOPQRSTUVWXYZ":
        return "abcdefghijklmnopqrstuvwxyz"[constant_ord(name[0]) - UPPER_A] + normalised(name[1:])
    return ("-" if name[0] in "_ " else name[0]) + normalised(name[1:])


def check_names(function: Const, encoding: Const, errors: Const) -> None:
    if not isinstance(encoding, str):
        mistake(TypeError, "{!c}() argument 'encoding' must be str, not {}", function, encoding)
    if not isinstance(errors, str):
        mistake(TypeError, "{!c}() argument 'errors' must be str, not {}", function, errors)


def refuse_handler(errors: Const) -> NoReturn:
    if "|" + errors + "|" not in "|surrogateescape|surrogatepass|namereplace|xmlcharrefreplace|":
        fail(LookupError, f"unknown error handler name '{errors}'")
    if is_constant(errors):
        unsupported("this error handler is not supported", HANDLERS)
    stop_unsupported(HANDLERS)


def encoded(text: str, encoding: Const, errors: Const) -> Memory:
    """The result may be the text's own memory."""
    check_names("encode", encoding, errors)
    codec = codec_name(encoding)
    if codec == "utf-8":
        return text._data
    if "16" in codec:
        return utf16_encoded("\ufeff" + text if codec == "utf-16" else text, codec != "utf-16-be")
    return text._data if is_ascii(text) else narrowed(text, codec, 128 if codec == "ascii" else 256, errors)


def narrowed(text: str, codec: str, limit: int, errors: Const) -> Memory:
    builder = Builder()
    for index, letter in enumerate(text):
        code = ord(letter)
        if code < limit:
            builder.add_byte(code)
        elif errors == "strict":
            end = index + 1
            while end < len(text) and ord(text[end]) >= limit:
                end += 1
            raise UnicodeEncodeError(codec, text, index, end, f"ordinal not in range({limit})")
        elif errors == "replace":
            builder.add("?")
        elif errors == "backslashreplace":
            builder.add(escape_sequence(code))
        elif errors == "xmlcharrefreplace":
            builder.add(f"&#{code};")
        elif errors != "ignore":
            refuse_handler(errors)
    return builder.memory()


def utf16_encoded(text: str, little: bool) -> Memory:
    builder = Builder()
    for letter in text:
        code = ord(letter)
        if code > 0xFFFF:
            add_unit(builder, 0xD7C0 + (code >> 10), little)
            code = 0xDC00 | code & 0x3FF
        add_unit(builder, code, little)
    return builder.memory()


def add_unit(builder: Builder, unit: int, little: bool) -> None:
    builder.add_byte(unit if little else unit >> 8)
    builder.add_byte(unit >> 8 if little else unit)


def decoded_object(source: Any, encoding: Const, errors: Const) -> str:
    check_names("str", encoding, errors)
    if isinstance(source, str):
        mistake(TypeError, "decoding str is not supported")
    if not has_method(source, "_span"):
        mistake(TypeError, "decoding to str: need a bytes-like object, {} found", source)
    return decoded(source._span(), encoding, errors)


def decoded(span: Span, encoding: Const, errors: Const) -> str:
    check_names("decode", encoding, errors)
    codec = codec_name(encoding)
    if "16" in codec:
        return utf16_decoded(span, codec, errors)
    if codec == "latin-1":
        return latin1_text(span)
    if all_ascii(span):
        return ascii_text(span.copy())
    return ascii_decoded(span, errors) if codec == "ascii" else utf8_decoded(span, errors)


def all_ascii(span: Span) -> bool:
    return ascii_prefix(span) == span.end


def latin1_text(span: Span) -> str:
    note_wide_text()
    builder = Builder()
    for index in range(span.length()):
        builder.add_code(span.at(index))
    return builder.text()


def add_undecodable(builder: Builder, codec: str, span: Span, start: int, end: int, reason: str, errors: Const) -> None:
    if errors == "strict":
        raise UnicodeDecodeError(codec, make(bytes, span.copy()), start, end, reason)
    if errors == "replace":
        builder.add("\ufffd")
    elif errors == "backslashreplace":
        for index in range(start, end):
            builder.add(escape_sequence(span.at(index)))
    elif errors != "ignore":
        refuse_handler(errors)


def ascii_decoded(span: Span, errors: Const) -> str:
    note_wide_text()
    builder = Builder()
    for index in range(span.length()):
        if span.at(index) < ASCII_END:
            builder.add_byte(span.at(index))
        else:
            add_undecodable(builder, "ascii", span, index, index + 1, "ordinal not in range(128)", errors)
    return builder.text()


def utf8_decoded(span: Span, errors: Const) -> str:
    note_wide_text()
    builder = Builder()
    start = 0
    while start < span.length():
        lead = span.at(start)
        wanted = (
            1 if lead < ASCII_END else 0 if not 0xC2 <= lead <= 0xF4 else 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
        )
        end = valid_end(span, start, wanted)
        if exact_sub(end, start) == wanted:
            builder.add_span(span.part(start, end))
        else:
            reason = "unexpected end of data" if end == span.length() else "invalid continuation byte"
            add_undecodable(builder, "utf-8", span, start, end, reason if wanted else "invalid start byte", errors)
        start = end
    return builder.text()


def valid_end(span: Span, start: int, wanted: int) -> int:
    """The second byte's range rules out long forms, surrogates, and codes that are too high."""
    lead = span.at(start)
    low = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    high = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    end = exact_add(start, 1)
    while exact_sub(end, start) < wanted and end < span.length() and low <= span.at(end) <= high:
        low, high = 0x80, 0xBF
        end = exact_add(end, 1)
    return end


def utf16_decoded(span: Span, codec: str, errors: Const) -> str:
    note_wide_text()
    little = codec != "utf-16-be"
    start = 0
    if (
        codec == "utf-16"
        and span.length() >= 2
        and (unit_at(span, 0, True) == 0xFEFF or unit_at(span, 0, False) == 0xFEFF)
    ):
        little = span.at(0) == 0xFF
        start = 2
    builder = Builder()
    while start < span.length():
        left = span.length() - start
        unit = unit_at(span, start, little) if left >= 2 else -1
        end, reason = start + 2, ""
        if unit < 0 or (unit >> 10 == 0x36 and left < 4):
            end, reason = span.length(), "truncated data" if unit < 0 else "unexpected end of data"
        elif not is_surrogate(unit):
            builder.add_code(unit)
        elif unit >= 0xDC00:
            reason = "illegal encoding"
        elif unit_at(span, end, little) >> 10 != 0x37:
            reason = "illegal UTF-16 surrogate"
        else:
            builder.add_code((unit - 0xD7C0) << 10 | unit_at(span, end, little) & 0x3FF)
            end += 2
        if reason:
            add_undecodable(builder, "utf-16-le" if little else "utf-16-be", span, start, end, reason, errors)
        start = end
    return builder.text()


def unit_at(span: Span, index: int, little: bool) -> int:
    return load_int(span.part(index, index + 2), little, False)
