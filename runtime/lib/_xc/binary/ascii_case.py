"""Changing the case of ASCII letters."""

from _xc.binary.octets import Span, set_byte
from _xc.intrinsics import Memory, memory_unfilled
from _xc.text.characters import CASE_BIT, is_letter, to_lower, to_upper


def upper_case(span: Span) -> Memory:
    data = memory_unfilled(span.length())
    for index in range(span.length()):
        set_byte(data, index, to_upper(span.at(index)))
    return data


def lower_case(span: Span) -> Memory:
    data = memory_unfilled(span.length())
    for index in range(span.length()):
        set_byte(data, index, to_lower(span.at(index)))
    return data


def swapped_case(span: Span) -> Memory:
    data = memory_unfilled(span.length())
    for index in range(span.length()):
        byte = span.at(index)
        set_byte(data, index, byte ^ CASE_BIT if is_letter(byte) else byte)
    return data


def capitalized_case(span: Span) -> Memory:
    data = lower_case(span)
    if span.length() > 0:
        set_byte(data, 0, to_upper(span.at(0)))
    return data


def title_case(span: Span) -> Memory:
    data = memory_unfilled(span.length())
    in_word = False
    for index in range(span.length()):
        byte = span.at(index)
        set_byte(data, index, to_lower(byte) if in_word else to_upper(byte))
        in_word = is_letter(byte)
    return data
