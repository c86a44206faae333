"""CircuitPython's buses, over those of `machine`."""

from busio._i2c import I2C
from busio._spi import SPI
from busio._uart import UART, Parity

__all__ = ["I2C", "SPI", "UART", "Parity"]
