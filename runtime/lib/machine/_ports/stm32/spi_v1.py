"""The SPI of every family but the H7. Its third version has FIFOs, which take as many bytes as an access is wide."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import inline

from machine._bus import read, read_byte, write, write_byte
from machine._ports.stm32 import clock, spi_bus
from machine._ports.stm32.registers import clear_bits, placed
from machine._ports.stm32.spi_bus import PATIENCE_US, can_use, usual_pin
from machine._waiting import await_bits

__all__ = ["can_use", "usual_pin"]

IDS = chip.SPI_IDS
HAS_LSB_FIRST = True
HALFWORDS = "little"
HAS_FIFOS = chip.SPI_VERSION == "v3"
FIFO_SIZE = 4
# It is the controller whatever its select pin says.
CONTROLLER = chip.SPI_CR1_MSTR | chip.SPI_CR1_SSM | chip.SPI_CR1_SSI


def start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> int:
    base, frequency = chip.spi_address(id), clock.bus_frequency(spi_bus.prepare(id, sck, mosi, miso))
    code = spi_bus.divider_code(frequency, baudrate)
    control = CONTROLLER | placed(chip.SPI_CR1_BR, code) | placed(chip.SPI_CR1_LSBFIRST, firstbit)
    control |= placed(chip.SPI_CR1_CPOL, polarity) | placed(chip.SPI_CR1_CPHA, phase)
    if read(base + chip.SPI_CR1) != control | chip.SPI_CR1_SPE:
        stop(id)
        write(base + chip.SPI_CR1, control)
        write(base + chip.SPI_CR2, placed(chip.SPI_CR2_DS, 8 - 1) | chip.SPI_CR2_FRXTH if HAS_FIFOS else 0)
        write(base + chip.SPI_CR1, control | chip.SPI_CR1_SPE)
    spi_bus.connect(id, polarity, sck, mosi, miso)
    return frequency >> code + 1


def stop(id: int) -> None:
    clear_bits(chip.spi_address(id) + chip.SPI_CR1, chip.SPI_CR1_SPE)


def exchange(id: int, byte: int) -> int:
    base = chip.spi_address(id)
    put(base, byte)
    # The byte arrives before the clock's last edge, and the caller may deselect the device at once.
    return get(base) if comes(base, chip.SPI_SR_RXNE) and falls_idle(base) else -1


def send(id: int, data: Any) -> bool:
    base = chip.spi_address(id)
    for index in range(len(data)):
        if not comes(base, chip.SPI_SR_TXE):
            return False
        put(base, data[index])
    is_drained = not HAS_FIFOS or await_bits(base + chip.SPI_SR, chip.SPI_SR_FTLVL, PATIENCE_US, False)
    # BSY rises two cycles after a write, so the last byte, or an earlier one, must have arrived first.
    if not (is_drained and comes(base, chip.SPI_SR_TXE)) or (len(data) and not comes(base, chip.SPI_SR_RXNE)):
        return False
    is_idle = falls_idle(base)
    # Reading the data and then the flags also clears the overrun.
    for _ in range(FIFO_SIZE + 1):
        if read(base + chip.SPI_SR) & chip.SPI_SR_RXNE:
            get(base)
    return is_idle


@inline
def comes(base: int, flag: int) -> bool:
    return read(base + chip.SPI_SR) & flag != 0 or await_bits(base + chip.SPI_SR, flag, PATIENCE_US)


@inline
def falls_idle(base: int) -> bool:
    status = base + chip.SPI_SR
    return not read(status) & chip.SPI_SR_BSY or await_bits(status, chip.SPI_SR_BSY, PATIENCE_US, False)


@inline
def put(base: int, byte: int) -> None:
    if HAS_FIFOS:
        write_byte(base + chip.SPI_DR, byte)
    else:
        write(base + chip.SPI_DR, byte)


@inline
def get(base: int) -> int:
    return read_byte(base + chip.SPI_DR) if HAS_FIFOS else read(base + chip.SPI_DR) & 0xFF
