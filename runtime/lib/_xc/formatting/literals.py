"""Reading a `str` in a way that gives literals when it is one, so that the compiler does the reading.

Any other `str` takes a loop instead of the recursion, whose literal positions would never stop being new.
"""

from typing import Any

from _xc.intrinsics import Const, constant_length, constant_ord, inline, is_constant, tuple_concat, tuple_length
from _xc.text.characters import ZERO
from _xc.text.conversions import join_text
from _xc.unicode.classes import decimal_value

# What `symbol_at` gives past the end. The empty string would be `in` every other.
NOTHING = "\0"
MOST_PIECES = 12
ASCII = (
    "\0\1\2\3\4\5\6\a\b\t\n\v\f\r\16\17\20\21\22\23\24\25\26\27\30\31\32\33\34\35\36\37"
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~\x7f"
)


def length_of(text: Const) -> int:
    if is_constant(text):
        return constant_length(text)
    return text._length


def ascii_literal(data: Const, start: Const = 0) -> str:
    """The text of a literal `bytes`, with DEL for each byte beyond ASCII."""
    if start == constant_length(data):
        return ""
    return ASCII[data[start] if data[start] < 0x7F else 0x7F] + ascii_literal(data, start + 1)


def symbol_at(text: Const, index: Const) -> str:
    if index < length_of(text):
        return text[index]
    return NOTHING


def digits_end(text: Const, start: Const) -> int:
    if not is_constant(text):
        return computed_digits_end(text, start)
    if symbol_at(text, start) in "0123456789":
        return digits_end(text, start + 1)
    return start


def computed_digits_end(text: str, index: int) -> int:
    while index < text._length and text[index].isdecimal():
        index += 1
    return index


def number_between(text: Const, start: Const, end: Const) -> int:
    if end - start > 18:
        raise ValueError("Too many decimal digits in format string")
    if not is_constant(text):
        return computed_number(text, start, end)
    if start == end:
        return 0
    return number_between(text, start, end - 1) * 10 + constant_ord(text[end - 1]) - ZERO


def computed_number(text: str, start: int, end: int) -> int:
    number = 0
    for index in range(start, end):
        number = number * 10 + decimal_value(ord(text[index]))
    return number


def find_any(text: Const, symbols: Const, start: Const) -> int:
    """The first index from `start` on that holds one of the symbols, or else the length."""
    if not is_constant(text):
        return computed_find_any(text, symbols, start)
    if not holds_any(text[start:], symbols):
        return constant_length(text)
    return start + first_of(text[start:], symbols)


def computed_find_any(text: str, symbols: str, index: int) -> int:
    while index < text._length and text[index] not in symbols:
        index += 1
    return index


def holds_any(text: Const, symbols: Const) -> bool:
    if symbols == "":
        return False
    if symbols[0] in text:
        return True
    return holds_any(text, symbols[1:])


def first_of(text: Const, symbols: Const) -> int:
    """Halving keeps the number of instances small for a long text."""
    if text[0] in symbols:
        return 0
    half = constant_length(text) >> 1
    if holds_any(text[:half], symbols):
        return first_of(text[:half], symbols)
    return half + first_of(text[half:], symbols)


def unfolded(x: Any) -> Any:
    """The same value, no longer a literal."""
    return x


def first_position(text: Const) -> int:
    """A 0 from which a recursion can count: a literal only if the text is one."""
    return 0 if is_constant(text) else unfolded(0)


def skip_any(text: Const, symbols: Const, start: Const) -> int:
    """The first index from `start` on that holds none of the symbols."""
    if not is_constant(text):
        return computed_skip_any(text, symbols, start)
    return skip_any(text, symbols, start + 1) if symbol_at(text, start) in symbols else start


def computed_skip_any(text: str, symbols: str, index: int) -> int:
    while index < text._length and text[index] in symbols:
        index += 1
    return index


def closing_bracket(text: Const, start: Const, brackets: Const) -> int:
    """The index of the bracket that closes one opened before `start`, or -1."""
    index = find_any(text, brackets, start)
    if index == length_of(text):
        return -1
    if text[index] == brackets[1]:
        return index
    inner = closing_bracket(text, index + 1, brackets)
    return -1 if inner < 0 else closing_bracket(text, inner + 1, brackets)


@inline
def preceded(part: Const, parts: Any, template: Const) -> Any:
    """The pieces of a text, to be joined once. The number of them must be known, so a computed template has one."""
    if is_constant(part) and constant_length(part) == 0:
        return parts
    more = tuple_concat((unfolded(part),), parts)
    return more if is_constant(template) and tuple_length(more) < MOST_PIECES else (joined(more),)


@inline
def joined(parts: Any) -> str:
    if tuple_length(parts) < 2:
        return parts[0] if tuple_length(parts) else ""
    return parts[0] + parts[1] if tuple_length(parts) == 2 else join_text(parts)
