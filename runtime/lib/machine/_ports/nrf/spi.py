"""The SPI without DMA."""

from typing import Any

from _xc.board import chip

from machine import _common as common
from machine._bus import read, write
from machine._ports.nrf import events, gpio, routing

IDS = (1 << chip.SPI_COUNT) - 1
HAS_LSB_FIRST = True
IS_ALSO_I2C = chip.SPI_IS_ALSO_TWI == 1

SLOWEST = 125_000
MOST_DOUBLINGS = 6
TIMEOUT_US = 1000

can_use = routing.can_use
usual_pin = routing.usual_pin


def start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> int:
    base, doublings = chip.SPI_BASES[id], 0
    while doublings < MOST_DOUBLINGS and SLOWEST << doublings + 1 <= baudrate:
        doublings += 1
    gpio.rest_as_output(sck, polarity == 1)
    gpio.rest_as_output(mosi, False)
    if miso >= 0:
        gpio.set_mode(miso, common.IN)
    stop(id)
    gpio.select(base + chip.SPI_PSEL_SCK_OFFSET, sck)
    gpio.select(base + chip.SPI_PSEL_MOSI_OFFSET, mosi)
    gpio.select(base + chip.SPI_PSEL_MISO_OFFSET, miso)
    write(base + chip.SPI_FREQUENCY_OFFSET, chip.SPI_FREQUENCY_FREQUENCY_K125 << doublings)
    mode = polarity * chip.SPI_CONFIG_CPOL | phase * chip.SPI_CONFIG_CPHA
    write(base + chip.SPI_CONFIG_OFFSET, mode | firstbit * chip.SPI_CONFIG_ORDER_LSBFIRST)
    write(base + chip.SPI_ENABLE_OFFSET, chip.SPI_ENABLE_ENABLE_ENABLED)
    write(base + chip.SPI_EVENTS_READY_OFFSET, 0)
    return SLOWEST << doublings


def stop(id: int) -> None:
    write(chip.SPI_BASES[id] + chip.SPI_ENABLE_OFFSET, 0)


def exchange(id: int, byte: int) -> int:
    base = chip.SPI_BASES[id]
    write(base + chip.SPI_TXD_OFFSET, byte)
    return received(base)


def send(id: int, data: Any) -> bool:
    """TXD has room for a byte besides the one that is leaving."""
    base = chip.SPI_BASES[id]
    for index in range(len(data)):
        write(base + chip.SPI_TXD_OFFSET, data[index])
        if index and received(base) < 0:
            return False
    return len(data) == 0 or received(base) >= 0


def received(base: int) -> int:
    if not events.take(base + chip.SPI_EVENTS_READY_OFFSET, TIMEOUT_US):
        return -1
    return read(base + chip.SPI_RXD_OFFSET) & 0xFF
