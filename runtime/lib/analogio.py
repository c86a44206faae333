"""CircuitPython's analogue pins, over `machine.ADC`."""

from typing import Any

from _xc.intrinsics import unsupported
from machine import ADC, Pin
from microcontroller._pin import PinOwner, check_free

__all__ = ["AnalogIn", "AnalogOut"]


class AnalogIn(PinOwner):
    def __init__(self, pin: Any, /) -> None:
        self._converter = ADC(check_free(pin))
        self._claim(pin)

    def _release(self) -> None:
        Pin(self._pins[0]._number, Pin.IN)

    @property
    def value(self) -> int:
        self._check_open()
        return self._converter.read_u16()

    @property
    def reference_voltage(self) -> float:
        """The usual supply, which is not measured."""
        self._check_open()
        return 3.3


class AnalogOut:
    def __init__(self, pin: Any, /) -> None:
        unsupported("xc has no drivers for analogue outputs", "use mem32, or `xc svd`")
