"""The replacements of `sub` and `expand`."""

from re._characters import is_ascii_word
from re._matcher import has_group
from re._program import GROUP_COUNT_WORD, group_named, word_at
from re._source import DECIMAL_DIGITS, Source, control_code, is_octal_escape, number_of
from typing import Any

from _xc.binary.octets import Span, whole
from _xc.control.raising import fail
from _xc.intrinsics import Memory, has_method, make, memory_length, mistake, never_inline
from _xc.text.builder import Builder
from _xc.text.characters import ASCII_END, BACKSLASH, is_digit, is_letter

NO_GROUP = -1


def replacement_units(pattern: Any, replacement: Any) -> Span:
    if isinstance(pattern.pattern, str):
        if isinstance(replacement, str):
            return replacement._units()
        mistake(TypeError, "sequence item 0: expected str instance, {} found", replacement)
    if has_method(replacement, "_span"):
        return replacement._span()
    mistake(TypeError, "sequence item 0: expected a bytes-like object, {} found", replacement)


def template_parts(pattern: Any, template: Any) -> Any:
    units = replacement_units(pattern, template)
    source = Source(template._plain() if isinstance(template, str) else make(bytes, units.copy()))
    return read_parts(source, pattern._program)


@never_inline
def read_parts(source: Source, program: Memory) -> list[tuple[Memory, int]]:
    """Each is some bytes, and the group that follows them."""
    parts = []
    builder = Builder()
    while source.next != "":
        start = source.position
        token = source.take()
        letter, group = token[-1], NO_GROUP
        if len(token) == 1:
            add_character(builder, source, ord(letter))
        elif letter == "g":
            group = read_group_name(source, program)
        elif letter in DECIMAL_DIGITS:
            digits = source.take_digits_after(letter)
            if is_octal_escape(digits):
                add_character(builder, source, source.octal_code(digits, start))
            else:
                group = checked_group(source, program, number_of(digits, 10), start + 1)
        elif is_letter(ord(letter)):
            if control_code(letter) < 0:
                source.refuse("bad escape " + token, start)
            builder.add_byte(control_code(letter))
        else:
            builder.add_byte(BACKSLASH)
            if letter != "\\":
                add_character(builder, source, ord(letter))
        if group != NO_GROUP:
            parts.append((builder.memory(), group))
            builder = Builder()
    parts.append((builder.memory(), NO_GROUP))
    return parts


def add_character(builder: Builder, source: Source, code: int) -> None:
    if source.is_text:
        builder.add_code(code)
    else:
        builder.add_byte(code)


def read_group_name(source: Source, program: Memory) -> int:
    if not source.accept("<"):
        source.refuse("missing <", source.position)
    start = source.position
    name = source.take_name(">")
    is_number, is_name = True, not is_digit(name._code_at(0))
    for letter in name:
        is_number = is_number and is_digit(ord(letter))
        is_name = is_name and (ord(letter) >= ASCII_END or is_ascii_word(ord(letter)))
    if is_number:
        return checked_group(source, program, number_of(name, 10), start)
    if not is_name:
        source.refuse("bad character in group name " + repr(name), start)
    group = group_named(program, name)
    if group < 0:
        fail(IndexError, "unknown group name '" + name + "'")
    return group


def checked_group(source: Source, program: Memory, group: int, position: int) -> int:
    if group > word_at(program, GROUP_COUNT_WORD):
        source.refuse(f"invalid group reference {group}", position)
    return group


@never_inline
def add_expansion(builder: Builder, parts: Any, subject: Memory, registers: Memory) -> None:
    for text, group in parts:
        builder.add_span(whole(text))
        if group != NO_GROUP and has_group(registers, group):
            end = min(word_at(registers, 2 * group + 1), memory_length(subject))
            builder.add_span(Span(subject, min(word_at(registers, 2 * group), end), end))
