"""Changing the case of text beyond ASCII, where one character may become three."""

from typing import Any

from _xc.intrinsics import Memory, memory_length
from _xc.text.builder import Builder
from _xc.text.characters import ASCII_END, to_lower, to_upper
from _xc.text.utf8 import code_at, next_offset, previous_offset
from _xc.unicode.classes import is_case_ignorable, is_cased, is_lower_case, is_upper_case
from _xc.unicode.need import require_tables
from _xc.unicode.packed import add_expansion, shifted
from _xc.unicode.tables import (
    FOLD_EXPANSIONS,
    FOLD_SHIFTS,
    LOWER_EXPANSIONS,
    LOWER_SHIFTS,
    TITLE_EXPANSIONS,
    TITLE_SHIFTS,
    UPPER_EXPANSIONS,
    UPPER_SHIFTS,
)

CAPITAL_SIGMA = 0x3A3
FINAL_SIGMA = 0x3C2


def converted(text: str, add: Any) -> str:
    """`add(builder, data, offset)` adds what becomes of one character."""
    require_tables()
    builder = Builder()
    offset = 0
    while offset < memory_length(text._data):
        add(builder, text._data, offset)
        offset = next_offset(text._data, offset)
    return builder.text()


def add_mapped(builder: Builder, code: int, shifts: bytes, expansions: bytes) -> bool:
    image = shifted(shifts, code)
    if image < 0:
        return add_expansion(builder, expansions, code)
    builder.add_code(image)
    return True


def add_upper(builder: Builder, data: Memory, offset: int) -> None:
    code = code_at(data, offset)
    if code < ASCII_END or not add_mapped(builder, code, UPPER_SHIFTS, UPPER_EXPANSIONS):
        builder.add_code(to_upper(code))


def add_simple_lower(builder: Builder, code: int) -> None:
    if code < ASCII_END or not add_mapped(builder, code, LOWER_SHIFTS, LOWER_EXPANSIONS):
        builder.add_code(to_lower(code))


def add_lower(builder: Builder, data: Memory, offset: int) -> None:
    code = code_at(data, offset)
    if code == CAPITAL_SIGMA and ends_word(data, offset):
        builder.add_code(FINAL_SIGMA)
    else:
        add_simple_lower(builder, code)


def ends_word(data: Memory, offset: int) -> bool:
    before = offset
    while True:
        if before == 0:
            return False
        before = previous_offset(data, before)
        if not is_case_ignorable(code_at(data, before)):
            break
    after = next_offset(data, offset)
    while after < memory_length(data) and is_case_ignorable(code_at(data, after)):
        after = next_offset(data, after)
    return is_cased(code_at(data, before)) and (after == memory_length(data) or not is_cased(code_at(data, after)))


def add_title(builder: Builder, data: Memory, offset: int) -> None:
    if not add_mapped(builder, code_at(data, offset), TITLE_SHIFTS, TITLE_EXPANSIONS):
        add_upper(builder, data, offset)


def add_folded(builder: Builder, data: Memory, offset: int) -> None:
    code = code_at(data, offset)
    if not add_mapped(builder, code, FOLD_SHIFTS, FOLD_EXPANSIONS):
        add_simple_lower(builder, code)


def add_swapped(builder: Builder, data: Memory, offset: int) -> None:
    code = code_at(data, offset)
    if is_upper_case(code):
        add_lower(builder, data, offset)
    elif is_lower_case(code):
        add_upper(builder, data, offset)
    else:
        builder.add_code(code)


def add_capitalized(builder: Builder, data: Memory, offset: int) -> None:
    if offset == 0:
        add_title(builder, data, offset)
    else:
        add_lower(builder, data, offset)


def add_titled(builder: Builder, data: Memory, offset: int) -> None:
    if offset > 0 and is_cased(code_at(data, previous_offset(data, offset))):
        add_lower(builder, data, offset)
    else:
        add_title(builder, data, offset)
