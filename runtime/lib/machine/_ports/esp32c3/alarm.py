"""The system timer's first comparator, which also fires for a time that has passed."""

from _xc.board import chip

from machine._bus import write
from machine._common import modify
from machine._ports.esp32c3 import clock

LONGEST_US = 1_000_000_000

TICKS_IN_A_MICROSECOND = 16


def start() -> int:
    cancel()
    write(chip.SYSTIMER_TARGET_CONF0, 0)
    modify(chip.SYSTIMER_INT_ENA, 0, chip.SYSTIMER_INT_ENA_TARGET0)
    return chip.IRQ_SYSTIMER_TARGET0


def set(microseconds: int) -> None:
    cancel()
    mark = clock.ticks() + TICKS_IN_A_MICROSECOND * microseconds
    write(chip.SYSTIMER_TRGT0_HI, mark >> 32)
    write(chip.SYSTIMER_TRGT0_LO, mark & 0xFFFF_FFFF)
    write(chip.SYSTIMER_COMP_LOAD0, 1)
    modify(chip.SYSTIMER_CONF, 0, chip.SYSTIMER_CONF_TARGET0_WORK_EN)


def cancel() -> None:
    modify(chip.SYSTIMER_CONF, chip.SYSTIMER_CONF_TARGET0_WORK_EN, 0)
    write(chip.SYSTIMER_INT_CLR, chip.SYSTIMER_INT_CLR_TARGET0)
