"""`WDT`."""

from typing import Any

from _xc.intrinsics import Const, inline

from machine._common import require
from machine._drivers import driver


@inline
def watchdog() -> Any:
    return driver("watchdog", "watchdog")


class WDT:
    def __init__(self, id: Const = 0, timeout: Const = 5000) -> None:
        require(id == 0, "the chip has no such watchdog")
        require(timeout > 0, "a watchdog's time-out is positive")
        require(timeout <= watchdog().LONGEST_MS, "the time-out is longer than this chip's watchdog can count")
        watchdog().start(timeout)

    def feed(self) -> None:
        watchdog().feed()
