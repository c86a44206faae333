"""SPI 1. The flash has SPI 0, and the package has no pins for SPI 2."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine import _common as common
from machine._bus import read, write
from machine._ports.fe310 import clock, gpio
from machine._rates import at_least
from machine._waiting import deadline_after, has_passed

IDS = 0b10
HAS_LSB_FIRST = True

FIFO_DEPTH = 8
TIMEOUT_US = 10_000


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return pin == usual_pin(id, signal)


def usual_pin(id: Const, signal: Const) -> int:
    return chip.SCK_PIN if signal == common.SCK else chip.MOSI_PIN if signal == common.MOSI else chip.MISO_PIN


def start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> int:
    divisor = min(at_least(clock.hertz // 2, baudrate), chip.QSPI_SCKDIV_DIV + 1)
    write(chip.QSPI1_SCKDIV, divisor - 1)
    write(chip.QSPI1_SCKMODE, polarity * chip.QSPI_SCKMODE_POL | phase * chip.QSPI_SCKMODE_PHA)
    write(chip.QSPI1_CSMODE, chip.QSPI_CSMODE_MODE_OFF)
    write(chip.QSPI1_FMT, 8 << chip.QSPI_FMT_LEN_SHIFT | firstbit * chip.QSPI_FMT_ENDIAN_LITTLE)
    for _ in range(FIFO_DEPTH):
        read(chip.QSPI1_RXDATA)
    gpio.hand_over(sck, gpio.BUS_FUNCTION)
    gpio.hand_over(mosi, gpio.BUS_FUNCTION)
    gpio.hand_over(miso, gpio.BUS_FUNCTION)
    return clock.hertz // (2 * divisor)


def stop(id: int) -> None:
    gpio.take_back(chip.SCK_PIN, gpio.BUS_FUNCTION)
    gpio.take_back(chip.MOSI_PIN, gpio.BUS_FUNCTION)
    gpio.take_back(chip.MISO_PIN, gpio.BUS_FUNCTION)


def exchange(id: int, byte: int) -> int:
    write(chip.QSPI1_TXDATA, byte)
    deadline = deadline_after(TIMEOUT_US)
    while True:
        # Reading the flag takes the byte too.
        is_late, word = has_passed(deadline), read(chip.QSPI1_RXDATA)
        if not word & chip.QSPI_RXDATA_EMPTY:
            return word & 0xFF
        if is_late:
            return -1
