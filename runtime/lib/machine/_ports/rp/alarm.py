"""The last of the timer's four alarms."""

from _xc.board import chip

from machine._bus import read, write
from machine._ports.rp.blocks import set_bits

LONGEST_US = 1 << 30
ALARM = chip.TIMER_INTR_ALARM_3


def start() -> int:
    cancel()
    set_bits(chip.TIMER_INTE, ALARM)
    return chip.IRQ_TIMER_IRQ_3


def set(microseconds: int) -> None:
    write(chip.TIMER_INTR, ALARM)
    # It rings only when the count equals it, so one that the count has reached meanwhile is set again, for later.
    while True:
        deadline = read(chip.TIMER_TIMERAWL) + microseconds & 0xFFFF_FFFF
        write(chip.TIMER_ALARM3, deadline)
        if (read(chip.TIMER_TIMERAWL) - deadline) & 0x8000_0000:
            return
        microseconds += 1


def cancel() -> None:
    write(chip.TIMER_ARMED, ALARM)
    write(chip.TIMER_INTR, ALARM)
