"""Memory, interrupts and peripherals, under MicroPython's names. docs/boards.md describes them."""

from _xc.intrinsics import no_alloc

from machine._adc import ADC
from machine._i2c import I2C
from machine._interrupts import disable_irq, enable_irq, idle, interrupt
from machine._memory import mem8, mem16, mem32
from machine._pin import Pin
from machine._spi import SPI
from machine._timer import Timer
from machine._uart import UART

__all__ = [
    "ADC",
    "I2C",
    "SPI",
    "UART",
    "Pin",
    "Timer",
    "disable_irq",
    "enable_irq",
    "idle",
    "interrupt",
    "mem8",
    "mem16",
    "mem32",
    "no_alloc",
]
