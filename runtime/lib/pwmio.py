"""CircuitPython's PWM, over `machine.PWM`."""

from typing import Any

from _xc.control.raising import fail
from machine import PWM, Pin
from microcontroller._pin import PinOwner, check_free

__all__ = ["PWMOut"]


class PWMOut(PinOwner):
    def __init__(self, pin: Any, *, duty_cycle: int = 0, frequency: int = 500, variable_frequency: Any = False) -> None:
        self._output = PWM(check_free(pin))
        self._is_variable = bool(variable_frequency)
        if self._output._wave.disturbs_another(frequency):
            self._output.deinit()
            fail(RuntimeError, "All timers for this pin are in use")
        self._output.init(frequency, duty_u16=checked(duty_cycle))
        self._claim(pin)

    def _release(self) -> None:
        self._output.deinit()
        Pin(self._pins[0]._number, Pin.IN)

    @property
    def duty_cycle(self) -> int:
        self._check_open()
        return self._output._wave._duty

    @duty_cycle.setter
    def duty_cycle(self, share: int) -> None:
        self._check_open()
        self._output.duty_u16(checked(share))

    @property
    def frequency(self) -> int:
        self._check_open()
        return self._output.freq()

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        self._check_open()
        if not self._is_variable:
            fail(AttributeError, "PWM frequency not writable when variable_frequency is False on construction.")
        if self._output._wave.disturbs_another(hertz):
            fail(RuntimeError, "All timers for this pin are in use")
        self._output.freq(hertz)


def checked(share: int) -> int:
    if not 0 <= share <= 0xFFFF:
        fail(ValueError, "duty_cycle must be 0-65535")
    return share
