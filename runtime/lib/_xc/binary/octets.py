"""Copying, comparing and searching raw bytes: what `str`, `bytes` and their kin have in common."""

from typing import Any

from _xc.control.raising import out_of_memory
from _xc.intrinsics import (
    Const,
    Memory,
    address_of,
    assume,
    exact_add,
    exact_sub,
    extern,
    has_method,
    i32,
    inline,
    int_and,
    int_xor,
    make,
    memory_copy_settled,
    memory_get,
    memory_length,
    memory_move,
    memory_new,
    memory_set,
    memory_unfilled,
    mistake,
    never_inline,
    size,
    u8,
    u32,
    unsigned_le,
    value,
    wrapping_mul,
    wrapping_shl,
)

LARGEST_SIZE = 0x7FFFFFFF


@value
class Span:
    """A range of a `Memory`. An object is bytes-like if its `_span()` gives one."""

    data: Memory
    start: size
    end: size

    @inline
    def __new__(cls, data: Memory, start: int, end: int) -> "Span":
        return make(Span, data, start, end)

    @inline
    def length(self) -> int:
        return assume(exact_sub(self.end, self.start), 0, LARGEST_SIZE)

    @inline
    def at(self, index: int) -> int:
        return byte_at(self.data, exact_add(self.start, index))

    @inline
    def part(self, start: int, end: int) -> "Span":
        return Span(self.data, exact_add(self.start, start), exact_add(self.start, end))

    def copy(self) -> Memory:
        return copied_part(self.data, self.start, self.length(), False)


@inline
def copied_part(source: Memory, start: int, length: int, is_settled: Const) -> Memory:
    """The memory of a `str` or `bytes` is settled."""
    data = memory_unfilled(length)
    if is_settled:
        memory_copy_settled(data, 0, source, start, length)
    else:
        memory_move(data, 0, source, start, length)
    return data


@inline
def whole(data: Memory) -> Span:
    return Span(data, 0, memory_length(data))


@inline
def span_of(x: Any) -> Span:
    if has_method(x, "_span"):
        return x._span()
    mistake(TypeError, "a bytes-like object is required, not '{}'", x)


@extern("xc_share_bytes")
def share_bytes() -> None: ...


@inline
def outside_address(span: Span) -> int:
    """For hardware or foreign code, which may then write there at any time."""
    share_bytes()
    return address_of(span.data) + span.start


@inline
def byte_at(data: Memory, offset: int) -> int:
    return memory_get(data, u8, offset)


@inline
def set_byte(data: Memory, offset: int, byte: int) -> None:
    memory_set(data, u8, offset, byte)


@inline
def new_memory(length: int) -> Memory:
    """Like `memory_new`, for a length that may be too large."""
    if not unsigned_le(length, LARGEST_SIZE):
        out_of_memory()
    return memory_new(length)


@inline
def unfilled_memory(length: int) -> Memory:
    """Like `memory_unfilled`, for a length that may be too large."""
    if not unsigned_le(length, LARGEST_SIZE):
        out_of_memory()
    return memory_unfilled(length)


@inline
def put(target: Memory, offset: int, source: Memory) -> int:
    """Copies all of `source`, and gives the offset after it."""
    memory_move(target, offset, source, 0, memory_length(source))
    return assume(exact_add(offset, memory_length(source)), 0, LARGEST_SIZE)


@inline
def put_span(target: Memory, offset: int, source: Span) -> int:
    memory_move(target, offset, source.data, source.start, source.length())
    return assume(exact_add(offset, source.length()), 0, LARGEST_SIZE)


@inline
def put_fill(target: Memory, offset: int, character: Span) -> int:
    if character.length() != 1:
        return put_span(target, offset, character)
    set_byte(target, offset, character.at(0))
    return assume(exact_add(offset, 1), 0, LARGEST_SIZE)


@never_inline
def enlarged(data: Memory, used: int, needed: int) -> Memory:
    """By half at least, so that appending takes constant time on average. Short ones fill blocks of 48 and 128 bytes."""
    ample = 32 if needed <= 32 else 112 if needed <= 112 else exact_add(used, used >> 1)
    larger = unfilled_memory(ample if ample > needed else needed)
    memory_move(larger, 0, data, 0, used)
    return larger


def concatenated(first: Span, second: Span) -> Memory:
    data = unfilled_memory(exact_add(first.length(), second.length()))
    memory_move(data, 0, first.data, first.start, first.length())
    memory_move(data, first.length(), second.data, second.start, second.length())
    return data


def joined_memory(first: Memory, second: Memory) -> Memory:
    """Of two `str`s or `bytes`."""
    data = unfilled_memory(exact_add(memory_length(first), memory_length(second)))
    memory_copy_settled(data, 0, first, 0, memory_length(first))
    memory_copy_settled(data, memory_length(first), second, 0, memory_length(second))
    return data


def repeated(span: Span, count: int) -> Memory:
    if count <= 0 or span.length() == 0:
        return b""._data
    if count > LARGEST_SIZE:
        out_of_memory()
    total = wrapping_mul(span.length(), count)
    data = unfilled_memory(total)
    done = span.length()
    memory_move(data, 0, span.data, span.start, done)
    while done < total:
        left = exact_sub(total, done)
        step = done if done < left else left
        memory_move(data, done, data, 0, step)
        done = exact_add(done, step)
    return data


def strided(span: Span, start: int, step: int, count: int) -> Memory:
    data = memory_unfilled(count)
    index = 0
    while index < count:
        set_byte(data, index, span.at(exact_add(start, wrapping_mul(index, step))))
        index = exact_add(index, 1)
    return data


