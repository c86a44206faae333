"""Where each format keeps a pixel, and the operations on rectangles of them."""

from typing import Any

from _xc.binary.octets import LARGEST_SIZE, Span, byte_at, set_byte
from _xc.control.raising import fail
from _xc.intrinsics import Memory, assume, inline, make, memory_move, size, u8, u16, unsigned_lt, value

MONO_VLSB = 0
RGB565 = 1
GS4_HMSB = 2
MONO_HLSB = 3
MONO_HMSB = 4
GS2_HMSB = 5
GS8 = 6

LARGEST_SIDE = 0xFFFF


@value
class Surface:
    """The constructor checks that every pixel lies in the memory. `get` and `set` need one that `has` accepts."""

    data: Memory
    start: size
    end: size
    width: u16
    height: u16
    # The bytes from one row to the next, or for MONO_VLSB from one band of eight rows to the next.
    pitch: size
    format: u8
    # The bits of a pixel.
    depth: u8

    def __new__(cls, octets: Span, width: int, height: int, format: int, stride: int) -> Any:
        if not (1 <= width <= stride <= LARGEST_SIDE and 1 <= height <= LARGEST_SIDE):
            raise ValueError
        if not MONO_VLSB <= format <= GS8:
            fail(ValueError, "invalid format")
        depth = b"\x01\x10\x04\x01\x01\x02\x08"[format]
        if format == MONO_VLSB:
            pitch, needed = stride, ((height - 1) >> 3) * stride + width
        else:
            pitch = (stride * depth + 7) >> 3
            needed = (height - 1) * pitch + ((width * depth + 7) >> 3)
        if needed > octets.length():
            raise ValueError
        return make(cls, octets.data, octets.start, octets.end, width, height, pitch, format, depth)

    def octets(self) -> Span:
        return Span(self.data, self.start, self.end)

    @inline
    def has(self, x: int, y: int) -> bool:
        return unsigned_lt(x, self.width) and unsigned_lt(y, self.height)

    @inline
    def place(self, x: int, y: int) -> Any:
        """The offset of a pixel's byte, and its shift within that."""
        column, row = assume(x, 0, LARGEST_SIDE), assume(y, 0, LARGEST_SIDE)
        if self.format == MONO_VLSB:
            return assume(self.start + (row >> 3) * self.pitch + column, 0, LARGEST_SIZE), row & 7
        bit = column * self.depth
        is_left_high = self.format == MONO_HLSB or self.format == GS4_HMSB
        shift = (8 - self.depth - bit if is_left_high else bit) & 7
        return assume(self.start + row * self.pitch + (bit >> 3), 0, LARGEST_SIZE), shift

    @inline
    def mask(self) -> int:
        """Of a pixel that is no wider than a byte."""
        return (1 << (self.depth & 15)) - 1

    def get(self, x: int, y: int) -> int:
        offset, shift = self.place(x, y)
        if self.format == RGB565:
            return byte_at(self.data, offset) | byte_at(self.data, offset + 1) << 8
        return byte_at(self.data, offset) >> shift & self.mask()

    def set(self, x: int, y: int, colour: int) -> None:
        offset, shift = self.place(x, y)
        if self.format == RGB565:
            set_byte(self.data, offset, colour)
            set_byte(self.data, offset + 1, colour >> 8)
        else:
            self.merge(offset, self.mask() << shift, self.level(colour) << shift)

    @inline
    def level(self, colour: int) -> int:
        """Any colour but 0 lights a monochrome pixel."""
        return int(colour & 0xFFFF_FFFF != 0) if self.depth == 1 else colour & self.mask()

    @inline
    def merge(self, offset: int, mask: int, bits: int) -> None:
        set_byte(self.data, offset, byte_at(self.data, offset) & ~mask | bits)

    def plot(self, x: int, y: int, colour: int) -> None:
        if self.has(x, y):
            self.set(x, y, colour)

    def fill(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        left, right = max(x, 0), min(x + width, self.width)
        top, bottom = max(y, 0), min(y + height, self.height)
        if left >= right or top >= bottom:
            return
        if self.format == MONO_VLSB:
            self.fill_bands(left, right, top, bottom, colour)
        else:
            self.fill_rows(left, right, top, bottom, colour)

    def fill_bands(self, left: int, right: int, top: int, bottom: int, colour: int) -> None:
        while top < bottom:
            first, shift = self.place(left, top)
            rows = assume(min(8 - shift, bottom - top), 1, 8)
            mask = ((1 << rows) - 1) << shift
            bits = mask * self.level(colour)
            for offset in range(first, first + right - left):
                self.merge(offset, mask, bits)
            top += rows

    def fill_rows(self, left: int, right: int, top: int, bottom: int, colour: int) -> None:
        """The bytes that the top row covers wholly are copied to the other rows."""
        spare = max(8 // self.depth, 1) - 1
        inner_left = min((left + spare) & ~spare, right)
        inner_right = max(right & ~spare, inner_left)
        count = (inner_right - inner_left) * self.depth >> 3
        for column in range(inner_left, inner_right):
            self.set(column, top, colour)
        for row in range(top, bottom):
            for column in range(left, inner_left):
                self.set(column, row, colour)
            for column in range(inner_right, right):
                self.set(column, row, colour)
            if count > 0 and row > top:
                memory_move(self.data, self.place(inner_left, row)[0], self.data, self.place(inner_left, top)[0], count)

    def scroll(self, x_step: int, y_step: int) -> None:
        """It moves against the direction of the step, so that no pixel is read after it was written."""
        for down in range(self.height - abs(y_step)):
            row = down if y_step < 0 else self.height - 1 - down
            for across in range(self.width - abs(x_step)):
                column = across if x_step < 0 else self.width - 1 - across
                self.set(column, row, self.get(column - x_step, row - y_step))

    def blit(self, source: Any, x: int, y: int, key: int, palette: Any) -> None:
        for row in range(max(y, 0), min(y + source.height, self.height)):
            for column in range(max(x, 0), min(x + source.width, self.width)):
                colour = source.get(column - x, row - y)
                if palette is not None:
                    if colour >= palette.width:
                        fail(ValueError, "the palette has too few colours")
                    colour = palette.get(colour, 0)
                if colour != key:
                    self.set(column, row, colour)
