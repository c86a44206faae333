"""Bytes to and from pairs of hexadecimal digits."""

from typing import Any, NoReturn

from _xc.binary.octets import LARGEST_SIZE, Span, byte_at, set_byte, unfilled_memory
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    Memory,
    assume,
    cold,
    exact_add,
    exact_sub,
    inline,
    memory_length,
    memory_unfilled,
    mistake,
    unsigned_lt,
)
from _xc.text.characters import (
    ASCII_END,
    CASE_BIT,
    LOWER_A,
    SPACE,
    is_digit,
    is_space,
)
from _xc.text.utf8 import is_ascii


def hex_digits(span: Span, separator: Any, group: Any) -> Memory:
    """Groups are counted from the right, or from the left if `group` is negative."""
    every = to_index(group)
    mark = 0 if separator is ABSENT else separator_code(separator)
    count = span.length()
    if separator is ABSENT or count == 0 or every == 0:
        data = unfilled_memory(count * 2)
        for index in range(count):
            put_pair(data, index * 2, span.at(index))
        return data
    data = unfilled_memory(count * 2 + (count - 1) // abs(every))
    offset = 0
    for index in range(count):
        if index > 0 and (count - index if every > 0 else index) % abs(every) == 0:
            set_byte(data, offset, mark)
            offset = exact_add(offset, 1)
        put_pair(data, offset, span.at(index))
        offset = exact_add(offset, 2)
    return data


@inline
def put_pair(data: Memory, offset: int, byte: int) -> None:
    set_byte(data, offset, byte_at(b"0123456789abcdef"._data, byte >> 4))
    set_byte(data, exact_add(offset, 1), byte_at(b"0123456789abcdef"._data, byte & 15))


def separator_code(separator: Any) -> int:
    if len(separator) != 1:
        fail(ValueError, "sep must be length 1.")
    if not isinstance(separator, (str, bytes)):
        mistake(TypeError, "sep must be str or bytes.")
    if ord(separator) >= ASCII_END:
        fail(ValueError, "sep must be ASCII.")
    return ord(separator)


def from_hex(text: Any) -> Memory:
    if not isinstance(text, str):
        mistake(TypeError, "fromhex() argument must be str, not {}", text)
    span = text._units()
    if not is_ascii(text):
        for index in range(span.length()):
            if span.at(index) >= ASCII_END:
                refuse_hex(index)
    data = memory_unfilled(span.length() >> 1)
    index = count = 0
    while index < span.length():
        if span.at(index) <= SPACE and is_space(span.at(index)):
            index = exact_add(index, 1)
        else:
            byte = nibble_at(span, index) << 4 | nibble_at(span, exact_add(index, 1))
            set_byte(data, count, byte)
            index, count = exact_add(index, 2), assume(exact_add(count, 1), 0, LARGEST_SIZE)
    return data if count == memory_length(data) else Span(data, 0, count).copy()


@inline
def nibble_at(span: Span, index: int) -> int:
    code = span.at(index) if index < span.length() else 0
    if is_digit(code):
        return code & 15
    if not unsigned_lt(exact_sub(code | CASE_BIT, LOWER_A), 6):
        refuse_hex(index)
    return (code + 9) & 15


@cold
def refuse_hex(index: int) -> NoReturn:
    fail(ValueError, f"non-hexadecimal number found in fromhex() arg at position {index}")
