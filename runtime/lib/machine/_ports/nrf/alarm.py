"""TIMER1, which counts from zero for each alarm, so that it cannot pass the mark before that is set."""

from _xc.board import chip

from machine._bus import write
from machine._ports.nrf import events

# The nRF51's has 16 bits. The clock's 32 must be read once in each 71 minutes, which waking does.
LONGEST_US = 1_000_000_000 if chip.IS_NRF52 else 0xFFFF

# A prescaler of 2**4 on 16 MHz.
MICROSECONDS = 4


def start() -> int:
    cancel()
    if chip.IS_NRF52:
        write(chip.TIMER1_BITMODE, chip.TIMER_BITMODE_BITMODE_32BIT)
    write(chip.TIMER1_PRESCALER, MICROSECONDS)
    write(chip.TIMER1_INTENSET, chip.TIMER_INTENSET_COMPARE0)
    return chip.IRQ_TIMER1


def set(microseconds: int) -> None:
    cancel()
    write(chip.TIMER1_TASKS_CLEAR, 1)
    write(chip.TIMER1_CC0, microseconds)
    write(chip.TIMER1_TASKS_START, 1)


def cancel() -> None:
    write(chip.TIMER1_TASKS_STOP, 1)
    events.clear(chip.TIMER1_EVENTS_COMPARE0)
