"""The independent watchdog."""

from _xc.board import chip

from machine._bus import write
from machine._ports.stm32.backup import INTERNAL
from machine._rates import at_least
from machine._waiting import await_bits

MOST_TICKS = 4096
LONGEST_MS = MOST_TICKS * 256 * 1000 // INTERNAL

START = 0xCCCC
UNLOCK = 0x5555
FEED = 0xAAAA
UPDATING = chip.IWDG_SR_PVU | chip.IWDG_SR_RVU
# An update takes up to five ticks of the largest prescaler.
UPDATE_US = 100_000


def start(milliseconds: int) -> None:
    cycles, code = milliseconds * (INTERNAL // 1000), 0
    while cycles > MOST_TICKS * 4 << code:
        code += 1
    write(chip.IWDG_KR, START)
    write(chip.IWDG_KR, UNLOCK)
    write(chip.IWDG_PR, code)
    write(chip.IWDG_RLR, at_least(cycles, 4 << code) - 1)
    await_bits(chip.IWDG_SR, UPDATING, UPDATE_US, False)
    feed()


def feed() -> None:
    write(chip.IWDG_KR, FEED)
