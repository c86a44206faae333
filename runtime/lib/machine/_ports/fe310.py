"""SiFive's FE310."""

from typing import Any

from _xc.board import CLOCK_FREQUENCY, FREQUENCY

from machine import _common as common
from machine._bus import read, write
from machine._common import modify, require

PINS = 32
FIRST_UART = 0
LAST_UART = 1
FIRST_TIMER = 0
LAST_TIMER = 0

# The core's interrupts keep their numbers. The PLIC's sources share one of those, and are numbered after them.
TIMER_INTERRUPT = 7
EXTERNAL_INTERRUPT = 11
FIRST_SOURCE = 32
INTERRUPTS = FIRST_SOURCE + 53
PLIC_PRIORITY = 0x0C00_0000
PLIC_ENABLE = 0x0C00_2000
PLIC_THRESHOLD = 0x0C20_0000
PLIC_CLAIM = 0x0C20_0004

# The PLIC's own bits are undefined after a reset.
enabled_sources = 0


def enable_source(number: int) -> None:
    global enabled_sources
    enabled_sources |= 1 << number - FIRST_SOURCE
    write(PLIC_PRIORITY + 4 * (number - FIRST_SOURCE), 1)
    write(PLIC_ENABLE, enabled_sources & 0xFFFF_FFFF)
    write(PLIC_ENABLE + 4, enabled_sources >> 32)
    write(PLIC_THRESHOLD, 0)


def serve_sources(serve: Any) -> None:
    while source := read(PLIC_CLAIM):
        serve(FIRST_SOURCE + source)
        write(PLIC_CLAIM, source)


INPUT_VAL = 0x1001_2000
INPUT_EN = 0x1001_2004
OUTPUT_EN = 0x1001_2008
OUTPUT_VAL = 0x1001_200C
PULLUP = 0x1001_2010
IOF_EN = 0x1001_2038
IOF_SEL = 0x1001_203C


def set_bit(register: int, pin: int, is_set: bool) -> None:
    modify(register, 1 << pin, is_set << pin)


def pin_prepare(pin: int) -> None:
    pass


def pin_configure(pin: int, mode: int, pull: int) -> None:
    require(mode != common.OPEN_DRAIN and pull != common.PULL_DOWN, "this chip has no open drain or pull-down")
    set_bit(IOF_EN, pin, False)
    set_bit(PULLUP, pin, pull == common.PULL_UP)
    set_bit(INPUT_EN, pin, True)
    set_bit(OUTPUT_EN, pin, mode == common.OUT)


def pin_write(pin: int, level: bool) -> None:
    set_bit(OUTPUT_VAL, pin, level)


def pin_read(pin: int) -> int:
    return read(INPUT_VAL) >> pin & 1


def pin_driven(pin: int) -> int:
    return read(OUTPUT_VAL) >> pin & 1


RISE_IE = 0x1001_2018
RISE_IP = 0x1001_201C
FALL_IE = 0x1001_2020
FALL_IP = 0x1001_2024


def edge_interrupt(pin: int) -> int:
    return FIRST_SOURCE + 8 + pin


def edge_slot(pin: int, taken: int) -> int:
    return pin


def edge_watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    write(RISE_IP, 1 << pin)
    write(FALL_IP, 1 << pin)
    set_bit(RISE_IE, pin, rising)
    set_bit(FALL_IE, pin, falling)


def edge_take(pin: int, slot: int) -> bool:
    rose, fell = read(RISE_IP) & read(RISE_IE) & 1 << pin, read(FALL_IP) & read(FALL_IE) & 1 << pin
    write(RISE_IP, rose)
    write(FALL_IP, fell)
    return rose | fell != 0


TXDATA = 0x00
RXDATA = 0x04
TXCTRL = 0x08
RXCTRL = 0x0C
IE = 0x10
DIV = 0x18
FULL_OR_EMPTY = 1 << 31


def uart(id: int) -> int:
    return 0x1001_3000 + 0x1_0000 * id


def uart_interrupt(id: int) -> int:
    return FIRST_SOURCE + 3 + id


def uart_start(id: int, baudrate: int, parity: int, stop: int, tx: int, rx: int) -> None:
    own_tx, own_rx = (18, 23) if id else (17, 16)
    require((tx < 0 or tx == own_tx) and (rx < 0 or rx == own_rx), "this UART cannot use those pins")
    require(parity < 0, "this UART has no parity")
    pins = 1 << own_tx | 1 << own_rx
    write(uart(id) + DIV, (FREQUENCY + baudrate // 2) // baudrate - 1)
    write(uart(id) + TXCTRL, (stop - 1) << 1 | 1)
    write(uart(id) + RXCTRL, 1)
    write(uart(id) + IE, 1 << 1)
    modify(IOF_SEL, pins, 0)
    modify(IOF_EN, pins, pins)


def uart_send(id: int, byte: int) -> None:
    while read(uart(id) + TXDATA) & FULL_OR_EMPTY:
        pass
    write(uart(id) + TXDATA, byte)


def uart_receive(id: int) -> int:
    word = read(uart(id) + RXDATA)
    return -1 if word & FULL_OR_EMPTY else word & 0xFF


MTIMECMP = 0x0200_4000
MTIME = 0x0200_BFF8


def now() -> int:
    while True:
        high, low = read(MTIME + 4), read(MTIME)
        if read(MTIME + 4) == high:
            return high << 32 | low


def timer_interrupt(unit: int) -> int:
    # The comparator is undefined after a reset, and this is asked before the interrupt is enabled.
    timer_stop(unit)
    return TIMER_INTERRUPT


def timer_start(unit: int, microseconds: int) -> int:
    seconds, ticks = divmod(now(), CLOCK_FREQUENCY)
    return timer_continue(unit, seconds * 1_000_000 + ticks * 1_000_000 // CLOCK_FREQUENCY + microseconds)


def timer_is_due(unit: int) -> bool:
    return True


def timer_continue(unit: int, deadline: int) -> int:
    """The deadline is kept in microseconds, so that rounding to the slow clock's ticks does not add up."""
    seconds, microseconds = divmod(deadline, 1_000_000)
    ticks = seconds * CLOCK_FREQUENCY + microseconds * CLOCK_FREQUENCY // 1_000_000
    write(MTIMECMP, ticks & 0xFFFF_FFFF)
    write(MTIMECMP + 4, ticks >> 32)
    return deadline


def timer_stop(unit: int) -> None:
    write(MTIMECMP + 4, 0xFFFF_FFFF)
