"""CircuitPython's watchdog, over `machine.WDT`. The one instance is `microcontroller.watchdog`."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import shared
from machine import WDT
from microcontroller._choice import Choice

__all__ = ["WatchDogMode", "WatchDogTimeout", "WatchDogTimer"]


@shared
class WatchDogMode(Choice):
    RAISE = WatchDogMode("watchdog.WatchDogMode.RAISE")  # noqa: F821
    RESET = WatchDogMode("watchdog.WatchDogMode.RESET")  # noqa: F821


class WatchDogTimeout(Exception):
    pass


class WatchDogTimer:
    def __init__(self) -> None:
        self._seconds = 0.0
        self._dog = None

    @property
    def timeout(self) -> float:
        return self._seconds

    @timeout.setter
    def timeout(self, seconds: float) -> None:
        if seconds <= 0:
            fail(ValueError, "watchdog timeout must be greater than 0")
        if self._dog is not None:
            self._dog = started(seconds)
        self._seconds = float(seconds)

    @property
    def mode(self) -> Any:
        return None if self._dog is None else WatchDogMode.RESET

    @mode.setter
    def mode(self, mode: Any) -> None:
        if mode is WatchDogMode.RESET:
            self._dog = started(self._seconds)
        elif mode is not None:
            fail(NotImplementedError, "the watchdog's only mode is WatchDogMode.RESET")
        elif self._dog is not None:
            fail(RuntimeError, "WatchDogTimer cannot be deinitialized once mode is set to RESET")

    def feed(self) -> None:
        dog = self._dog
        if dog is None:
            fail(ValueError, "WatchDogTimer is not currently running")
        dog.feed()

    def deinit(self) -> None:
        self.mode = None


def started(seconds: float) -> WDT:
    return WDT(timeout=round(seconds * 1000))
