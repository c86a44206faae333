"""Filling text to a width, and separating groups of digits."""

from _xc.binary.octets import LARGEST_SIZE, byte_at, put, put_fill, set_byte, unfilled_memory, whole
from _xc.control.raising import out_of_memory
from _xc.intrinsics import exact_add, exact_sub, make, memory_length, memory_move, never_inline, wrapping_mul
from _xc.text.characters import ZERO, is_digit
from _xc.text.utf8 import ascii_text


@never_inline
def padded(before: str, fill: str, after: str, width: int) -> str:
    """The two texts, with enough of the fill character between them to reach the width."""
    length = exact_add(before._length, after._length)
    if width <= length:
        return before + after if before._length and after._length else before or after
    if width > LARGEST_SIZE:
        out_of_memory()
    count = exact_sub(width, length)
    kept = exact_add(memory_length(before._data), memory_length(after._data))
    data = unfilled_memory(exact_add(kept, wrapping_mul(count, memory_length(fill._data))))
    offset = put(data, 0, before._data)
    while count > 0:
        offset = put_fill(data, offset, whole(fill._data))
        count = exact_sub(count, 1)
    put(data, offset, after._data)
    return make(str, data, width)


def centred(text: str, fill: str, width: int, bias: int) -> str:
    """An odd fill character goes on the left if `bias` is 1, and on the right if it is 0."""
    if width <= text._length:
        return text
    left = (width - text._length + bias) >> 1
    return padded(padded("", fill, text, left + text._length), fill, "", width)


def leading_digits(text: str) -> int:
    count = 0
    while count < text._length and is_digit(byte_at(text._data, count)):
        count += 1
    return count


def grouped(text: str, digits: int, separator: str, group: int, width: int) -> str:
    """Separates the first `digits` characters of an ASCII text. Zeros, also in groups, fill it to the width."""
    if digits == 0:
        return text
    tail = text._length - digits
    length = digits + (digits - 1) // group
    if length < width - tail:
        length = width - tail
        if length % (group + 1) == 0:
            length += 1
    data = unfilled_memory(length + tail)
    memory_move(data, length, text._data, digits, tail)
    in_group = 0
    while length > 0:
        length -= 1
        if in_group == group:
            set_byte(data, length, byte_at(separator._data, 0))
            in_group = 0
        else:
            digits -= 1
            set_byte(data, length, byte_at(text._data, digits) if digits >= 0 else ZERO)
            in_group += 1
    return ascii_text(data)
