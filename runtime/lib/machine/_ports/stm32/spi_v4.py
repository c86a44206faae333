"""The H7's SPI, run as one transfer that never ends."""

from _xc.board import chip

from machine._bus import read, read_byte, write, write_byte
from machine._ports.stm32 import clock, spi_bus
from machine._ports.stm32.clock import h7
from machine._ports.stm32.registers import placed, set_field
from machine._ports.stm32.spi_bus import PATIENCE_US, can_use, usual_pin
from machine._waiting import await_bits

__all__ = ["can_use", "usual_pin"]

IDS = chip.SPI_IDS
HAS_LSB_FIRST = True
HALFWORDS = "little"
# AFCNTR keeps the pins driven while it is disabled.
CONTROLLER = chip.SPI_CFG2_MASTER | chip.SPI_CFG2_SSM | chip.SPI_CFG2_AFCNTR
FROM_INTERNAL_OSCILLATOR = 4


def start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> int:
    base, frequency = chip.spi_address(id), clock.bus_frequency(spi_bus.prepare(id, sck, mosi, miso))
    # The first three cannot run on their bus's clock.
    if id <= 3:
        set_field(chip.RCC_D2CCIP1R, chip.RCC_D2CCIP1R_SPI123SEL, FROM_INTERNAL_OSCILLATOR)
        frequency = h7.INTERNAL
    code = spi_bus.divider_code(frequency, baudrate)
    mode = placed(chip.SPI_CFG2_CPOL, polarity) | placed(chip.SPI_CFG2_CPHA, phase)
    stop(id)
    write(base + chip.SPI_CFG1, placed(chip.SPI_CFG1_MBR, code) | placed(chip.SPI_CFG1_DSIZE, 8 - 1))
    write(base + chip.SPI_CFG2, CONTROLLER | mode | placed(chip.SPI_CFG2_LSBFIRST, firstbit))
    write(base + chip.SPI_CR2, 0)
    write(base + chip.SPI_CR1, chip.SPI_CR1_SSI | chip.SPI_CR1_SPE)
    write(base + chip.SPI_CR1, chip.SPI_CR1_SSI | chip.SPI_CR1_SPE | chip.SPI_CR1_CSTART)
    spi_bus.connect(id, polarity, sck, mosi, miso)
    return frequency >> code + 1


def stop(id: int) -> None:
    write(chip.spi_address(id) + chip.SPI_CR1, chip.SPI_CR1_SSI)


def exchange(id: int, byte: int) -> int:
    base = chip.spi_address(id)
    write_byte(base + chip.SPI_TXDR, byte)
    return read_byte(base + chip.SPI_RXDR) if comes(base, chip.SPI_SR_RXP) and comes(base, chip.SPI_SR_TXC) else -1


def comes(base: int, flag: int) -> bool:
    return read(base + chip.SPI_SR) & flag != 0 or await_bits(base + chip.SPI_SR, flag, PATIENCE_US)
