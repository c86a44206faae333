"""The CLINT's comparator, which interrupts for as long as the target's clock is past it."""

from _xc.board import CLOCK_FREQUENCY, chip

from machine._bus import read, write

LONGEST_US = 1_000_000_000

TIMER_CAUSE = 7


def start() -> int:
    cancel()
    return TIMER_CAUSE


def set(microseconds: int) -> None:
    # A carry between the halves makes it early, which does no harm.
    now = read(chip.CLINT_MTIMEH) << 32 | read(chip.CLINT_MTIME)
    mark = now + (microseconds * CLOCK_FREQUENCY + 999_999) // 1_000_000
    cancel()
    write(chip.CLINT_MTIMECMP, mark & 0xFFFF_FFFF)
    write(chip.CLINT_MTIMECMPH, mark >> 32)


def cancel() -> None:
    write(chip.CLINT_MTIMECMPH, 0xFFFF_FFFF)
