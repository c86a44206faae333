"""SHA-3 and SHAKE, as in FIPS 202."""

from hashlib._blocks import rotated, set_word, word_at
from typing import Any

from _xc.binary.octets import byte_at, new_memory, set_byte
from _xc.control.raising import fail
from _xc.intrinsics import Memory, make, memory_length, memory_move, memory_new, wrapping_shl

# The state has 25 lanes, and then room for 5 more to work in.
SPARE = 25


class Sponge:
    marker = 0x06

    @staticmethod
    def start() -> bytes:
        return make(bytes, memory_new(8 * (SPARE + 5)))

    @staticmethod
    def compress(state: Memory, block: Memory) -> None:
        for index in range(memory_length(block) >> 3):
            flip(state, index, word_at(block, index, 8))
        permute(state)

    @classmethod
    def finish(cls, hash: Any, length: int) -> bytes:
        if length < 0:
            fail(ValueError, "value must be positive")
        rate = hash.block_size
        hash._pad_with(cls.marker)
        set_byte(hash._block, rate - 1, byte_at(hash._block, rate - 1) | 0x80)
        hash._compress()
        digest = new_memory(length)
        for start in range(0, length, rate):
            if start > 0:
                permute(hash._state)
            memory_move(digest, start, hash._state, 0, min(rate, length - start))
        return make(bytes, digest)


class Sha3_224(Sponge):
    name = "sha3_224"
    digest_size = 28
    block_size = 144


class Sha3_256(Sponge):
    name = "sha3_256"
    digest_size = 32
    block_size = 136


class Sha3_384(Sponge):
    name = "sha3_384"
    digest_size = 48
    block_size = 104


class Sha3_512(Sponge):
    name = "sha3_512"
    digest_size = 64
    block_size = 72


class Shake128(Sponge):
    name = "shake_128"
    digest_size = 0
    block_size = 168
    marker = 0x1F


class Shake256(Shake128):
    name = "shake_256"
    block_size = 136


def lane(state: Memory, index: int) -> int:
    return word_at(state, index, 8)


def flip(state: Memory, index: int, bits: int) -> None:
    set_word(state, index, 8, lane(state, index) ^ bits)


def permute(state: Memory) -> None:
    register = 1
    for _ in range(24):
        mix_columns(state)
        move_lanes(state)
        mix_rows(state)
        # The round's constant comes from a shift register.
        for place in range(7):
            flip(state, 0, wrapping_shl(register & 1, (1 << place) - 1))
            register = (register << 1 ^ (register >> 7) * 0x71) & 0xFF


def mix_columns(state: Memory) -> None:
    for x in range(5):
        set_word(state, SPARE + x, 8, 0)
        for row in range(0, 25, 5):
            flip(state, SPARE + x, lane(state, row + x))
    for x in range(5):
        change = lane(state, SPARE + (x + 4) % 5) ^ rotated(lane(state, SPARE + (x + 1) % 5), 63, 8)
        for row in range(0, 25, 5):
            flip(state, row + x, change)


def move_lanes(state: Memory) -> None:
    x, y, moving = 1, 0, lane(state, 1)
    for step in range(1, 25):
        x, y = y, ((2 * x + 3 * y) & 31) % 5
        displaced = lane(state, 5 * y + x)
        set_word(state, 5 * y + x, 8, rotated(moving, -(step * (step + 1) >> 1) & 63, 8))
        moving = displaced


def mix_rows(state: Memory) -> None:
    for row in range(0, 25, 5):
        memory_move(state, 8 * SPARE, state, 8 * row, 40)
        for x in range(5):
            flip(state, row + x, ~lane(state, SPARE + (x + 1) % 5) & lane(state, SPARE + (x + 2) % 5))
