"""Memory, interrupts and peripherals, under MicroPython's names. docs/machine.md describes them."""

from _xc.intrinsics import no_alloc

from machine._adc import ADC
from machine._bitstream import bitstream
from machine._common import DEEPSLEEP_RESET, HARD_RESET, PWRON_RESET, SOFT_RESET, WDT_RESET
from machine._dht import dht_readinto
from machine._i2c import I2C
from machine._interrupts import disable_irq, enable_irq, interrupt
from machine._memory import mem8, mem16, mem32
from machine._pin import Pin
from machine._power import bootloader, deepsleep, freq, idle, lightsleep, reset, reset_cause, unique_id
from machine._pulses import time_pulse_us
from machine._pwm import PWM
from machine._rtc import RTC
from machine._signal import PinBase, Signal
from machine._soft_i2c import SoftI2C
from machine._spi import SPI, SoftSPI
from machine._timer import Timer
from machine._uart import UART
from machine._watchdog import WDT

soft_reset = reset

__lang__ = ("firmware",)
__all__ = [
    "ADC",
    "DEEPSLEEP_RESET",
    "HARD_RESET",
    "I2C",
    "PWM",
    "PWRON_RESET",
    "RTC",
    "SOFT_RESET",
    "SPI",
    "UART",
    "WDT",
    "WDT_RESET",
    "Pin",
    "PinBase",
    "Signal",
    "SoftI2C",
    "SoftSPI",
    "Timer",
    "bitstream",
    "bootloader",
    "deepsleep",
    "dht_readinto",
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
    "reset",
    "reset_cause",
    "soft_reset",
    "time_pulse_us",
    "unique_id",
]
