"""MicroPython's `FrameBuffer`. Each shape sets the pixels that it does there, but the font is xc's own."""

from typing import Any

from _xc.binary.octets import Span
from _xc.containers.indexing import to_index
from _xc.intrinsics import ABSENT, has_method, mistake, rarely_none, split
from _xc.micropython.lenient_buffers import readable_span, writable_span

from framebuf._font import draw_text
from framebuf._shapes import draw_ellipse, draw_line, draw_outline, fill_polygon, outline_polygon
from framebuf._surface import GS2_HMSB, GS4_HMSB, GS8, MONO_HLSB, MONO_HMSB, MONO_VLSB, RGB565, Surface

__lang__ = ("not_in_circuitpython",)
__all__ = [
    "GS2_HMSB",
    "GS4_HMSB",
    "GS8",
    "MONO_HLSB",
    "MONO_HMSB",
    "MONO_VLSB",
    "MVLSB",
    "RGB565",
    "FrameBuffer",
    "FrameBuffer1",
]

MVLSB = MONO_VLSB


class FrameBuffer:
    """No method calls another, since a driver's subclass may override any of them, as it does to rotate a display."""

    def __init__(self, buffer: Any, width: Any, height: Any, format: Any = MONO_VLSB, stride: Any = ABSENT, /) -> None:
        """The default format is for CircuitPython's drivers, which take this module if it is there."""
        self._surface = surface_over(writable_span(buffer), width, height, format, stride)

    def _span(self) -> Span:
        return self._surface.octets()

    def fill(self, colour: Any, /) -> None:
        surface = self._surface
        surface.fill(0, 0, surface.width, surface.height, to_index(colour))

    @rarely_none
    def pixel(self, x: Any, y: Any, colour: Any = ABSENT, /) -> Any:
        column, row = to_index(x), to_index(y)
        if not self._surface.has(column, row):
            return None
        if colour is ABSENT:
            return self._surface.get(column, row)
        self._surface.set(column, row, to_index(colour))
        return None

    def hline(self, x: Any, y: Any, width: Any, colour: Any, /) -> None:
        self._surface.fill(to_index(x), to_index(y), to_index(width), 1, to_index(colour))

    def vline(self, x: Any, y: Any, height: Any, colour: Any, /) -> None:
        self._surface.fill(to_index(x), to_index(y), 1, to_index(height), to_index(colour))

    def line(self, x1: Any, y1: Any, x2: Any, y2: Any, colour: Any, /) -> None:
        draw_line(self._surface, to_index(x1), to_index(y1), to_index(x2), to_index(y2), to_index(colour))

    def fill_rect(self, x: Any, y: Any, width: Any, height: Any, colour: Any, /) -> None:
        self._surface.fill(to_index(x), to_index(y), to_index(width), to_index(height), to_index(colour))

    def rect(self, x: Any, y: Any, width: Any, height: Any, colour: Any, filled: Any = False, /) -> None:
        if filled:
            self._surface.fill(to_index(x), to_index(y), to_index(width), to_index(height), to_index(colour))
        else:
            draw_outline(self._surface, to_index(x), to_index(y), to_index(width), to_index(height), to_index(colour))

    def ellipse(
        self, x: Any, y: Any, x_radius: Any, y_radius: Any, colour: Any, filled: Any = False, quadrants: Any = 15, /
    ) -> None:
        centre, radii = (to_index(x), to_index(y)), (to_index(x_radius), to_index(y_radius))
        draw_ellipse(self._surface, centre, radii, to_index(colour), bool(filled), to_index(quadrants))

    def poly(self, x: Any, y: Any, coordinates: Any, colour: Any, filled: Any = False, /) -> None:
        if not has_method(coordinates, "_span"):
            mistake(TypeError, "object with buffer protocol required")
        if len(coordinates) < 2:
            return
        if filled:
            fill_polygon(self._surface, to_index(x), to_index(y), coordinates, to_index(colour))
        else:
            outline_polygon(self._surface, to_index(x), to_index(y), coordinates, to_index(colour))

    def text(self, text: Any, x: Any, y: Any, colour: Any = 1, /) -> None:
        if not isinstance(text, (str, bytes)):
            mistake(TypeError, "can't convert '{}' object to str implicitly", text)
        draw_text(self._surface, readable_span(text), to_index(x), to_index(y), to_index(colour))

    def scroll(self, x_step: Any, y_step: Any, /) -> None:
        self._surface.scroll(to_index(x_step), to_index(y_step))

    def blit(self, source: Any, x: Any, y: Any, key: Any = -1, palette: Any = None, /) -> None:
        colours = None if palette is None else surface_of(palette)
        self._surface.blit(surface_of(source), to_index(x), to_index(y), to_index(key), colours)


def FrameBuffer1(buffer: Any, width: Any, height: Any, stride: Any = ABSENT, /) -> FrameBuffer:
    return FrameBuffer(buffer, width, height, MONO_VLSB, stride)


def surface_over(octets: Span, width: Any, height: Any, format: Any, stride: Any = ABSENT) -> Surface:
    pitch = to_index(width if stride is ABSENT else stride)
    return Surface(octets, to_index(width), to_index(height), to_index(format), pitch)


@split
def surface_of(image: Any) -> Surface:
    """An image that is only read can also be the constructor's arguments, so that its pixels can stay in flash."""
    if isinstance(image, FrameBuffer):
        return image._surface
    if not isinstance(image, (tuple, list)):
        mistake(TypeError, "object '{}' isn't a tuple or list", image)
    if not 4 <= len(image) <= 5:
        raise ValueError
    return surface_over(readable_span(image[0]), image[1], image[2], image[3], image[4 if len(image) == 5 else 1])
