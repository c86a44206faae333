"""Arithmetic on integers of any size, each held as a sign and words of 32 bits."""

from _xc.binary.octets import fewer
from _xc.control.raising import out_of_memory
from _xc.intrinsics import (
    Memory,
    assume,
    exact_add,
    exact_mul,
    exact_sub,
    inline,
    leading_zeros,
    make,
    memory_get,
    memory_length,
    memory_new,
    memory_set,
    never_inline,
    size,
    u32,
    unsigned_div,
    unsigned_lt,
    unsigned_shr,
    value,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)

WORD = 0xFFFF_FFFF
MOST_WORDS = 1 << 28


@value
class Whole:
    """The lowest word comes first, and the last of `count` is not zero. Zero is not negative."""

    words: Memory
    count: size
    negative: bool

    @inline
    def at(self, index: int) -> int:
        return word_at(self.words, index)

    @inline
    def at_or_zero(self, index: int) -> int:
        return word_at(self.words, index) if index < self.count else 0

    @inline
    def with_sign(self, negative: bool) -> "Whole":
        return make(Whole, self.words, self.count, negative and self.count != 0)

    @inline
    def negated(self) -> "Whole":
        return self.with_sign(not self.negative)

    def bit_length(self) -> int:
        if self.count == 0:
            return 0
        return exact_sub(exact_add(exact_mul(self.count, 32), 32), leading_zeros(self.at(fewer(self.count, 1))))

    def low_magnitude(self) -> int:
        return wrapping_shl(self.at_or_zero(1), 32) | self.at_or_zero(0)

    def low_bits(self) -> int:
        """The last 64 of its two's complement."""
        return wrapping_sub(0, self.low_magnitude()) if self.negative else self.low_magnitude()

    def bits_from(self, place: int) -> int:
        """The 32 bits of the magnitude that start there."""
        index = assume(place >> 5, 0, MOST_WORDS)
        pair = wrapping_shl(self.at_or_zero(exact_add(index, 1)), 32) | self.at_or_zero(index)
        return unsigned_shr(pair, place & 31) & WORD


@inline
def word_at(words: Memory, index: int) -> int:
    return memory_get(words, u32, exact_mul(assume(index, 0, MOST_WORDS), 4))


@inline
def put_word(words: Memory, index: int, word: int) -> None:
    memory_set(words, u32, exact_mul(assume(index, 0, MOST_WORDS), 4), word)


@never_inline
def new_words(count: int) -> Memory:
    if not unsigned_lt(count, MOST_WORDS):
        out_of_memory()
    return memory_new(exact_mul(count, 4))


@never_inline
def trimmed(words: Memory, negative: bool) -> Whole:
    count = memory_length(words) >> 2
    while count > 0 and word_at(words, fewer(count, 1)) == 0:
        count = fewer(count, 1)
    return make(Whole, words, count, negative and count != 0)


@never_inline
def whole_from(magnitude: int, negative: bool) -> Whole:
    """The magnitude is unsigned."""
    words = new_words(2)
    put_word(words, 0, magnitude)
    put_word(words, 1, magnitude >> 32)
    return trimmed(words, negative)


@inline
def one() -> Whole:
    return make(Whole, b"\1\0\0\0"._data, 1, False)


@never_inline
def compare_magnitudes(left: Whole, right: Whole) -> int:
    """Negative, zero or positive."""
    index = left.count
    if index != right.count:
        return exact_sub(index, right.count)
    while index > 0:
        index = fewer(index, 1)
        if left.at(index) != right.at(index):
            return -1 if left.at(index) < right.at(index) else 1
    return 0


def compare_wholes(left: Whole, right: Whole) -> int:
    if left.negative != right.negative:
        return -1 if left.negative else 1
    return compare_magnitudes(right, left) if left.negative else compare_magnitudes(left, right)


@never_inline
def sum_of(left: Whole, right: Whole) -> Whole:
    if compare_magnitudes(left, right) < 0:
        left, right = right, left
    words, carry = new_words(exact_add(left.count, 1)), 0
    for index in range(left.count):
        other = right.at_or_zero(index)
        carry = exact_add(exact_add(carry, left.at(index)), other if left.negative == right.negative else -other)
        put_word(words, index, carry)
        carry = assume(carry >> 32, -1, 1)
    put_word(words, left.count, carry)
    return trimmed(words, left.negative)


@inline
def difference_of(left: Whole, right: Whole) -> Whole:
    return sum_of(left, right.negated())


@never_inline
def product_of(left: Whole, right: Whole) -> Whole:
    if left.count > right.count:
        left, right = right, left
    words = new_words(exact_add(left.count, right.count))
    for place in range(left.count):
        factor, carry = left.at(place), 0
        for index in range(right.count):
            total = wrapping_add(wrapping_mul(factor, right.at(index)), word_at(words, exact_add(place, index)))
            total = wrapping_add(total, carry)
            put_word(words, exact_add(place, index), total)
            carry = unsigned_shr(total, 32)
        put_word(words, exact_add(place, right.count), carry)
    return trimmed(words, left.negative != right.negative)


@never_inline
def raised_words(number: Whole, count: int) -> Memory:
    """The magnitude shifted to the left, with a word to spare."""
    skipped, bits, carry = count >> 5, count & 31, 0
    words = new_words(exact_add(exact_add(number.count, skipped), 1))
    for index in range(number.count):
        carry |= wrapping_shl(number.at(index), bits)
        put_word(words, exact_add(skipped, index), carry)
        carry = unsigned_shr(carry, 32)
    put_word(words, exact_add(skipped, number.count), carry)
    return words


