"""Which of the chip's peripherals serves some pins. CircuitPython chooses it, where MicroPython is told."""

from _xc.board import FAMILY
from _xc.control.raising import fail
from machine._bus import write
from machine._ports import nrf

# The first pins of an STM32's ports.
PA = 0
PB = 16
PC = 32
PD = 48

IS_STM32 = FAMILY == "stm32f1" or FAMILY == "stm32f4"
IS_NRF = FAMILY == "nrf51" or FAMILY == "nrf52"
# On other chips I2C and SPI are done in software.
HAS_BUS_DRIVERS = IS_STM32 or IS_NRF

# A peripheral's place in `_taken` is its kind's, plus its number. On an nRF chip, I2C and SPI are one peripheral.
I2C_KIND = 0
SPI_KIND = 0 if IS_NRF else 8
UART_KIND = 16

_taken = 0


def i2c_for(scl: int, sda: int) -> int:
    if IS_STM32:
        if scl in (PB + 6, PB + 8) and sda in (PB + 7, PB + 9):
            return free(I2C_KIND, 1)
        return free(I2C_KIND, 2 if scl == PB + 10 and sda == PB + 11 else -1)
    return first_free(I2C_KIND)


def spi_for(sck: int, mosi: int, miso: int) -> int:
    if IS_STM32:
        if sck in (PA + 5, PB + 3) and miso in (PA + 6, PB + 4) and mosi in (PA + 7, PB + 5):
            return free(SPI_KIND, 1)
        is_wired = sck in (PB + 10, PB + 13) and miso in (PB + 14, PC + 2) and mosi in (PB + 15, PC + 3)
        return free(SPI_KIND, 2 if is_wired else -1)
    return first_free(SPI_KIND)


def uart_for(tx: int, rx: int) -> int:
    if IS_STM32:
        if tx in (PA + 9, PB + 6) and rx in (PA + 10, PB + 7):
            return free(UART_KIND, 1)
        if tx in (PA + 2, PD + 5) and rx in (PA + 3, PD + 6):
            return free(UART_KIND, 2)
        return free(UART_KIND, 3 if tx in (PB + 10, PC + 10, PD + 8) and rx in (PB + 11, PC + 11, PD + 9) else -1)
    if FAMILY == "rp2040":
        return free(UART_KIND, (tx + 4) >> 3 & 1)
    if FAMILY == "fe310":
        return free(UART_KIND, int(tx == 18))
    return free(UART_KIND, 0)


def first_free(kind: int) -> int:
    """For a chip on which any pin can serve either of two peripherals."""
    return free(kind, _taken >> kind & 1)


def free(kind: int, number: int) -> int:
    if number < 0:
        fail(ValueError, "Invalid pins")
    if _taken >> kind + number & 1:
        fail(ValueError, "All peripherals for these pins are in use")
    return number


def take(kind: int, number: int) -> None:
    global _taken
    _taken |= 1 << kind + number


def give_back(kind: int, number: int) -> None:
    global _taken
    _taken &= ~(1 << kind + number)
    if IS_NRF:
        # There a peripheral keeps its pins for as long as it is enabled.
        write((nrf.UART if kind == UART_KIND else nrf.bus(number)) + nrf.ENABLE, 0)
