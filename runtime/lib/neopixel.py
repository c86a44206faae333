"""MicroPython's driver of WS2812 and SK6812 LEDs."""

from typing import Any

import microcontroller
from _xc.intrinsics import keyword_names, tuple_length, unsupported
from machine._bitstream import send_pixels

__all__ = ["NeoPixel"]


class NeoPixel:
    # Where red, green, blue and white lie among a pixel's bytes.
    ORDER = (1, 0, 2, 3)

    def __init__(self, pin: Any, n: int, bpp: int = 3, timing: Any = 1, **more: Any) -> None:
        if isinstance(pin, microcontroller.Pin) or tuple_length(keyword_names(more)):
            unsupported(
                "this is MicroPython's `neopixel`, which takes a `machine.Pin`, `n`, `bpp` and `timing`",
                "for CircuitPython's, run `pip install --no-deps --target lib adafruit-circuitpython-neopixel`",
            )
        self.pin, self.n, self.bpp = pin, n, bpp
        self.buf = bytearray(n * bpp)
        if isinstance(timing, int):
            self.timing = (400, 850, 800, 450) if timing else (800, 1700, 1600, 900)
        else:
            self.timing = timing
        pin.init(pin.OUT)

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, index: int) -> Any:
        return tuple([self.buf[index * self.bpp + self.ORDER[colour]] for colour in range(self.bpp)])

    def __setitem__(self, index: int, pixel: Any) -> None:
        for colour in range(self.bpp):
            self.buf[index * self.bpp + self.ORDER[colour]] = pixel[colour] & 0xFF

    def fill(self, pixel: Any) -> None:
        for index in range(self.n):
            NeoPixel.__setitem__(self, index, pixel)

    def write(self) -> None:
        send_pixels(self.pin, self.timing, self.buf)
