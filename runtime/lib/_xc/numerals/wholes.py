"""Integers of any size, to and from their digits and their bytes."""

from typing import NoReturn

from _xc.binary.octets import Span, byte_at, fewer, new_memory, set_byte, unfilled_memory
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    Memory,
    cold,
    exact_add,
    exact_mul,
    exact_sub,
    never_inline,
    unsigned_shr,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
)
from _xc.numbers.wholes import (
    Whole,
    difference_of,
    divide_in_place,
    new_words,
    one,
    put_word,
    raised_words,
    shifted_left,
    sum_of,
    trimmed,
    word_at,
)
from _xc.numerals.scanner import Scanner
from _xc.text.characters import ZERO, digit_code
from _xc.text.utf8 import ascii_text

BILLION = 1_000_000_000
LIMIT_ADVICE = "; use sys.set_int_max_str_digits() to increase the limit"

# Zero for no limit.
most_digits = 4300


def get_int_max_str_digits() -> int:
    return most_digits


def set_int_max_str_digits(maxdigits: int) -> None:
    global most_digits
    if to_index(maxdigits) != 0 and to_index(maxdigits) < 640:
        fail(ValueError, "maxdigits must be 0 or larger than 640")
    most_digits = to_index(maxdigits)


@cold
def refuse_digits(detail: str) -> NoReturn:
    fail(ValueError, f"Exceeds the limit ({most_digits} digits) for integer string conversion{detail}{LIMIT_ADVICE}")


@never_inline
def decimal_digits(number: Whole) -> str:
    """Of a magnitude that is not zero."""
    if 0 < most_digits < exact_mul(fewer(number.count, 1), 9):
        refuse_digits("")
    rest, count = raised_words(number, 0), number.count
    end = place = exact_add(exact_mul(count, 10), 9)
    digits = unfilled_memory(end)
    while count > 0:
        group = divide_in_place(rest, count, BILLION) & 0x3FFF_FFFF
        count = fewer(count, 1 if word_at(rest, fewer(count, 1)) == 0 else 0)
        for _ in range(9):
            place = fewer(place, 1)
            set_byte(digits, place, ZERO + group % 10)
            group //= 10
    while byte_at(digits, place) == ZERO:
        place = exact_add(place, 1)
    if 0 < most_digits < fewer(end, place):
        refuse_digits("")
    return ascii_text(Span(digits, place, end).copy())


@never_inline
def binary_digits(number: Whole, bits: int, letter_a: int) -> str:
    """Of a magnitude that is not zero, with that many bits in each."""
    length = exact_add(number.bit_length(), exact_sub(bits, 1)) // bits
    digits = unfilled_memory(length)
    for index in range(length):
        digit = number.bits_from(exact_mul(index, bits)) & exact_sub(wrapping_shl(1, bits), 1)
        set_byte(digits, fewer(fewer(length, 1), index), digit_code(digit, letter_a))
    return ascii_text(digits)


@never_inline
def read_whole(scanner: Scanner, radix: int, count: int, negative: bool) -> Whole:
    """The scanner is at that many digits."""
    if radix & exact_sub(radix, 1) and 0 < most_digits < count:
        refuse_digits(f": value has {count} digits")
    words, used = new_words(exact_add(exact_mul(count, 6) >> 5, 1)), 0
    while (digit := scanner.take_digit(radix, True)) >= 0:
        carry = digit
        for index in range(used):
            carry = wrapping_add(wrapping_mul(word_at(words, index), radix), carry)
            put_word(words, index, carry)
            carry = unsigned_shr(carry, 32)
        if carry != 0:
            put_word(words, used, carry)
            used = exact_add(used, 1)
    return trimmed(words, negative)


@never_inline
def whole_from_bytes(span: Span, little: bool, signed: bool) -> Whole:
    length = span.length()
    words = new_words(exact_add(length, 3) >> 2)
    for index in range(length):
        set_byte(words, index, span.at(index if little else fewer(fewer(length, 1), index)))
    number = trimmed(words, False)
    if signed and length > 0 and byte_at(words, fewer(length, 1)) >= 0x80:
        return difference_of(number, shifted_left(one(), exact_mul(length, 8)))
    return number


@never_inline
def bytes_of_whole(number: Whole, length: int, little: bool, signed: bool) -> Memory:
    """The length is not negative, and the number only if it is `signed`."""
    # These bits are those of a negative number, inverted.
    bits, flip = (sum_of(number, one()), 0xFF) if number.negative else (number, 0)
    data = new_memory(length)
    if exact_add(bits.bit_length(), signed) > exact_mul(length, 8):
        fail(OverflowError, "int too big to convert")
    for index in range(length):
        byte = bits.bits_from(exact_mul(index, 8)) ^ flip
        set_byte(data, index if little else fewer(fewer(length, 1), index), byte)
    return data
