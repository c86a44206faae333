"""Integers within bounds, by Lemire's method: the high half of a product, unless the low half shows a bias."""

from typing import Any

from _xc.intrinsics import unsigned_lt, unsigned_mul_high, unsigned_rem, unsigned_shr, wrapping_mul, wrapping_sub


def up_to(source: Any, most: int) -> int:
    """`most` and the result are unsigned."""
    if unsigned_shr(most, 32) == 0:
        return narrow_up_to(source._word, 32, most)
    if most == -1:
        return source._bits()
    count = wrapping_sub(most, -1)
    while True:
        bits = source._bits()
        low = wrapping_mul(bits, count)
        if not unsigned_lt(low, count) or not unsigned_lt(low, unsigned_rem(~most, count)):
            return unsigned_mul_high(bits, count)


def narrow_up_to(draw: Any, width: int, most: int) -> int:
    """`draw` gives `width` bits, at most 32."""
    mask = (1 << width) - 1
    while most:
        product = wrapping_mul(draw(), most + 1)
        if product & mask > most or product & mask >= (mask - most) % (most + 1):
            return unsigned_shr(product, width)
    return 0


class Pieces:
    """Hands out each word a few bits at a time."""

    def __init__(self, source: Any, width: int) -> None:
        self._source, self._width = source, width
        self._unused = self._bits_left = 0

    def draw(self) -> int:
        if self._bits_left == 0:
            self._unused, self._bits_left = self._source._word(), 32
        piece = self._unused & ((1 << self._width) - 1)
        self._unused >>= self._width
        self._bits_left -= self._width
        return piece
