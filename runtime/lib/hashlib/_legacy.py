"""MD5, as in RFC 1321, and SHA-1, as in FIPS 180-4."""

from hashlib._blocks import Padded, add_words, big_endian_word, rotated, set_word, total, word_at
from math import sin

from _xc.binary.octets import byte_at
from _xc.intrinsics import Memory, make, memory_new, precomputed

# The four rotations of each of MD5's four rounds, to the left.
ROTATIONS = b"\x07\x0c\x11\x16\x05\x09\x0e\x14\x04\x0b\x10\x17\x06\x0a\x0f\x15"
START = b"\x01\x23\x45\x67\x89\xab\xcd\xef\xfe\xdc\xba\x98\x76\x54\x32\x10\xf0\xe1\xd2\xc3"


@precomputed
def sines() -> bytes:
    words = memory_new(256)
    for index in range(64):
        set_word(words, index, 4, int(abs(sin(index + 1)) * 4294967296.0))
    return make(bytes, words)


class Md5(Padded):
    name = "md5"
    digest_size = 16
    is_little_endian = True

    @staticmethod
    def start() -> bytes:
        return START

    @staticmethod
    def compress(state: Memory, block: Memory) -> None:
        a, b, c, d = word_at(state, 0, 4), word_at(state, 1, 4), word_at(state, 2, 4), word_at(state, 3, 4)
        constants = sines()._data
        for turn in range(64):
            if turn < 16:
                mixed, index = d ^ (b & (c ^ d)), turn
            elif turn < 32:
                mixed, index = c ^ (d & (b ^ c)), 5 * turn + 1
            elif turn < 48:
                mixed, index = b ^ c ^ d, 3 * turn + 5
            else:
                mixed, index = c ^ (b | d ^ 0xFFFF_FFFF), 7 * turn
            mixed = total(4, a, mixed, word_at(constants, turn, 4), word_at(block, index & 15, 4))
            count = -byte_at(ROTATIONS._data, turn >> 4 << 2 | turn & 3) & 31
            a, b, c, d = d, total(4, b, rotated(mixed, count, 4)), b, c
        add_words(state, 4, 0, (a, b, c, d))


class Sha1(Padded):
    name = "sha1"
    digest_size = 20

    @staticmethod
    def start() -> bytes:
        return START

    @staticmethod
    def compress(state: Memory, block: Memory) -> None:
        a, b, c = word_at(state, 0, 4), word_at(state, 1, 4), word_at(state, 2, 4)
        d, e = word_at(state, 3, 4), word_at(state, 4, 4)
        for turn in range(80):
            if turn < 16:
                word = big_endian_word(block, turn, 4)
            else:
                word = word_at(block, turn + 13 & 15, 4) ^ word_at(block, turn + 8 & 15, 4)
                word = rotated(word ^ word_at(block, turn + 2 & 15, 4) ^ word_at(block, turn & 15, 4), 31, 4)
            set_word(block, turn & 15, 4, word)
            if turn < 20:
                mixed, constant = d ^ (b & (c ^ d)), 0x5A82_7999
            elif 40 <= turn < 60:
                mixed, constant = (b & c) | (d & (b | c)), 0x8F1B_BCDC
            else:
                mixed, constant = b ^ c ^ d, 0x6ED9_EBA1 if turn < 40 else 0xCA62_C1D6
            a, b, c, d, e = total(4, rotated(a, 27, 4), mixed, e, constant, word), a, rotated(b, 2, 4), c, d
        add_words(state, 4, 0, (a, b, c, d, e))
