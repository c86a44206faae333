"""SHA-512, as in FIPS 180-4. `random.seed` takes text and bytes through it."""

from typing import Any

from _xc.intrinsics import unsigned_shr, wrapping_add, wrapping_shl

# The fractions of the square roots of the first 8 primes, and of the cube roots of the first 80.
START = (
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


def sha512(message: bytes) -> bytes:
    padded = message + b"\x80" + bytes((111 - len(message)) % 128) + (len(message) * 8).to_bytes(16)
    state, constants = words_of(bytes.fromhex(START)), words_of(bytes.fromhex(ROUND_CONSTANTS))
    for start in range(0, len(padded), 128):
        compress(state, words_of(padded[start : start + 128]), constants)
    return b"".join([word.to_bytes(8, signed=True) for word in state])


def words_of(data: bytes) -> Any:
    return [int.from_bytes(data[start : start + 8], signed=True) for start in range(0, len(data), 8)]


def rotated(word: int, count: int) -> int:
    return unsigned_shr(word, count) | wrapping_shl(word, 64 - count)


def total(a: int, b: int, c: int, d: int) -> int:
    return wrapping_add(wrapping_add(a, b), wrapping_add(c, d))


def compress(state: Any, schedule: Any, constants: Any) -> None:
    while len(schedule) < 80:
        early, late = schedule[-15], schedule[-2]
        early = rotated(early, 1) ^ rotated(early, 8) ^ unsigned_shr(early, 7)
        late = rotated(late, 19) ^ rotated(late, 61) ^ unsigned_shr(late, 6)
        schedule.append(total(schedule[-16], early, schedule[-7], late))
    a, b, c, d, e, f, g, h = state
    for word, constant in zip(schedule, constants):
        first = total(
            h, rotated(e, 14) ^ rotated(e, 18) ^ rotated(e, 41), (e & f) ^ (~e & g), wrapping_add(word, constant)
        )
        second = total(first, rotated(a, 28) ^ rotated(a, 34) ^ rotated(a, 39), (a & b) ^ (a & c) ^ (b & c), 0)
        a, b, c, d, e, f, g, h = second, a, b, c, wrapping_add(d, first), e, f, g
    for index, word in enumerate((a, b, c, d, e, f, g, h)):
        state[index] = wrapping_add(state[index], word)
