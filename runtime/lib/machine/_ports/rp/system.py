"""The chip as a whole."""

from typing import NoReturn

from _xc.board import chip
from _xc.intrinsics import extern, i64

from machine._bus import read
from machine._common import PWRON_RESET, WDT_RESET
from machine._ports.rp import clocks, watchdog

frequency = clocks.frequency
set_frequency = clocks.set_frequency


@extern("xc_boot_loader")
def enter_boot_loader() -> NoReturn: ...


@extern("xc_rp2040_flash_id")
def flash_id() -> i64: ...


def reset(after_sleep: bool) -> NoReturn:
    """As in MicroPython, the cause is then WDT_RESET, also after a sleep."""
    watchdog.trigger()
    while True:
        pass


def reset_cause() -> int:
    return WDT_RESET if watchdog.caused_reset() else PWRON_RESET


def bootloader() -> NoReturn:
    enter_boot_loader()


def unique_id() -> bytes:
    if chip.OTP_DATA:
        return read(chip.OTP_DATA_CHIPID2).to_bytes(4, "big") + read(chip.OTP_DATA_CHIPID0).to_bytes(4, "big")
    # The RP2040 has none of its own.
    return flash_id().to_bytes(8, "big", signed=True)
