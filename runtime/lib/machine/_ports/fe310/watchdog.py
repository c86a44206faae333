"""The watchdog, which compares 16 bits of its count."""

from _xc.board import chip

from machine._ports.fe310.always_on import TICKS_IN_A_SECOND, write_locked

LONGEST_MS = 65_535_000

FOOD = 0x0D09_F00D


def start(milliseconds: int) -> None:
    ticks, scale = milliseconds * TICKS_IN_A_SECOND // 1000, 0
    while ticks > chip.WDOG_WDOGCMP_VALUE:
        ticks, scale = ticks + 1 >> 1, scale + 1
    write_locked(chip.WDOG_WDOGKEY, chip.WDOG_WDOGCFG, 0)
    write_locked(chip.WDOG_WDOGKEY, chip.WDOG_WDOGCMP, ticks)
    feed()
    write_locked(chip.WDOG_WDOGKEY, chip.WDOG_WDOGCFG, chip.WDOG_WDOGCFG_RSTEN | chip.WDOG_WDOGCFG_ENCOREAWAKE | scale)


def feed() -> None:
    write_locked(chip.WDOG_WDOGKEY, chip.WDOG_WDOGFEED, FOOD)
