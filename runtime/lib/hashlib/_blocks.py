"""What the algorithms share: words of 4 or 8 bytes, and taking a message block by block.

An algorithm is a class that is never instantiated. It has a `name`, a `digest_size` and a `block_size`. `start()` gives
the first state, `compress(state, block)` may spoil the block, and `finish(hash, length)` may spoil the hash.
"""

from typing import Any

from _xc.binary.octets import Span, byte_at, new_memory, set_byte, whole
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    Const,
    Memory,
    exact_add,
    has_method,
    i64,
    inline,
    make,
    memory_get,
    memory_length,
    memory_move,
    memory_new,
    memory_set,
    mistake,
    never_inline,
    precomputed,
    size,
    tuple_length,
    u32,
    unsigned_shr,
    wrap,
    wrapping_add,
    wrapping_shl,
)
from _xc.numerals.int_bytes import store_int


@inline
def word_at(words: Memory, index: int, width: Const) -> int:
    return memory_get(words, u32, index * 4) if width == 4 else memory_get(words, i64, index * 8)


@inline
def set_word(words: Memory, index: int, width: Const, word: int) -> None:
    memory_set(words, u32 if width == 4 else i64, index * width, word)


@inline
def big_endian_word(block: Memory, index: int, width: Const) -> int:
    if width == 8:
        return wrapping_shl(big_endian_word(block, 2 * index, 4), 32) | big_endian_word(block, 2 * index + 1, 4)
    word = word_at(block, index, 4)
    return rotated(word & 0x00FF_00FF, 8, 4) | rotated(word & 0xFF00_FF00, 24, 4)


@inline
def rotated(word: int, count: int, width: Const) -> int:
    """To the right, by at least 1."""
    both = unsigned_shr(word, count) | wrapping_shl(word, 8 * width - count)
    return wrap(u32, both) if width == 4 else both


@inline
def total(width: Const, a: int, b: int, c: int = 0, d: int = 0, e: int = 0) -> int:
    whole_sum = wrapping_add(wrapping_add(wrapping_add(a, b), wrapping_add(c, d)), e)
    return wrap(u32, whole_sum) if width == 4 else whole_sum


def add_words(state: Memory, width: Const, index: Const, words: Any) -> None:
    if index < tuple_length(words):
        set_word(state, index, width, total(width, word_at(state, index, width), words[index]))
        add_words(state, width, index + 1, words)


@precomputed
def words_of(digits: str, count: int, skipped: int, width: int) -> bytes:
    """From each number of 8 bytes in the hexadecimal text, `width` bytes after the first `skipped`."""
    data = bytes.fromhex(digits)
    return b"".join([data[8 * index + skipped :][:width][::-1] for index in range(count)])


def hashed_span(data: Any) -> Span:
    if isinstance(data, str):
        mistake(TypeError, "Strings must be encoded before hashing")
    if not has_method(data, "_span"):
        mistake(TypeError, "object supporting the buffer API required")
    return data._span()


class Blocks:
    """The last block waits until more comes, even if it is full, since BLAKE2 treats it differently."""

    _state: Memory
    _block: Memory
    _waiting: size

    def _begin(self, state: Memory, block_size: int) -> None:
        self._state = state
        self._block = memory_new(block_size)
        self._waiting = 0
        self._length = 0

    def _become(self, other: Any) -> None:
        self._state = whole(other._state).copy()
        self._block = whole(other._block).copy()
        self._waiting = other._waiting
        self._length = other._length

    @property
    def block_size(self) -> int:
        return memory_length(self._block)

    def update(self, data: Any, /) -> None:
        self._absorb(hashed_span(data))

    @never_inline
    def _absorb(self, span: Span) -> None:
        start = span.start
        while start < span.end:
            self._make_room()
            count = min(span.end - start, self.block_size - self._waiting)
            memory_move(self._block, self._waiting, span.data, start, count)
            self._waiting += count
            self._length += count
            start = exact_add(start, count)

    def _make_room(self) -> None:
        if self._waiting == self.block_size:
            self._compress()
            self._waiting = 0

    def _fill_with_zeros(self) -> None:
        for index in range(self._waiting, self.block_size):
            set_byte(self._block, index, 0)
        self._waiting = self.block_size

    def _pad_with(self, marker: int) -> int:
        """Gives how many zeros follow the marker in the block."""
        self._make_room()
        set_byte(self._block, self._waiting, marker)
        self._waiting += 1
        room = self.block_size - self._waiting
        self._fill_with_zeros()
        return room


class HASH(Blocks):
    def __init__(self, algorithm: Any) -> None:
        self._algorithm = algorithm
        self._begin(algorithm.start()._span().copy(), algorithm.block_size)

    @property
    def name(self) -> str:
        return self._algorithm.name

    @property
    def digest_size(self) -> int:
        return self._algorithm.digest_size

    def copy(self) -> Any:
        twin = type(self)(self._algorithm)
        twin._become(self)
        return twin

    def digest(self) -> bytes:
        return self._algorithm.finish(self.copy(), self.digest_size)

    def hexdigest(self) -> str:
        return self.digest().hex()

    def _compress(self) -> None:
        self._algorithm.compress(self._state, self._block)


class HASHXOF(HASH):
    def digest(self, length: Any = ABSENT) -> bytes:
        # It is no mistake to leave it out, since `new` may give this class for any name that is computed.
        if length is ABSENT:
            fail(TypeError, "digest() missing required argument 'length' (pos 1)")
        return self._algorithm.finish(self.copy(), to_index(length))

    def hexdigest(self, length: Any = ABSENT) -> str:
        if length is ABSENT:
            fail(TypeError, "hexdigest() missing required argument 'length' (pos 1)")
        return self.digest(length).hex()


class Padded:
    """An algorithm whose message ends with a bit, zeros and its length."""

    block_size = 64
    is_little_endian = False

    @classmethod
    def finish(cls, hash: Any, length: int) -> bytes:
        if hash._pad_with(0x80) < cls.block_size >> 3:
            hash._make_room()
            hash._fill_with_zeros()
        store_int(Span(hash._block, cls.block_size - 8, cls.block_size), hash._length * 8, cls.is_little_endian)
        hash._compress()
        digest, flip = new_memory(length), 0 if cls.is_little_endian else (cls.block_size >> 4) - 1
        for index in range(length):
            set_byte(digest, index, byte_at(hash._state, index ^ flip))
        return make(bytes, digest)
