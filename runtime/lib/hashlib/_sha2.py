"""The SHA-2 family, as in FIPS 180-4."""

from hashlib._blocks import Padded, add_words, big_endian_word, rotated, set_word, total, word_at, words_of

from _xc.intrinsics import Const, Memory, inline, unsigned_shr

# The fractions of the square roots of the first 8 primes, and of the cube roots of the first 80. SHA-256 has the
# upper half of each.
SHA512_START = (
    "6a09e667f3bcc908bb67ae8584caa73b3c6ef372fe94f82ba54ff53a5f1d36f1510e527fade682d19b05688c2b3e6c1f1f83d9abfb41bd6b"
    "5be0cd19137e2179"
)
ROUND_CONSTANTS = (
    "428a2f98d728ae227137449123ef65cdb5c0fbcfec4d3b2fe9b5dba58189dbbc3956c25bf348b53859f111f1b605d019923f82a4af194f9b"
    "ab1c5ed5da6d8118d807aa98a303024212835b0145706fbe243185be4ee4b28c550c7dc3d5ffb4e272be5d74f27b896f80deb1fe3b1696b1"
    "9bdc06a725c71235c19bf174cf692694e49b69c19ef14ad2efbe4786384f25e30fc19dc68b8cd5b5240ca1cc77ac9c652de92c6f592b0275"
    "4a7484aa6ea6e4835cb0a9dcbd41fbd476f988da831153b5983e5152ee66dfaba831c66d2db43210b00327c898fb213fbf597fc7beef0ee4"
    "c6e00bf33da88fc2d5a79147930aa72506ca6351e003826f142929670a0e6e7027b70a8546d22ffc2e1b21385c26c9264d2c6dfc5ac42aed"
    "53380d139d95b3df650a73548baf63de766a0abb3c77b2a881c2c92e47edaee692722c851482353ba2bfe8a14cf10364a81a664bbc423001"
    "c24b8b70d0f89791c76c51a30654be30d192e819d6ef5218d69906245565a910f40e35855771202a106aa07032bbd1b819a4c116b8d2d0c8"
    "1e376c085141ab532748774cdf8eeb9934b0bcb5e19b48a8391c0cb3c5c95a634ed8aa4ae3418acb5b9cca4f7763e373682e6ff3d6b2b8a3"
    "748f82ee5defb2fc78a5636f43172f6084c87814a1f0ab728cc702081a6439ec90befffa23631e28a4506cebde82bde9bef9a3f7b2c67915"
    "c67178f2e372532bca273eceea26619cd186b8c721c0c207eada7dd6cde0eb1ef57d4f7fee6ed17806f067aa72176fba0a637dc5a2c898a6"
    "113f9804bef90dae1b710b35131c471b28db77f523047d8432caab7b40c724933c9ebe0a15c9bebc431d67c49c100d4c4cc5d4becb3e42b6"
    "597f299cfc657e2a5fcb6fab3ad6faec6c44198c4a475817"
)
# The same for the square roots of the next 8 primes. SHA-224 has the lower half of each.
SHA384_START = (
    "cbbb9d5dc1059ed8629a292a367cd5079159015a3070dd17152fecd8f70e593967332667ffc00b318eb44a8768581511db0c2e0d64f98fa7"
    "47b5481dbefa4fa4"
)


class Sha256(Padded):
    name = "sha256"
    digest_size = 32

    @staticmethod
    def start() -> bytes:
        return words_of(SHA512_START, 8, 0, 4)

    @staticmethod
    def compress(state: Memory, block: Memory) -> None:
        compress(state, block, words_of(ROUND_CONSTANTS, 64, 0, 4)._data, 4)


class Sha224(Sha256):
    name = "sha224"
    digest_size = 28

    @staticmethod
    def start() -> bytes:
        return words_of(SHA384_START, 8, 4, 4)


class Sha512(Padded):
    name = "sha512"
    digest_size = 64
    block_size = 128

    @staticmethod
    def start() -> bytes:
        return words_of(SHA512_START, 8, 0, 8)

    @staticmethod
    def compress(state: Memory, block: Memory) -> None:
        compress(state, block, words_of(ROUND_CONSTANTS, 80, 0, 8)._data, 8)


class Sha384(Sha512):
    name = "sha384"
    digest_size = 48

    @staticmethod
    def start() -> bytes:
        return words_of(SHA384_START, 8, 0, 8)


@inline
def mixed(x: int, width: Const, first: Const, second: Const, third: Const) -> int:
    return rotated(x, first, width) ^ rotated(x, second, width) ^ rotated(x, third, width)


@inline
def shift_mixed(x: int, width: Const, first: Const, second: Const, shift: Const) -> int:
    return rotated(x, first, width) ^ rotated(x, second, width) ^ unsigned_shr(x, shift)


def compress(state: Memory, block: Memory, constants: Memory, width: Const) -> None:
    """The block becomes the last 16 words of the schedule."""
    a, b, c, d = word_at(state, 0, width), word_at(state, 1, width), word_at(state, 2, width), word_at(state, 3, width)
    e, f, g, h = word_at(state, 4, width), word_at(state, 5, width), word_at(state, 6, width), word_at(state, 7, width)
    for turn in range(64 if width == 4 else 80):
        if turn < 16:
            word = big_endian_word(block, turn, width)
        else:
            early, late = word_at(block, turn + 1 & 15, width), word_at(block, turn + 14 & 15, width)
            early = shift_mixed(early, 4, 7, 18, 3) if width == 4 else shift_mixed(early, 8, 1, 8, 7)
            late = shift_mixed(late, 4, 17, 19, 10) if width == 4 else shift_mixed(late, 8, 19, 61, 6)
            word = total(width, word_at(block, turn & 15, width), early, word_at(block, turn + 9 & 15, width), late)
        set_word(block, turn & 15, width, word)
        from_e = mixed(e, 4, 6, 11, 25) if width == 4 else mixed(e, 8, 14, 18, 41)
        from_a = mixed(a, 4, 2, 13, 22) if width == 4 else mixed(a, 8, 28, 34, 39)
        first = total(width, h, from_e, g ^ (e & (f ^ g)), word, word_at(constants, turn, width))
        second = total(width, first, from_a, (a & b) | (c & (a | b)))
        a, b, c, d, e, f, g, h = second, a, b, c, total(width, d, first), e, f, g
    add_words(state, width, 0, (a, b, c, d, e, f, g, h))