@inline
def matches_at(span: Span, index: int, needle: Span) -> bool:
    """The needle must fit in what follows the index."""
    checked = 0
    while checked < needle.length():
        if span.at(exact_add(index, checked)) != needle.at(checked):
            return False
        checked = exact_add(checked, 1)
    return True


def same_bytes(first: Span, second: Span) -> bool:
    return first.length() == second.length() and matches_at(first, 0, second)


@inline
def fewer(count: int, taken: int) -> int:
    return assume(exact_sub(count, taken), 0, LARGEST_SIZE)


@never_inline
def same_memory(first: Memory, second: Memory) -> bool:
    return compare_in_place(first, second)


@inline
def compare_in_place(first: Memory, second: Memory) -> bool:
    if first is second:
        return True
    left = memory_length(first)
    if left != memory_length(second):
        return False
    if rest := left & 3:
        left = fewer(left, rest)
        if first_bytes(int_xor(memory_get(first, i32, left), memory_get(second, i32, left)), rest) != 0:
            return False
    while left > 0:
        left = fewer(left, 4)
        if memory_get(first, i32, left) != memory_get(second, i32, left):
            return False
    return True


@inline
def first_bytes(word: int, count: int) -> int:
    """One to three, in the word's highest places."""
    return int_and(wrapping_shl(word, int_and(wrapping_mul(count, -8), 31)), 0xFFFF_FFFF)


def order(first: Span, second: Span) -> int:
    """Negative, zero or positive. UTF-8 sorts as its code points do, so this serves text too."""
    index = 0
    while index < first.length() and index < second.length():
        if first.at(index) != second.at(index):
            return exact_sub(first.at(index), second.at(index))
        index = exact_add(index, 1)
    return exact_sub(first.length(), second.length())


def hash_memory(data: Memory) -> int:
    """31 bits. Nothing hashes to 0, as in CPython."""
    state = left = memory_length(data)
    if rest := left & 3:
        left = fewer(left, rest)
        state = stirred(int_xor(state, first_bytes(memory_get(data, i32, left), rest) >> 8))
    while left > 0:
        left = fewer(left, 4)
        state = stirred(int_xor(state, memory_get(data, i32, left)))
    return state


@inline
def stirred(state: int) -> int:
    product = int_and(wrapping_mul(state, 0x2C1B3C6D), LARGEST_SIZE)
    return int_xor(product, product >> 15)


def find_byte(span: Span, byte: int) -> int:
    return find_byte_from(span, byte, 0)


@inline
def find_byte_from(span: Span, byte: int, index: int) -> int:
    offset = exact_add(span.start, index)
    while offset < span.end:
        if byte_at(span.data, offset) == byte:
            return assume(exact_sub(offset, span.start), 0, LARGEST_SIZE)
        offset = exact_add(offset, 1)
    return -1


@inline
def find_first(span: Span, needle: Span, start: int) -> int:
    """The index in the span of the first match from `start` on, or -1."""
    if needle.length() == 1:
        return find_byte_from(span, needle.at(0), start)
    return find_several(span, needle, start)


@inline
def next_match(span: Span, needle: Span, start: int) -> int:
    """Like `find_first`, but the span's length if there is none. The needle is not empty."""
    if needle.length() != 1:
        found = find_several(span, needle, start)
        return span.length() if found < 0 else found
    byte = needle.at(0)
    while start < span.length() and span.at(start) != byte:
        start = exact_add(start, 1)
    return assume(start, 0, LARGEST_SIZE)


def find_several(span: Span, needle: Span, start: int) -> int:
    last = exact_sub(span.length(), needle.length())
    if start > last:
        return -1
    if needle.length() == 0:
        return start
    starts, first, rest = span.part(0, exact_add(last, 1)), needle.at(0), needle.part(1, needle.length())
    while (found := find_byte_from(starts, first, start)) >= 0:
        start = exact_add(found, 1)
        if matches_at(span, start, rest):
            break
    return found


def holds_span(span: Span, needle: Span) -> bool:
    return find_first(span, needle, 0) >= 0


def find_last(span: Span, needle: Span) -> int:
    index = exact_sub(span.length(), needle.length())
    while index >= 0:
        if matches_at(span, index, needle):
            return index
        index = exact_sub(index, 1)
    return -1


def count_matches(span: Span, needle: Span) -> int:
    """The needle is not empty."""
    count = start = 0
    while (found := find_first(span, needle, start)) >= 0:
        count, start = assume(exact_add(count, 1), 0, LARGEST_SIZE), exact_add(found, needle.length())
    return count


def starts_with(span: Span, prefix: Span) -> bool:
    return prefix.length() <= span.length() and same_bytes(span.part(0, prefix.length()), prefix)


def ends_with(span: Span, suffix: Span) -> bool:
    start = exact_sub(span.length(), suffix.length())
    return start >= 0 and same_bytes(span.part(start, span.length()), suffix)


def ascii_prefix(span: Span) -> int:
    """The offset of the first byte beyond ASCII, or else of the end."""
    offset = span.start
    if offset & 3 == 0:
        while exact_add(offset, 4) <= span.end and memory_get(span.data, u32, offset) & 0x8080_8080 == 0:
            offset = exact_add(offset, 4)
    while offset < span.end and byte_at(span.data, offset) < 0x80:
        offset = exact_add(offset, 1)
    return assume(offset, 0, LARGEST_SIZE)
