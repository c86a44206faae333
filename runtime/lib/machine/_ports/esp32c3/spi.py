"""The general SPI, which MicroPython numbers 1 and Espressif 2."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import Const

from machine import _common as common
from machine._bus import read, write
from machine._common import modify
from machine._ports.esp32c3 import clock, gpio
from machine._rates import at_least
from machine._waiting import await_bits

IDS = 0b10
HAS_LSB_FIRST = True
HALFWORDS = "big"

BUFFER_BYTES = 4 * chip.SPI2_W_COUNT
LARGEST_PRESCALER = 16
MOST_STEPS = 64
TIMEOUT_US = 20_000
BOTH_WAYS = chip.SPI2_USER_DOUTDIN | chip.SPI2_USER_USR_MOSI | chip.SPI2_USER_USR_MISO


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return True


def usual_pin(id: Const, signal: Const) -> int:
    return 6 if signal == common.SCK else 7 if signal == common.MOSI else 2


def start(id: int, baudrate: int, polarity: int, phase: int, firstbit: int, sck: int, mosi: int, miso: int) -> int:
    prescaler, steps = dividers(min(max(at_least(clock.BUS, baudrate), 2), LARGEST_PRESCALER * MOST_STEPS))
    clock.open_gate(chip.SYSTEM_PERIP_CLK_EN0_SPI2_CLK_EN)
    running = chip.SPI2_CLK_GATE_CLK_EN | chip.SPI2_CLK_GATE_MST_CLK_ACTIVE
    write(chip.SPI2_CLK_GATE, running | chip.SPI2_CLK_GATE_MST_CLK_SEL)
    write(chip.SPI2_SLAVE, 0)
    write(chip.SPI2_USER, BOTH_WAYS | (polarity ^ phase) * chip.SPI2_USER_CK_OUT_EDGE)
    modify(chip.SPI2_MISC, chip.SPI2_MISC_CK_IDLE_EDGE, polarity * chip.SPI2_MISC_CK_IDLE_EDGE)
    order = chip.SPI2_CTRL_RD_BIT_ORDER | chip.SPI2_CTRL_WR_BIT_ORDER
    modify(chip.SPI2_CTRL, order, firstbit * order)
    period = prescaler - 1 << chip.SPI2_CLOCK_CLKDIV_PRE_SHIFT | steps - 1 << chip.SPI2_CLOCK_CLKCNT_N_SHIFT
    write(chip.SPI2_CLOCK, period | steps // 2 - 1 << chip.SPI2_CLOCK_CLKCNT_H_SHIFT | steps - 1)
    command(chip.SPI2_CMD_UPDATE)
    gpio.move_output(sck, chip.SIGNAL_FSPICLK)
    gpio.move_output(mosi, chip.SIGNAL_FSPID)
    gpio.connect_input(miso, chip.SIGNAL_FSPIQ)
    return clock.BUS // (prescaler * steps)


def stop(id: int) -> None:
    gpio.disconnect_output(chip.SIGNAL_FSPICLK)
    gpio.disconnect_output(chip.SIGNAL_FSPID)
    write(chip.SPI2_CLK_GATE, 0)


def exchange(id: int, byte: int) -> int:
    write(chip.SPI2_W, byte)
    return read(chip.SPI2_W) & 0xFF if transfer(1) else -1


def send(id: int, data: Any) -> bool:
    for first in range(0, len(data), BUFFER_BYTES):
        count, word = min(len(data) - first, BUFFER_BYTES), 0
        for index in range(count):
            word |= data[first + index] << 8 * (index & 3)
            if index & 3 == 3 or index == count - 1:
                write(chip.SPI2_W + (index & ~3), word)
                word = 0
        if not transfer(count):
            return False
    return True


def dividers(least: int) -> tuple[int, int]:
    """The pair with the smallest product that is enough, and of those the one with most steps."""
    best, best_steps = LARGEST_PRESCALER, MOST_STEPS
    for prescaler in range(1, LARGEST_PRESCALER + 1):
        steps = max(at_least(least, prescaler), 2)
        if steps <= MOST_STEPS and prescaler * steps < best * best_steps:
            best, best_steps = prescaler, steps
    return best, best_steps


def transfer(count: int) -> bool:
    write(chip.SPI2_MS_DLEN, 8 * count - 1)
    return command(chip.SPI2_CMD_UPDATE) and command(chip.SPI2_CMD_USR)


def command(bit: int) -> bool:
    write(chip.SPI2_CMD, bit)
    return await_bits(chip.SPI2_CMD, bit, TIMEOUT_US, False)
