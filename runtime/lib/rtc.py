"""CircuitPython's real-time clock, over `machine.RTC`."""

import time
from typing import Any

from machine._rtc import set_date

__all__ = ["RTC"]


class RTC:
    @property
    def datetime(self) -> Any:
        return time.localtime()

    @datetime.setter
    def datetime(self, date: Any) -> None:
        set_date(date[0], date[1], date[2], date[3], date[4], date[5])