def shifted_left(number: Whole, count: int) -> Whole:
    return number if number.count == 0 else trimmed(raised_words(number, count), number.negative)


@never_inline
def shortened(number: Whole, count: int) -> Whole:
    """Shifted to the right, towards zero."""
    kept = max(exact_sub(number.count, count >> 5), 0)
    words = new_words(kept)
    for index in range(kept):
        put_word(words, index, number.bits_from(exact_add(count, exact_mul(index, 32))))
    return trimmed(words, number.negative)


def has_bits_below(number: Whole, place: int) -> bool:
    for index in range(min(place >> 5, number.count)):
        if number.at(index) != 0:
            return True
    return number.at_or_zero(place >> 5) & exact_sub(wrapping_shl(1, place & 31), 1) != 0


def shifted_right(number: Whole, count: int) -> Whole:
    result = shortened(number, count)
    return difference_of(result, one()) if number.negative and has_bits_below(number, count) else result


@never_inline
def bitwise(left: Whole, right: Whole, keeps_both: bool, keeps_one: bool) -> Whole:
    """The flags say whether a bit is set where both operands have it, and where only one has."""
    negative = keeps_one if left.negative != right.negative else keeps_both and left.negative
    count = exact_add(max(left.count, right.count), 1)
    words = new_words(count)
    # The two's complement of each is taken, and undone, as the words go by.
    left_owes, right_owes, result_owes = left.negative, right.negative, negative
    for index in range(count):
        first, left_owes = complemented(left.at_or_zero(index), left.negative, left_owes)
        second, right_owes = complemented(right.at_or_zero(index), right.negative, right_owes)
        bits = (first & second if keeps_both else 0) | (first ^ second if keeps_one else 0)
        word, result_owes = complemented(bits, negative, result_owes)
        put_word(words, index, word)
    return trimmed(words, negative)


@inline
def complemented(word: int, negative: bool, owes_one: bool) -> tuple[int, bool]:
    return (wrapping_add(word ^ WORD, owes_one) & WORD, owes_one and word == 0) if negative else (word, False)


@never_inline
def divide_in_place(words: Memory, count: int, divisor: int) -> int:
    """By one word. Gives the remainder."""
    remainder = 0
    while count > 0:
        count = fewer(count, 1)
        pair = wrapping_shl(remainder, 32) | word_at(words, count)
        digit = unsigned_div(pair, divisor)
        put_word(words, count, digit)
        remainder = wrapping_sub(pair, wrapping_mul(digit, divisor)) & WORD
    return remainder


@never_inline
def truncating_division(dividend: Whole, divisor: Whole) -> tuple[Whole, Whole]:
    """Knuth's algorithm D. The divisor is not zero."""
    negative, length = dividend.negative != divisor.negative, divisor.count
    if dividend.count < length:
        return trimmed(new_words(0), False), dividend
    if length == 1:
        words = raised_words(dividend, 0)
        remainder = divide_in_place(words, dividend.count, divisor.at(0))
        return trimmed(words, negative), whole_from(remainder, dividend.negative)
    scale = leading_zeros(divisor.at(fewer(length, 1))) & 31
    rest, unit = raised_words(dividend, scale), raised_words(divisor, scale)
    place = exact_add(fewer(dividend.count, length), 1)
    quotient = new_words(place)
    while place > 0:
        place = fewer(place, 1)
        put_word(quotient, place, take_multiple(rest, place, unit, length))
    return trimmed(quotient, negative), shortened(trimmed(rest, dividend.negative), scale)


def take_multiple(rest: Memory, place: int, unit: Memory, length: int) -> int:
    """Subtracts the largest that fits at that place, and gives its factor. The unit's top bit is set."""
    end, top = exact_add(place, length), word_at(unit, fewer(length, 1))
    pair = wrapping_shl(word_at(rest, end), 32) | word_at(rest, fewer(end, 1))
    digit = WORD if word_at(rest, end) >= top else unsigned_div(pair, top) & WORD
    carry = 0
    for index in range(length):
        product = wrapping_add(wrapping_mul(digit, word_at(unit, index)), carry)
        word, low = word_at(rest, exact_add(place, index)), product & WORD
        put_word(rest, exact_add(place, index), exact_sub(word, low))
        carry = exact_add(unsigned_shr(product, 32), word < low) & WORD
    excess = exact_sub(word_at(rest, end), carry)
    # The guess is at most two too large.
    while excess < 0:
        digit, carry = exact_sub(digit, 1), 0
        for index in range(length):
            carry = exact_add(exact_add(carry, word_at(rest, exact_add(place, index))), word_at(unit, index))
            put_word(rest, exact_add(place, index), carry)
            carry = assume(carry >> 32, 0, 1)
        excess = exact_add(excess, carry)
    put_word(rest, end, excess)
    return digit


@never_inline
def floor_division(dividend: Whole, divisor: Whole) -> tuple[Whole, Whole]:
    quotient, remainder = truncating_division(dividend, divisor)
    if remainder.count != 0 and remainder.negative != divisor.negative:
        return difference_of(quotient, one()), sum_of(remainder, divisor)
    return quotient, remainder
