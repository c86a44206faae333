"""`RTC`, which sets the date that `time` gives."""

from time._clocks import set_time_ns, time_ns
from typing import Any

from _xc.intrinsics import ABSENT, Const
from _xc.system.calendar import date_from_days, days_from_date, weekday_of

from machine._common import require
from machine._drivers import driver, has_driver

# It stays None, and costs nothing, in a program that never sets the date.
is_set: Any = None


class RTC:
    def __init__(self, id: Const = 0, /) -> None:
        require(id == 0, "the chip has no such RTC")

    def datetime(self, fields: Any = ABSENT, /) -> Any:
        """Year, month, day, weekday, hour, minute, second and 0. The weekday follows from the date."""
        if fields is ABSENT:
            year, month, day, hour, minute, second, weekday = date_from(time_ns() // 1_000_000_000)
            return year, month, day, weekday, hour, minute, second, 0
        require(len(fields) == 8, "a date and time has 8 fields")
        year, month, day, _, hour, minute, second, _ = fields
        set_date(year, month, day, hour, minute, second)
        return None

    def init(self, fields: Any, /) -> None:
        """Year, month and day, and then perhaps hour, minute and second."""
        require(3 <= len(fields) <= 8, "a date and time has 3 to 8 fields")
        year, month, day, hour, minute, second = [int(field) for field in (*fields, 0, 0, 0)[:6]]
        set_date(year, month, day, hour, minute, second)


def set_date(year: int, month: int, day: int, hour: int, minute: int, second: int) -> None:
    global is_set
    require(1970 <= year <= 2261 and 1 <= month <= 12, "the date is from 1970 to 2261, and its month from 1 to 12")
    set_time_ns(seconds_from(year, month, day, hour, minute, second) * 1_000_000_000)
    is_set = True
    keep_date()


def keep_date() -> None:
    """Before a reset too, since the chip's RTC may be less exact than the clock."""
    if has_driver("rtc") and is_set is not None:
        driver("rtc", "RTC").write(time_ns() // 1000)


def kept_time_ns() -> int:
    """What the chip's clock has kept through a reset, or a negative number."""
    return driver("rtc", "RTC").read() * 1000 if has_driver("rtc") else -1


def seconds_from(year: int, month: int, day: int, hour: int, minute: int, second: int) -> int:
    return ((days_from_date(year, month, day) * 24 + hour) * 60 + minute) * 60 + second


def date_from(seconds: int) -> tuple[int, int, int, int, int, int, int]:
    days, rest = divmod(seconds, 86400)
    year, month, day = date_from_days(days)
    return year, month, day, rest // 3600, rest // 60 % 60, rest % 60, weekday_of(days)
