"""What CircuitPython's `neopixel` library sends its pixels with."""

from typing import Any

from machine._bitstream import send_pixels

__all__ = ["neopixel_write"]


def neopixel_write(digitalinout: Any, buf: Any, /) -> None:
    digitalinout._check_open()
    send_pixels(digitalinout._line, (300, 950, 700, 550), buf)
