"""Bytes to and from pairs of hexadecimal digits."""

from typing import Any, NoReturn

from _xc.binary.octets import Span, new_memory, set_byte
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Memory, cold, exact_add, mistake
from _xc.text.builder import Builder
from _xc.text.characters import ASCII_END, LOWER_A, NOT_A_DIGIT, digit_code, digit_value, is_space
from _xc.text.utf8 import is_ascii


def hex_digits(span: Span, separator: Any, group: Any) -> Memory:
    """Groups are counted from the right, or from the left if `group` is negative."""
    every = to_index(group)
    mark = 0 if separator is ABSENT else separator_code(separator)
    count = span.length()
    if separator is ABSENT or count == 0:
        every = 0
    marks = 0 if every == 0 else (count - 1) // abs(every)
    data = new_memory(count * 2 + marks)
    offset = 0
    for index in range(count):
        if marks > 0 and index > 0 and (count - index if every > 0 else index) % abs(every) == 0:
            set_byte(data, offset, mark)
            offset = exact_add(offset, 1)
        set_byte(data, offset, digit_code(span.at(index) >> 4, LOWER_A))
        set_byte(data, exact_add(offset, 1), digit_code(span.at(index) & 15, LOWER_A))
        offset = exact_add(offset, 2)
    return data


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
    builder = Builder()
    index = 0
    while index < span.length():
        if is_space(span.at(index)):
            index += 1
        else:
            builder.add_byte(nibble_at(span, index) << 4 | nibble_at(span, index + 1))
            index += 2
    return builder.memory()


def nibble_at(span: Span, index: int) -> int:
    digit = digit_value(span.at(index)) if index < span.length() else NOT_A_DIGIT
    if digit >= 16:
        refuse_hex(index)
    return digit


@cold
def refuse_hex(index: int) -> NoReturn:
    fail(ValueError, f"non-hexadecimal number found in fromhex() arg at position {index}")
