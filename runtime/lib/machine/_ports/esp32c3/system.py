"""The clock, resets and identity."""

from typing import NoReturn

from _xc.board import chip

from machine import _common as common
from machine._bus import read
from machine._common import modify
from machine._ports.esp32c3 import clock, sleep

# A bit for each of the chip's causes that MicroPython takes for these: also a brown-out, and a false fault of the fuses.
POWER_ON_CAUSES = 1 << 0x01 | 1 << 0x0F | 1 << 0x14
WATCHDOG_CAUSES = 1 << 0x07 | 1 << 0x08 | 1 << 0x09 | 1 << 0x0B | 1 << 0x0D | 1 << 0x10 | 1 << 0x11 | 1 << 0x12
DEEP_SLEEP_CAUSE = 0x05

frequency = clock.frequency
deep_sleep = sleep.deep_sleep


def set_frequency(hertz: int) -> bool:
    if clock.can_make(hertz):
        clock.switch_to(hertz)
    return clock.frequency() == hertz


def reset(after_sleep: bool) -> NoReturn:
    if after_sleep:
        sleep.deep_sleep(0)
    common.mask_interrupts()
    while True:
        modify(chip.RTC_CNTL_OPTIONS0, 0, chip.RTC_CNTL_OPTIONS0_SW_SYS_RST)


def reset_cause() -> int:
    cause = read(chip.RTC_CNTL_RESET_STATE) & chip.RTC_CNTL_RESET_STATE_RESET_CAUSE_PROCPU
    if POWER_ON_CAUSES >> cause & 1:
        return common.PWRON_RESET
    if WATCHDOG_CAUSES >> cause & 1:
        return common.WDT_RESET
    return common.DEEPSLEEP_RESET if cause == DEEP_SLEEP_CAUSE else common.HARD_RESET


def unique_id() -> bytes:
    """The MAC address."""
    high = read(chip.EFUSE_RD_MAC_SPI_SYS_1) & chip.EFUSE_RD_MAC_SPI_SYS_1_MAC_1
    return (high << 32 | read(chip.EFUSE_RD_MAC_SPI_SYS_0)).to_bytes(6, "big")
