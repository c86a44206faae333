"""The watchdog, on the 32,768 Hz clock, which it starts. It waits while a debugger has halted the core."""

from _xc.board import chip

from machine._bus import read, write
from machine._common import require

LONGEST_MS = 131_000_000


def start(milliseconds: int) -> None:
    ticks = milliseconds * 4096 // 125
    if read(chip.WDT_RUNSTATUS):
        require(read(chip.WDT_CRV) == ticks, "this watchdog's time-out cannot change once it runs")
        feed()
        return
    write(chip.WDT_CONFIG, chip.WDT_CONFIG_SLEEP_RUN)
    write(chip.WDT_CRV, ticks)
    write(chip.WDT_RREN, chip.WDT_RREN_RR0)
    write(chip.WDT_TASKS_START, 1)


def feed() -> None:
    write(chip.WDT_RR0, chip.WDT_RR0_RR_RELOAD)
