"""Memory, interrupts and peripherals, under MicroPython's names. docs/boards.md describes them."""

from _xc.intrinsics import no_alloc

from machine._adc import ADC
from machine._i2c import I2C
from machine._interrupts import disable_irq, enable_irq, idle, interrupt
from machine._memory import mem8, mem16, mem32
from machine._pin import Pin
from machine._power import freq, lightsleep
from machine._pulses import time_pulse_us
from machine._signal import PinBase, Signal
from machine._soft_i2c import SoftI2C
from machine._spi import SPI, SoftSPI
from machine._timer import Timer
from machine._uart import UART

__all__ = [
    "ADC",
    "I2C",
    "SPI",
    "UART",
    "Pin",
    "PinBase",
    "Signal",
    "SoftI2C",
    "SoftSPI",
    "Timer",
    "disable_irq",
    "enable_irq",
    "freq",
    "idle",
    "interrupt",
    "lightsleep",
    "mem8",
    "mem16",
    "mem32",
    "no_alloc",
    "time_pulse_us",
]
