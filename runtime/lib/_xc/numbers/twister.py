"""MT19937, the Mersenne Twister of Matsumoto and Nishimura. A state is 624 words and the position of the next."""

from _xc.intrinsics import (
    Memory,
    exact_add,
    exact_mul,
    exact_sub,
    has_single_floats,
    inline,
    memory_get,
    memory_new,
    memory_set,
    u32,
    wrapping_shl,
)
from _xc.numbers.wholes import Whole, new_words, put_word, trimmed

WORDS = 624
MIDDLE = 397
WORD_MASK = 0xFFFF_FFFF


def new_state() -> Memory:
    return memory_new((WORDS + 1) * 4)


@inline
def word_at(state: Memory, index: int) -> int:
    return memory_get(state, u32, exact_mul(index, 4))


@inline
def set_word(state: Memory, index: int, word: int) -> None:
    memory_set(state, u32, exact_mul(index, 4), word)


def seed_state(state: Memory, key: Memory, length: int) -> None:
    """From the first `length` words of the key."""
    word = 19650218
    for index in range(WORDS):
        set_word(state, index, word)
        word = (1812433253 * (word ^ word >> 30) + index + 1) & WORD_MASK
    index = 1
    for turn in range(max(WORDS, length)):
        index = stir(state, index, 1664525, word_at(key, turn % length) + turn % length)
    for _ in range(WORDS - 1):
        index = stir(state, index, 1566083941, -index)
    set_word(state, 0, 0x8000_0000)
    set_word(state, WORDS, WORDS)


def stir(state: Memory, index: int, factor: int, addend: int) -> int:
    """Mixes a word with the one before it, and gives the next index."""
    previous = word_at(state, index - 1)
    word = ((word_at(state, index) ^ (previous ^ previous >> 30) * factor) + addend) & WORD_MASK
    set_word(state, index, word)
    if index < WORDS - 1:
        return index + 1
    set_word(state, 0, word)
    return 1


def next_word(state: Memory) -> int:
    position = word_at(state, WORDS)
    if position >= WORDS:
        twist(state)
        position = 0
    set_word(state, WORDS, exact_add(position, 1))
    word = word_at(state, position)
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C_5680
    word ^= (word << 15) & 0xEFC6_0000
    return word ^ word >> 18


def twist(state: Memory) -> None:
    for index in range(WORDS):
        following = word_at(state, index + 1 if index < WORDS - 1 else 0)
        distant = word_at(state, index + MIDDLE if index < WORDS - MIDDLE else index + MIDDLE - WORDS)
        joined = (word_at(state, index) & 0x8000_0000) | (following & 0x7FFF_FFFF)
        set_word(state, index, distant ^ joined >> 1 ^ (0x9908_B0DF if joined & 1 else 0))


def next_float(state: Memory) -> float:
    high = next_word(state) >> 5
    low = next_word(state) >> 6
    if has_single_floats():
        # Rounding could give 1.
        return (high >> 3) / 0x100_0000
    return (high << 26 | low) * 1.1102230246251565e-16


def next_bits(state: Memory, count: int) -> int:
    """At most 63."""
    bits = shift = 0
    while shift < count:
        bits |= wrapping_shl(next_word(state) >> max(32 + shift - count, 0), shift)
        shift += 32
    return bits


def many_bits(state: Memory, count: int) -> Whole:
    words = new_words(exact_add(count >> 5, 1))
    for index in range(exact_add(count, 31) >> 5):
        put_word(words, index, next_word(state) >> max(exact_sub(exact_mul(exact_add(index, 1), 32), count), 0))
    return trimmed(words, False)
