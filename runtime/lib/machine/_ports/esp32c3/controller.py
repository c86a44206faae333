"""The interrupt matrix. An interrupt's number is its source's, and all come to one of the core's lines."""

from typing import Any

from _xc.board import chip

from machine._bus import read, write

COUNT = chip.INTERRUPT_CORE0_CORE_0_INTR_MAP_COUNT

# The runtime has a vector for this line only.
LINE = 1

# The status shows every source that is raised, routed or not.
routed = 0


def enable(number: int) -> None:
    global routed
    if not routed:
        for source in range(COUNT):
            write(chip.INTERRUPT_CORE0_CORE_0_INTR_MAP + 4 * source, 0)
        write(chip.INTERRUPT_CORE0_CPU_INT_TYPE, 0)
        write(chip.INTERRUPT_CORE0_CPU_INT_PRI + 4 * LINE, 1)
        write(chip.INTERRUPT_CORE0_CPU_INT_THRESH, 1)
        write(chip.INTERRUPT_CORE0_CPU_INT_ENABLE, 1 << LINE)
    routed |= 1 << number
    write(chip.INTERRUPT_CORE0_CORE_0_INTR_MAP + 4 * number, LINE)


def dispatch(cause: int, serve: Any) -> None:
    serve_each(read(chip.INTERRUPT_CORE0_CORE_0_INTR_STATUSREG_0) & routed, 0, serve)
    serve_each(read(chip.INTERRUPT_CORE0_CORE_0_INTR_STATUSREG_1) & routed >> 32, 32, serve)


def serve_each(raised: int, number: int, serve: Any) -> None:
    while raised:
        if raised & 1:
            serve(number)
        raised, number = raised >> 1, number + 1
