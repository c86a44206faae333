"""A date together with a time of day."""

from datetime._checks import checked_date, set_clock, type_name
from datetime._date import date
from datetime._iso import read_date, read_time, require_text
from datetime._strptime import read_formatted
from datetime._time import Clock, time
from datetime._timedelta import DAY, SECOND, duration, timedelta
from datetime._zones import checked_zone, timezone
from math import modf
from time import struct_time, time_ns
from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, allocate, class_of, mistake, shared
from _xc.system.calendar import date_from_days


@shared
class datetime(date, Clock):
    min = datetime(1, 1, 1)  # noqa: F821
    max = datetime(9999, 12, 31, 23, 59, 59, 999_999)  # noqa: F821
    resolution = duration(0, 1)

    def __new__(
        cls,
        year: Any,
        month: Any,
        day: Any,
        hour: Any = 0,
        minute: Any = 0,
        second: Any = 0,
        microsecond: Any = 0,
        tzinfo: Any = None,
        *,
        fold: Any = 0,
    ) -> Any:
        self = allocate(cls)
        self._year, self._month, self._day = checked_date(year, month, day)
        set_clock(self, hour, minute, second, microsecond, fold)
        self._zone = checked_zone(tzinfo)
        return self

    @classmethod
    def _after_epoch(cls, days: int, microseconds: int, zone: Any) -> Any:
        moment = cls(*date_from_days(days + microseconds // DAY), *_clock_fields(microseconds % DAY), zone)
        return moment if zone is None else zone.fromutc(moment)

    @classmethod
    def now(cls, tz: Any = None) -> Any:
        return cls._after_epoch(0, time_ns() // 1000, tz)

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now()

    @classmethod
    def fromtimestamp(cls, timestamp: Any, tz: Any = None) -> Any:
        if isinstance(timestamp, float):
            part, whole = modf(timestamp)
            seconds, microseconds = int(whole), round(part * 1e6)
        else:
            seconds, microseconds = to_index(timestamp), 0
        return cls._after_epoch(seconds // 86_400, seconds % 86_400 * SECOND + microseconds, tz)

    @classmethod
    def utcfromtimestamp(cls, timestamp: Any, /) -> Any:
        return cls.fromtimestamp(timestamp)

    @classmethod
    def combine(cls, date: Any, time: Any, tzinfo: Any = ABSENT) -> Any:
        _check_parts(date, time)
        clock = time._clock_with(ABSENT, ABSENT, ABSENT, ABSENT, tzinfo)
        moment = cls(date._year, date._month, date._day, *clock)
        moment._fold = time._fold
        return moment

    @classmethod
    def fromisoformat(cls, text: Any, /) -> Any:
        fields, end = read_date(require_text(text))
        return cls(*fields) if end == len(text) else cls(*fields, *read_time(text, end + 1))

    @classmethod
    def strptime(cls, text: Any, format: Any, /) -> Any:
        if not isinstance(text, str):
            mistake(TypeError, "strptime() argument 1 must be str, not {}", text)
        return cls(*read_formatted(text, format))

    def _moment(self) -> Any:
        return self

    def _on_the_wall(self) -> int:
        return self._epoch_days() * DAY + self._since_midnight()

    def date(self) -> Any:
        return date(self._year, self._month, self._day)

    def time(self) -> Any:
        return time(self._hour, self._minute, self._second, self._microsecond, fold=self._fold)

    def timetz(self) -> Any:
        return time(self._hour, self._minute, self._second, self._microsecond, self._zone, fold=self._fold)

    def replace(
        self,
        year: Any = ABSENT,
        month: Any = ABSENT,
        day: Any = ABSENT,
        hour: Any = ABSENT,
        minute: Any = ABSENT,
        second: Any = ABSENT,
        microsecond: Any = ABSENT,
        tzinfo: Any = ABSENT,
        *,
        fold: Any = ABSENT,
    ) -> Any:
        fields = *self._date_with(year, month, day), *self._clock_with(hour, minute, second, microsecond, tzinfo)
        return datetime.__new__(class_of(self), *fields, fold=self._fold if fold is ABSENT else fold)

    def astimezone(self, tz: Any = None) -> Any:
        zone = timezone(duration(0, 0), "UTC") if tz is None else checked_zone(tz)
        if zone is self._zone:
            return self
        return zone.fromutc(self._shifted(0, self._in_utc() - self._on_the_wall(), zone))

    def timestamp(self) -> float:
        microseconds = self._in_utc()
        if self._zone is None:
            return microseconds // SECOND + microseconds % SECOND / 1e6
        return microseconds / SECOND

    def _all_fields(self) -> Any:
        return self._calendar_fields(self._hour, self._minute, self._second)

    def timetuple(self) -> Any:
        saving = self.dst()
        return struct_time((*self._all_fields(), -1 if saving is None else 1 if saving else 0))

    def utctimetuple(self) -> Any:
        return struct_time((*self._shifted(0, self._in_utc() - self._on_the_wall(), None)._all_fields(), 0))

    def strftime(self, format: Any) -> str:
        return self._formatted(format, self._all_fields())

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        if len(sep) != 1:
            fail(TypeError, "isoformat() argument 1 must be a unicode character, not str")
        return date.isoformat(self) + sep + self._clock_text(timespec)

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        fields = f"{self._year}, {self._month}, {self._day}, {self._clock_arguments()}"
        return f"{type_name(self)}({fields}{', fold=1' if self._fold else ''}{self._zone_argument()})"

    def _compare(self, other: Any, is_equality: Const) -> Any:
        if not isinstance(other, date):
            return NotImplemented
        if not isinstance(other, datetime):
            if is_equality:
                return 1
            fail(TypeError, f"can't compare {type_name(self)} to {type_name(other)}")
        lead = self._lead_over(other)
        if lead is None:
            if is_equality:
                return 1
            fail(TypeError, "can't compare offset-naive and offset-aware datetimes")
        # A time whose offset depends on its fold equals none in another zone.
        if is_equality and lead == 0 and self._zone is not other._zone:
            return 1 if self._is_ambiguous() or other._is_ambiguous() else 0
        return lead

    def _is_ambiguous(self) -> bool:
        return self.utcoffset() != self.replace(fold=1 - self._fold).utcoffset()

    def __hash__(self) -> int:
        return (self.replace(fold=0) if self._fold else self)._in_utc()

    def _shifted(self, days: int, microseconds: int, zone: Any) -> Any:
        microseconds += self._since_midnight()
        return class_of(self)(*self._date_after(days + microseconds // DAY), *_clock_fields(microseconds % DAY), zone)

    def __add__(self, other: Any) -> Any:
        return self._shifted(other._days, other._rest, self._zone) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._shifted(-other._days, -other._rest, self._zone)
        if not isinstance(other, datetime):
            return NotImplemented
        lead = self._lead_over(other)
        if lead is None:
            fail(TypeError, "can't subtract offset-naive and offset-aware datetimes")
        return duration(0, lead)


def _clock_fields(microseconds: int) -> Any:
    seconds = microseconds // SECOND
    return seconds // 3600, seconds // 60 % 60, seconds % 60, microseconds % SECOND


def _check_parts(day: Any, clock: Any) -> None:
    if not isinstance(day, date):
        fail(TypeError, f"combine() argument 1 must be datetime.date, not {type_name(day)}")
    if not isinstance(clock, time):
        fail(TypeError, f"combine() argument 2 must be datetime.time, not {type_name(clock)}")
