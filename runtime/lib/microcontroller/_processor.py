"""`microcontroller.cpu`."""

import machine
from _xc.intrinsics import shared

from microcontroller._choice import Choice


@shared
class ResetReason(Choice):
    POWER_ON = ResetReason("microcontroller.ResetReason.POWER_ON")  # noqa: F821
    BROWNOUT = ResetReason("microcontroller.ResetReason.BROWNOUT")  # noqa: F821
    SOFTWARE = ResetReason("microcontroller.ResetReason.SOFTWARE")  # noqa: F821
    DEEP_SLEEP_ALARM = ResetReason("microcontroller.ResetReason.DEEP_SLEEP_ALARM")  # noqa: F821
    RESET_PIN = ResetReason("microcontroller.ResetReason.RESET_PIN")  # noqa: F821
    WATCHDOG = ResetReason("microcontroller.ResetReason.WATCHDOG")  # noqa: F821
    UNKNOWN = ResetReason("microcontroller.ResetReason.UNKNOWN")  # noqa: F821


class Processor:
    @property
    def frequency(self) -> int:
        return machine.freq()

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        machine.freq(hertz)

    @property
    def uid(self) -> bytearray:
        return bytearray(machine.unique_id())

    @property
    def reset_reason(self) -> ResetReason:
        cause = machine.reset_cause()
        if cause == machine.PWRON_RESET:
            return ResetReason.POWER_ON
        if cause == machine.HARD_RESET:
            return ResetReason.RESET_PIN
        if cause == machine.WDT_RESET:
            return ResetReason.WATCHDOG
        return ResetReason.DEEP_SLEEP_ALARM if cause == machine.DEEPSLEEP_RESET else ResetReason.SOFTWARE
