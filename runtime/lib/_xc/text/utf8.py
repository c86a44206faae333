"""Between characters and bytes. A `str` always holds valid UTF-8, so nothing here checks it."""

from typing import Any

from _xc.binary.octets import (
    LARGEST_SIZE,
    Span,
    ascii_prefix,
    byte_at,
    copied_part,
    fewer,
    find_byte,
    same_memory,
    set_byte,
    whole,
)
from _xc.intrinsics import (
    Memory,
    assume,
    buffer_get,
    buffer_new,
    buffer_set,
    cold,
    exact_add,
    exact_sub,
    extern,
    i32,
    inline,
    int_and,
    int_or,
    int_shr,
    make,
    memory_length,
    memory_unfilled,
    never_inline,
    wrapping_shl,
)
from _xc.text.characters import ASCII_END
from _xc.unicode.need import note_wide_text

LAST_CODE = 0x10FFFF


@inline
def ascii_text(data: Memory) -> str:
    return make(str, data, memory_length(data))


@inline
def utf8_text(data: Memory) -> str:
    note_wide_text()
    return rearranged_text(data)


def rearranged_text(data: Memory) -> str:
    """Of characters that other texts had, or that were noted."""
    return make(str, data, count_characters(whole(data)))


@inline
def is_ascii(text: str) -> bool:
    return text._length == memory_length(text._data)


@inline
def is_continuation(byte: int) -> bool:
    return int_and(byte, 0xC0) == 0x80


@inline
def is_surrogate(code: int) -> bool:
    return 0xD800 <= code <= 0xDFFF


@inline
def encoded_size(code: int) -> int:
    if code < ASCII_END:
        return 1
    if code < 0x800:
        return 2
    return 3 if code < 0x10000 else 4


@never_inline
def count_characters(span: Span) -> int:
    offset = ascii_prefix(span)
    count = exact_sub(offset, span.start)
    while offset < span.end:
        if not is_continuation(byte_at(span.data, offset)):
            count = exact_add(count, 1)
        offset = exact_add(offset, 1)
    return assume(count, 0, LARGEST_SIZE)


@inline
def next_offset(data: Memory, offset: int) -> int:
    lead = byte_at(data, offset)
    if lead < ASCII_END:
        return exact_add(offset, 1)
    return exact_add(offset, 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4)


@inline
def previous_offset(data: Memory, offset: int) -> int:
    offset = fewer(offset, 1)
    while is_continuation(byte_at(data, offset)):
        offset = fewer(offset, 1)
    return offset


@never_inline
def skip_characters(data: Memory, offset: int, count: int) -> int:
    while count > 0:
        offset = next_offset(data, offset)
        count = exact_sub(count, 1)
    return assume(offset, 0, LARGEST_SIZE)


@inline
def offset_of(text: str, index: int) -> int:
    return index if is_ascii(text) else skip_characters(text._data, 0, index)


@inline
def code_at(data: Memory, offset: int) -> int:
    lead = byte_at(data, offset)
    return lead if lead < ASCII_END else wide_code_at(data, offset)


@never_inline
def wide_code_at(data: Memory, offset: int) -> int:
    end = next_offset(data, offset)
    code = int_and(byte_at(data, offset), int_shr(0x7F, exact_sub(end, offset)))
    offset = exact_add(offset, 1)
    while offset < end:
        code = int_and(int_or(wrapping_shl(code, 6), int_and(byte_at(data, offset), 0x3F)), 0x1FFFFF)
        offset = exact_add(offset, 1)
    return assume(code, 0, LAST_CODE)


def put_code(data: Memory, offset: int, code: int) -> None:
    count = encoded_size(code)
    index = exact_sub(count, 1)
    while index > 0:
        set_byte(data, exact_add(offset, index), int_or(0x80, int_and(code, 0x3F)))
        code = int_shr(code, 6)
        index = exact_sub(index, 1)
    set_byte(data, offset, code if count == 1 else int_or(int_shr(0xF00, count), code))


def new_character_table() -> Any:
    table = buffer_new(ASCII_END)
    code = 0
    while code < ASCII_END:
        buffer_set(table, code, b""._data)
        code = exact_add(code, 1)
    return table


# Each ASCII character is allocated once, when first needed. A table in flash would cost every program 2 KB.
CHARACTER_TABLE = new_character_table()


@extern("xc_note_character")
def note_character(data: Memory, code: i32) -> None: ...


@extern("xc_is_character", pure=True)
def is_known_character(data: Memory) -> bool:
    """A constant in the compiled code. Where it is true, `known_code` can spare the character its memory."""


@extern("xc_character_code", pure=True)
def character_code(data: Memory) -> i32: ...


@inline
def known_code(data: Memory) -> int:
    return assume(character_code(data), 0, LAST_CODE)


@inline
def character(code: int) -> str:
    data = character_memory(code)
    note_character(data, code)
    return make(str, data, 1)


def character_memory(code: int) -> Memory:
    if code < ASCII_END:
        data = buffer_get(CHARACTER_TABLE, code)
        if memory_length(data) != 0:
            return data
    return new_character(code)


@cold
def new_character(code: int) -> Memory:
    data = memory_unfilled(encoded_size(code))
    put_code(data, 0, code)
    if code < ASCII_END:
        buffer_set(CHARACTER_TABLE, code, data)
    return data


@inline
def same_text(first: str, second: str) -> bool:
    if is_known_character(first._data):
        return second._length == 1 and known_code(first._data) == first_code(second._data)
    if is_known_character(second._data):
        return first._length == 1 and known_code(second._data) == code_at(first._data, 0)
    return same_memory(first._data, second._data)


@inline
def first_code(data: Memory) -> int:
    return known_code(data) if is_known_character(data) else code_at(data, 0)


def holds_code(data: Memory, code: int) -> bool:
    if code < ASCII_END:
        return find_byte(whole(data), code) >= 0
    offset = 0
    while offset < memory_length(data) and code_at(data, offset) != code:
        offset = next_offset(data, offset)
    return offset < memory_length(data)


def text_between(text: str, start: int, end: int) -> str:
    """The offsets count bytes."""
    length = fewer(end, start)
    count = length if is_ascii(text) else count_characters(Span(text._data, start, end))
    return make(str, copied_part(text._data, start, length, True), count)
