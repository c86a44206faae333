"""The first timer group's watchdog, which counts half milliseconds of the crystal."""

from _xc.board import chip
from _xc.intrinsics import inline

from machine._bus import write
from machine._ports.esp32c3 import clock

LONGEST_MS = 2_000_000_000

KEY = 0x50D8_3AA1
SUPER_KEY = 0x8F1D_312A
# Its settings cross to its own clock only with this bit.
UPDATE = chip.TIMG0_WDTCONFIG0_WDT_CONF_UPDATE_EN
RESETS_THE_SYSTEM = 3 << chip.TIMG0_WDTCONFIG0_WDT_STG0_SHIFT
LONGEST_PULSES = chip.TIMG0_WDTCONFIG0_WDT_SYS_RESET_LENGTH | chip.TIMG0_WDTCONFIG0_WDT_CPU_RESET_LENGTH


@inline
def stop_those_of_the_boot() -> None:
    """The ROM leaves three running. The super watchdog can only be made to feed itself."""
    write(chip.RTC_CNTL_SWD_WPROTECT, SUPER_KEY)
    write(chip.RTC_CNTL_SWD_CONF, chip.RTC_CNTL_SWD_CONF_RESET_VALUE | chip.RTC_CNTL_SWD_CONF_SWD_AUTO_FEED_EN)
    write(chip.RTC_CNTL_WDTWPROTECT, KEY)
    write(chip.RTC_CNTL_WDTCONFIG0, 0)
    write(chip.TIMG0_WDTWPROTECT, KEY)
    configure(0)


def start(milliseconds: int) -> None:
    write(chip.TIMG0_WDTWPROTECT, KEY)
    configure(chip.TIMG0_WDTCONFIG0_WDT_USE_XTAL)
    write(chip.TIMG0_WDTCONFIG1, clock.CRYSTAL // 2000 << chip.TIMG0_WDTCONFIG1_WDT_CLK_PRESCALE_SHIFT)
    write(chip.TIMG0_WDTCONFIG2, 2 * milliseconds)
    write(chip.TIMG0_WDTFEED, 1)
    configure(chip.TIMG0_WDTCONFIG0_WDT_USE_XTAL | LONGEST_PULSES | RESETS_THE_SYSTEM | chip.TIMG0_WDTCONFIG0_WDT_EN)
    write(chip.TIMG0_WDTWPROTECT, 0)


def feed() -> None:
    write(chip.TIMG0_WDTWPROTECT, KEY)
    write(chip.TIMG0_WDTFEED, 1)
    write(chip.TIMG0_WDTWPROTECT, 0)


@inline
def configure(settings: int) -> None:
    write(chip.TIMG0_WDTCONFIG0, settings)
    write(chip.TIMG0_WDTCONFIG0, settings | UPDATE)
