"""O'Neill's PCG64, and the hash that spreads a seed over its state."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    has_method,
    i64,
    inline,
    memory_get,
    mistake,
    shared,
    unsigned_lt,
    unsigned_mul_high,
    unsigned_shr,
    unsupported,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
)
from _xc.numbers.big import Wide
from machine._entropy import seed_bytes

from numpy._array import new_array
from numpy._dtype import scalar_type
from numpy._scalars import uint32, uint64

WORD = 0xFFFF_FFFF
POOL_WORDS = 4
MULTIPLIER_HIGH = 0x2360_ED05_1FC6_5DA4
MULTIPLIER_LOW = 0x4385_DF64_9FCC_F645


class SeedSequence:
    def __init__(self, entropy: Any = None, *, spawn_key: Any = ()) -> None:
        """numpy draws 128 bits, but an `int` holds 63."""
        self.entropy = unsigned_shr(memory_get(seed_bytes(8), i64, 0), 1) if entropy is None else entropy
        self.spawn_key = tuple([to_index(number) for number in spawn_key] if len(spawn_key) else [0][:0])
        self.n_children_spawned = 0
        words = []
        add_words(words, self.entropy)
        words += [0] * (POOL_WORDS - len(words))
        add_words(words, self.spawn_key)
        self._pool = pooled(words)

    def _words(self, count: int) -> Any:
        hasher = Hasher(0x8B51_F9DD, 0x58F3_8DED)
        return [hasher.hash(self._pool[index % POOL_WORDS]) for index in range(count)]

    def generate_state(self, n_words: Any, dtype: Const = uint32) -> Any:
        if scalar_type(dtype) is not uint32 and scalar_type(dtype) is not uint64:
            mistake(ValueError, "only support uint32 or uint64")
        out = new_array(scalar_type(dtype), (to_index(n_words),))
        halves = out.view(uint32)
        for index, word in enumerate(self._words(len(halves))):
            halves._set(index, uint32._of(word))
        return out

    def spawn(self, n_children: Any) -> Any:
        first = self.n_children_spawned
        self.n_children_spawned += to_index(n_children)
        numbers = range(first, self.n_children_spawned)
        return [SeedSequence(self.entropy, spawn_key=[*self.spawn_key, number]) for number in numbers]


def add_words(words: Any, entropy: Any) -> None:
    if isinstance(entropy, Wide):
        unsupported("a seed must fit in an int", "give a list of its 32-bit words, the lowest first")
    if has_method(entropy, "__len__") and not isinstance(entropy, str):
        for part in entropy:
            add_words(words, part)
        return
    if not has_method(entropy, "__index__"):
        mistake(TypeError, "SeedSequence expects int or sequence of ints for entropy not {}", entropy)
    number = to_index(entropy)
    if number < 0:
        fail(ValueError, "expected non-negative integer")
    words.append(number & WORD)
    if number > WORD:
        words.append(number >> 32)


@shared
class Hasher:
    """Hashes each word by a different constant."""

    def __init__(self, constant: int, step: int) -> None:
        self._constant, self._step = constant, step

    def hash(self, word: int) -> int:
        word ^= self._constant
        self._constant = (self._constant * self._step) & 0xFFFF_FFFF
        return folded((word * self._constant) & 0xFFFF_FFFF)


@inline
def folded(word: int) -> int:
    return word ^ word >> 16


def pooled(words: Any) -> Any:
    """Each word of the pool is mixed into the others, and then each remaining word into all."""
    hasher = Hasher(0x43B0_D7E5, 0x931E_8875)
    pool = [hasher.hash(word) for word in words[:POOL_WORDS]]
    for source in range(len(words)):
        for target in range(POOL_WORDS):
            if target != source:
                hashed = hasher.hash(pool[source] if source < POOL_WORDS else words[source])
                pool[target] = folded((0xCA01_F9DD * pool[target] - 0x4973_F715 * hashed) & 0xFFFF_FFFF)
    return pool


class PCG64:
    def __init__(self, seed: Any = None) -> None:
        self.seed_seq = seed if isinstance(seed, SeedSequence) else SeedSequence(seed)
        words = self.seed_seq._words(8)
        high, low, stream_high, stream_low = [wrapping_shl(words[at + 1], 32) | words[at] for at in range(0, 8, 2)]
        self._step_high = wrapping_shl(stream_high, 1) | unsigned_shr(stream_low, 63)
        self._step_low = wrapping_shl(stream_low, 1) | 1
        self._spare_word = -1
        self._store_stepped(high, low)
        self._bits()

    @inline
    def _store_stepped(self, high: int, low: int) -> None:
        self._low = wrapping_add(low, self._step_low)
        self._high = wrapping_add(wrapping_add(high, self._step_high), unsigned_lt(self._low, low))

    def _bits(self) -> int:
        """The next 64."""
        crossed = wrapping_add(wrapping_mul(self._high, MULTIPLIER_LOW), wrapping_mul(self._low, MULTIPLIER_HIGH))
        high = wrapping_add(crossed, unsigned_mul_high(self._low, MULTIPLIER_LOW))
        self._store_stepped(high, wrapping_mul(self._low, MULTIPLIER_LOW))
        mixed, turn = self._high ^ self._low, unsigned_shr(self._high, 58)
        return unsigned_shr(mixed, turn) | wrapping_shl(mixed, -turn & 63)

    def _word(self) -> int:
        """The next 32 bits."""
        word, self._spare_word = self._spare_word, -1
        if word < 0:
            bits = self._bits()
            word, self._spare_word = bits & WORD, unsigned_shr(bits, 32)
        return word

    def spawn(self, n_children: Any) -> Any:
        return [PCG64(child) for child in self.seed_seq.spawn(n_children)]
