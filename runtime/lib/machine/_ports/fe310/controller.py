"""The core's interrupts keep their numbers. The PLIC's sources share one of those, and are numbered after them."""

from typing import Any

from _xc.board import chip

from machine._bus import read, write
from machine._interrupts import enable_in_core

EXTERNAL_CAUSE = 11
FIRST_SOURCE = 32
COUNT = FIRST_SOURCE + chip.PLIC_PRIORITY_COUNT

# The PLIC's own bits are undefined after a reset.
enabled_sources = 0


def enable(number: int) -> None:
    global enabled_sources
    if number >= FIRST_SOURCE:
        enabled_sources |= 1 << number - FIRST_SOURCE
        write(chip.PLIC_PRIORITY + 4 * (number - FIRST_SOURCE), 1)
        write(chip.PLIC_ENABLE0, enabled_sources & 0xFFFF_FFFF)
        write(chip.PLIC_ENABLE1, enabled_sources >> 32)
        write(chip.PLIC_THRESHOLD, 0)
        number = EXTERNAL_CAUSE
    enable_in_core(number)


def dispatch(cause: int, serve: Any) -> None:
    if cause != EXTERNAL_CAUSE:
        serve(cause)
        return
    while source := read(chip.PLIC_CLAIM):
        serve(FIRST_SOURCE + source)
        write(chip.PLIC_CLAIM, source)
