"""Arm's PL022."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import Const, inline

from machine._bus import read, write
from machine._common import MOSI, SCK
from machine._ports.rp import blocks, clocks, gpio
from machine._waiting import await_bits

IDS = 0b11
HAS_LSB_FIRST = False

GREATEST_PRESCALER = 254
GREATEST_DIVIDER = 256
# A full FIFO at the slowest rate takes a tenth of a second.
TIMEOUT_US = 500_000


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    pins = chip.SPI_SCLK_PINS if signal == SCK else chip.SPI_TX_PINS if signal == MOSI else chip.SPI_RX_PINS
    return gpio.is_wired(id, pin, pins, chip.SPI1_PINS)


def usual_pin(id: Const, signal: Const) -> int:
    return 16 - 8 * id + (2 if signal == SCK else 3 if signal == MOSI else 0)


def start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> int:
    clock = clocks.start_serial_clock()
    prescaler = min(2 * (clock // (2 * GREATEST_DIVIDER * baudrate) + 1), GREATEST_PRESCALER)
    # Rates are compared as they are reported, without their fractions, so that asking for a reported one gives it.
    divider = min(clock // (prescaler * (baudrate + 1)) + 1, GREATEST_DIVIDER)
    format = divider - 1 << chip.SPI_SSPCR0_SCR_SHIFT | chip.SPI_SSPCR0_SPO * polarity | chip.SPI_SSPCR0_SPH * phase
    # It gets no reset, which would take the clock's pin low.
    blocks.release(chip.RESETS_RESET_SPI1 if id else chip.RESETS_RESET_SPI0)
    stop(id)
    write(base(id) + chip.SPI_SSPCPSR_OFFSET, prescaler)
    write(base(id) + chip.SPI_SSPCR0_OFFSET, format | 8 - 1)
    write(base(id) + chip.SPI_SSPDMACR_OFFSET, chip.SPI_SSPDMACR_TXDMAE | chip.SPI_SSPDMACR_RXDMAE)
    write(base(id) + chip.SPI_SSPCR1_OFFSET, chip.SPI_SSPCR1_SSE)
    for pin in sck, mosi, miso:
        if pin >= 0:
            gpio.connect(pin, chip.FUNCTION_SPI)
    return clock // (prescaler * divider)


def set_frame_size(id: int, bits: int) -> None:
    stop(id)
    blocks.replace_bits(base(id) + chip.SPI_SSPCR0_OFFSET, chip.SPI_SSPCR0_DSS, bits - 1)
    write(base(id) + chip.SPI_SSPCR1_OFFSET, chip.SPI_SSPCR1_SSE)


def stop(id: int) -> None:
    write(base(id) + chip.SPI_SSPCR1_OFFSET, 0)


def exchange(id: int, byte: int) -> int:
    write(base(id) + chip.SPI_SSPDR_OFFSET, byte)
    return read(base(id) + chip.SPI_SSPDR_OFFSET) & 0xFF if becomes(id, chip.SPI_SSPSR_RNE) else -1


def send(id: int, data: Any) -> bool:
    for index in range(len(data)):
        if not becomes(id, chip.SPI_SSPSR_TNF):
            return False
        write(base(id) + chip.SPI_SSPDR_OFFSET, data[index])
    if not await_bits(base(id) + chip.SPI_SSPSR_OFFSET, chip.SPI_SSPSR_BSY, TIMEOUT_US, False):
        return False
    while read(base(id) + chip.SPI_SSPSR_OFFSET) & chip.SPI_SSPSR_RNE:
        read(base(id) + chip.SPI_SSPDR_OFFSET)
    write(base(id) + chip.SPI_SSPICR_OFFSET, chip.SPI_SSPICR_RORIC)
    return True


@inline
def becomes(id: int, flag: int) -> bool:
    status = base(id) + chip.SPI_SSPSR_OFFSET
    return read(status) & flag != 0 or await_bits(status, flag, TIMEOUT_US)


@inline
def base(id: int) -> int:
    return chip.SPI1 if id else chip.SPI0
