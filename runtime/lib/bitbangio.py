"""CircuitPython's buses in software, on any pins."""

from typing import Any

import busio
import machine
from busio._spi import in_software

__all__ = ["I2C", "SPI"]


class I2C(busio.I2C):
    def __init__(self, scl: Any, sda: Any, *, frequency: int = 400_000, timeout: int = 255) -> None:
        super().__init__(scl, sda, frequency=frequency)

    def _connect(self, scl: int, sda: int, frequency: int) -> Any:
        return machine.SoftI2C(scl, sda, freq=frequency)


class SPI(busio.SPI):
    def _connect(self, sck: int, mosi: Any, miso: Any) -> Any:
        return in_software(sck, mosi, miso)
