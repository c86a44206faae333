"""`PixelBuf`, the colours of a strip of LEDs. CircuitPython has it built in, and a driver adds `_transmit`."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import get_attribute, split

__all__ = ["PixelBuf"]

# A DotStar's pixel has a byte of three set bits and five of brightness.
_FRAME_MARK = 0xE0
_FULL_DUTY = 31
# Written in place, this would be one of the library's private names, and not the driver's.
_TRANSMIT = "_transmit"


class PixelBuf:
    def __init__(
        self,
        size: int,
        *,
        byteorder: str = "BGR",
        brightness: float = 1.0,
        auto_write: Any = False,
        header: Any = None,
        trailer: Any = None,
    ) -> None:
        colours = "RGB" if len(byteorder) == 3 else "RGBP" if byteorder.startswith("P") else "RGBW"
        if len(byteorder) != len(colours) or any(colour not in byteorder for colour in colours):
            fail(ValueError, "Invalid byteorder")
        self._order = byteorder
        self._places = bytes([byteorder.index(colour) for colour in colours])
        self._has_duty = colours == "RGBP"
        self._pixel_count = size
        # In the order of the wire, before they are dimmed.
        self._levels = bytearray(size * len(colours))
        self._frame = bytearray() if header is None else bytearray(header)
        self._header_length = len(self._frame)
        self._frame.extend(self._levels)
        if trailer is not None:
            self._frame.extend(trailer)
        self._brightness = min(max(float(brightness), 0.0), 1.0)
        self.auto_write = bool(auto_write)
        self._fill(0)

    @property
    def bpp(self) -> int:
        return len(self._places)

    @property
    def byteorder(self) -> str:
        return self._order

    @property
    def brightness(self) -> float:
        return self._brightness

    @brightness.setter
    def brightness(self, brightness: float) -> None:
        brightness = min(max(float(brightness), 0.0), 1.0)
        if brightness != self._brightness:
            self._brightness = brightness
            for offset in range(len(self._levels)):
                self._put(offset, self._levels[offset])
            self._changed()

    def show(self) -> None:
        get_attribute(self, _TRANSMIT)(self._frame)

    def fill(self, color: Any) -> None:
        self._fill(color)
        self._changed()

    def __len__(self) -> int:
        return self._pixel_count

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self._colour_at(each) for each in range(self._pixel_count)[index])
        return self._colour_at(self._position(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        if isinstance(index, slice):
            self._paint_all(range(self._pixel_count)[index], value)
        else:
            self._paint(self._position(index), self._channels(value))
        self._changed()

    def _changed(self) -> None:
        if self.auto_write:
            self.show()

    def _position(self, index: int) -> int:
        if not -self._pixel_count <= index < self._pixel_count:
            fail(IndexError, "index out of range")
        return index % self._pixel_count

    def _colour_at(self, position: int) -> Any:
        start, places = position * self.bpp, self._places
        colour = self._levels[start + places[0]], self._levels[start + places[1]], self._levels[start + places[2]]
        if self.bpp == 3:
            return colour
        fourth = self._levels[start + places[3]]
        return (*colour, (fourth & _FULL_DUTY) / _FULL_DUTY if self._has_duty else fourth)

    @split
    def _channels(self, colour: Any) -> tuple[int, int, int, int]:
        """Red, green, blue, and the byte for white or for the duty."""
        if isinstance(colour, (int, float)):
            packed = int(colour)
            red, green, blue = packed >> 16 & 0xFF, packed >> 8 & 0xFF, packed & 0xFF
        else:
            parts = list(colour)
            if not 3 <= len(parts) <= 4:
                fail(ValueError, "color length must be 3-4")
            red, green, blue = int(parts[0]), int(parts[1]), int(parts[2])
            if len(parts) == 4:
                fourth = _FRAME_MARK | int(parts[3] * _FULL_DUTY) & _FULL_DUTY if self._has_duty else int(parts[3])
                return red, green, blue, fourth
        if self._has_duty:
            return red, green, blue, _FRAME_MARK | _FULL_DUTY
        return (0, 0, 0, red) if self.bpp == 4 and red == green == blue else (red, green, blue, 0)

    def _fill(self, colour: Any) -> None:
        channels = self._channels(colour)
        for position in range(self._pixel_count):
            self._paint(position, channels)

    def _paint_all(self, positions: range, colours: Any) -> None:
        """From one colour for each, or from all their channels in one flat sequence."""
        items = list(colours)
        if len(items) == len(positions):
            for position, colour in zip(positions, items):
                self._paint(position, self._channels(colour))
        elif len(items) == len(positions) * self.bpp:
            numbers = [item for item in items if isinstance(item, (int, float))]
            for count, position in enumerate(positions):
                self._paint(position, self._channels(numbers[count * self.bpp : (count + 1) * self.bpp]))
        else:
            fail(ValueError, f"Unmatched number of items on RHS (expected {len(positions)}, got {len(items)}).")

    def _paint(self, position: int, channels: tuple[int, int, int, int]) -> None:
        for place, level in zip(self._places, channels):
            self._put(position * self.bpp + place, level)

    def _put(self, offset: int, level: int) -> None:
        self._levels[offset] = level
        is_duty = self._has_duty and offset % 4 == 0
        self._frame[self._header_length + offset] = level if is_duty else int(level * self._brightness)
