"""`Signal`: a pin whose active level may be the low one."""

from typing import Any

from _xc.intrinsics import ABSENT, Const

from machine._pin import Pin


class PinBase:
    """The base of a pin that a program implements, with a method `value`."""


class Signal:
    def __init__(self, pin: Const, *arguments: Any, invert: Any = False, **settings: Any) -> None:
        self._pin = Pin(pin, *arguments, **settings) if isinstance(pin, (int, str, Pin)) else pin
        self._is_inverted = bool(invert)

    def value(self, level: Any = ABSENT, /) -> Any:
        if level is ABSENT:
            return int(bool(self._pin.value()) != self._is_inverted)
        self._pin.value(bool(level) != self._is_inverted)
        return None

    __call__ = value

    def on(self) -> None:
        Signal.value(self, True)

    def off(self) -> None:
        Signal.value(self, False)
