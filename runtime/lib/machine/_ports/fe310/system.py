"""The clock, resets and deep sleep."""

from typing import NoReturn

from _xc.board import chip
from _xc.intrinsics import unsupported

from machine import _common as common
from machine._bus import read, write
from machine._ports.fe310 import clock, rtc, watchdog
from machine._ports.fe310.always_on import RESET_NOTE, TICKS_IN_A_SECOND, write_locked
from machine._waiting import pause_us

HAS_MCYCLE = True

# Only the watchdog can reset the chip, so a note tells why it did.
WAS_ASKED = 0x5253_5400
HAS_SLEPT = WAS_ASKED + 1


def frequency() -> int:
    return clock.hertz


def set_frequency(hertz: int) -> bool:
    if clock.can_make(hertz):
        clock.switch_to(hertz)
    return clock.hertz == hertz


def reset(after_sleep: bool) -> NoReturn:
    common.mask_interrupts()
    write(RESET_NOTE, HAS_SLEPT if after_sleep else WAS_ASKED)
    watchdog.start(0)
    while True:
        pass


def reset_cause() -> int:
    causes, note = read(chip.PMU_PMUCAUSE), read(RESET_NOTE)
    write(RESET_NOTE, 0)
    if causes & chip.PMU_PMUCAUSE_WAKEUPCAUSE != chip.PMU_PMUCAUSE_WAKEUPCAUSE_RESET:
        return common.DEEPSLEEP_RESET
    cause = causes & chip.PMU_PMUCAUSE_RESETCAUSE
    if cause == chip.PMU_PMUCAUSE_RESETCAUSE_WATCHDOG:
        return (
            common.DEEPSLEEP_RESET
            if note == HAS_SLEPT
            else common.HARD_RESET
            if note == WAS_ASKED
            else common.WDT_RESET
        )
    return common.HARD_RESET if cause == chip.PMU_PMUCAUSE_RESETCAUSE_EXTERNAL else common.PWRON_RESET


def unique_id() -> bytes:
    unsupported("the FE310 has no serial number", "keep one in the program")


def deep_sleep(milliseconds: int) -> None:
    """The power manager runs the programs that a reset gave it. The WAKE pin ends the sleep too."""
    mark = milliseconds * TICKS_IN_A_SECOND // 1000 >> rtc.SCALE
    if milliseconds >= 0 and not 2 <= mark <= 0xFFFF_FFFF:
        return
    rtc.write(rtc.read())
    write(chip.RTC_RTCCMP, mark & 0xFFFF_FFFF)
    write_locked(chip.PMU_PMUKEY, chip.PMU_PMUIE, chip.PMU_PMUIE_DWAKEUP | (milliseconds >= 0) * chip.PMU_PMUIE_RTC)
    write_locked(chip.PMU_PMUKEY, chip.PMU_PMUSLEEP, chip.PMU_PMUSLEEP_SLEEP)
    pause_us(1000)
