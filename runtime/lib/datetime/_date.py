"""Days of the calendar."""

import time
from datetime._checks import Comparable, checked_date, type_name
from datetime._datetime import datetime
from datetime._iso import days_from_iso_week, read_date, refuse_text, require_text
from datetime._timedelta import duration, timedelta
from math import floor
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, allocate, class_of, mistake, shared
from _xc.system.calendar import date_from_days, day_of_year, days_from_date, formatted_time, iso_week, weekday_of

# Of 1 January 1970, from which `_xc.system.calendar` counts.
EPOCH_ORDINAL = 719_163
LAST_ORDINAL = 3_652_059


@shared
class date(Comparable):
    min = date(1, 1, 1)  # noqa: F821
    max = date(9999, 12, 31)  # noqa: F821
    resolution = duration(1, 0)

    def __new__(cls, year: Any, month: Any, day: Any) -> Any:
        self = allocate(cls)
        self._year, self._month, self._day = checked_date(year, month, day)
        return self

    @classmethod
    def today(cls) -> Any:
        return cls.fromtimestamp(time.time())

    @classmethod
    def fromtimestamp(cls, timestamp: Any, /) -> Any:
        return cls(*date_from_days(floor(timestamp) // 86_400))

    @classmethod
    def fromordinal(cls, ordinal: int, /) -> Any:
        if ordinal < 1:
            fail(ValueError, "ordinal must be >= 1")
        return cls(*date_from_days(ordinal - EPOCH_ORDINAL))

    @classmethod
    def fromisocalendar(cls, year: int, week: int, day: int) -> Any:
        return cls(*date_from_days(days_from_iso_week(year, week, day)))

    @classmethod
    def fromisoformat(cls, text: Any, /) -> Any:
        fields, end = read_date(require_text(text))
        if end != len(text):
            refuse_text(text)
        return cls(*fields)

    @property
    def year(self) -> int:
        return self._year

    @property
    def month(self) -> int:
        return self._month

    @property
    def day(self) -> int:
        return self._day

    def replace(self, year: Any = ABSENT, month: Any = ABSENT, day: Any = ABSENT) -> Any:
        return date.__new__(class_of(self), *self._date_with(year, month, day))

    def _date_with(self, year: Any, month: Any, day: Any) -> Any:
        return (
            self._year if year is ABSENT else year,
            self._month if month is ABSENT else month,
            self._day if day is ABSENT else day,
        )

    def _epoch_days(self) -> int:
        return days_from_date(self._year, self._month, self._day)

    def toordinal(self) -> int:
        return self._epoch_days() + EPOCH_ORDINAL

    def weekday(self) -> int:
        return weekday_of(self._epoch_days())

    def isoweekday(self) -> int:
        return weekday_of(self._epoch_days()) + 1

    def isocalendar(self) -> Any:
        weekday = weekday_of(self._epoch_days())
        result = allocate(IsoCalendarDate)
        result._contents = *iso_week(self._year, day_of_year(self._year, self._month, self._day), weekday), weekday + 1
        return result

    def _calendar_fields(self, hour: int, minute: int, second: int) -> Any:
        year, month, day = self._year, self._month, self._day
        return year, month, day, hour, minute, second, weekday_of(self._epoch_days()), day_of_year(year, month, day)

    def timetuple(self) -> Any:
        return time.struct_time((*self._calendar_fields(0, 0, 0), -1))

    def strftime(self, format: Any) -> str:
        return formatted(format, self._calendar_fields(0, 0, 0), 0, "", "")

    def ctime(self) -> str:
        return self.strftime("%a %b %e %H:%M:%S %4Y")

    def isoformat(self) -> str:
        return f"{self._year:04}-{self._month:02}-{self._day:02}"

    def __format__(self, spec: Const) -> str:
        return str(self) if spec == "" else self.strftime(spec)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"{type_name(self)}({self._year}, {self._month}, {self._day})"

    def _compare(self, other: Any, is_equality: Const) -> Any:
        if not isinstance(other, date) or isinstance(other, datetime):
            return NotImplemented
        return self._year - other._year or self._month - other._month or self._day - other._day

    def __hash__(self) -> int:
        return self._epoch_days()

    def _date_after(self, days: int) -> Any:
        days += self._epoch_days()
        if not 1 <= days + EPOCH_ORDINAL <= LAST_ORDINAL:
            fail(OverflowError, "date value out of range")
        return date_from_days(days)

    def __add__(self, other: Any) -> Any:
        return class_of(self)(*self._date_after(other._days)) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return class_of(self)(*self._date_after(-other._days))
        if isinstance(other, date) and not isinstance(other, datetime):
            return duration(self._epoch_days() - other._epoch_days(), 0)
        return NotImplemented


def formatted(template: Any, fields: Any, microsecond: int, offset: str, zone: str) -> str:
    if not isinstance(template, str):
        mistake(TypeError, "strftime() argument 1 must be str, not {}", template)
    pieces = [piece.replace("%f", f"{microsecond:06}") for piece in template.split("%%")]
    return formatted_time("%%".join(pieces), fields, offset, zone)


class IsoCalendarDate(tuple):
    @property
    def year(self) -> int:
        return self._contents[0]

    @property
    def week(self) -> int:
        return self._contents[1]

    @property
    def weekday(self) -> int:
        return self._contents[2]

    def __repr__(self) -> str:
        return f"datetime.IsoCalendarDate(year={self.year}, week={self.week}, weekday={self.weekday})"
