"""The watchdog, which is also the only way to reset the whole chip."""

from _xc.board import chip

from machine._bus import read, write
from machine._ports.rp.blocks import set_bits

COUNTS_PER_MS = 1000 * chip.WATCHDOG_COUNTS_PER_TICK
LONGEST_MS = chip.WATCHDOG_LOAD_LOAD // COUNTS_PER_MS
# The boot ROM also leaves by the watchdog once it has written a program, but first replaces this, which is pico-sdk's.
MARK = 0x6AB7_3121

counts = 0


def start(milliseconds: int) -> None:
    global counts
    counts = milliseconds * COUNTS_PER_MS
    prepare()
    feed()
    set_bits(chip.WATCHDOG_CTRL, chip.WATCHDOG_CTRL_ENABLE)


def feed() -> None:
    write(chip.WATCHDOG_LOAD, counts)


def trigger() -> None:
    prepare()
    set_bits(chip.WATCHDOG_CTRL, chip.WATCHDOG_CTRL_TRIGGER)


def prepare() -> None:
    # It stops, and will not pause for a debugger.
    write(chip.WATCHDOG_CTRL, 0)
    write(chip.WATCHDOG_SCRATCH4, MARK)
    write(chip.PSM_WDSEL, chip.PSM_ALL & ~(chip.PSM_WDSEL_ROSC | chip.PSM_WDSEL_XOSC))


def caused_reset() -> bool:
    return read(chip.WATCHDOG_REASON) != 0 and read(chip.WATCHDOG_SCRATCH4) == MARK
