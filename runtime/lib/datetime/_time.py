"""Times of day."""

from datetime._checks import Comparable, set_clock, type_name
from datetime._date import formatted
from datetime._iso import read_time, require_text
from datetime._timedelta import SECOND, duration
from datetime._zones import checked_offset, checked_zone, offset_text
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, allocate, class_of, shared


class Clock(Comparable):
    """What `time` and `datetime` share. `_moment()` is what they show to their zone."""

    @property
    def hour(self) -> int:
        return self._hour

    @property
    def minute(self) -> int:
        return self._minute

    @property
    def second(self) -> int:
        return self._second

    @property
    def microsecond(self) -> int:
        return self._microsecond

    @property
    def tzinfo(self) -> Any:
        return self._zone

    @property
    def fold(self) -> int:
        return self._fold

    def utcoffset(self) -> Any:
        zone = self._zone
        return None if zone is None else checked_offset(zone.utcoffset(self._moment()), "utcoffset")

    def dst(self) -> Any:
        zone = self._zone
        return None if zone is None else checked_offset(zone.dst(self._moment()), "dst")

    def tzname(self) -> Any:
        zone = self._zone
        return None if zone is None else zone.tzname(self._moment())

    def _since_midnight(self) -> int:
        return (self._hour * 3600 + self._minute * 60 + self._second) * SECOND + self._microsecond

    def _in_utc(self) -> int:
        offset = self.utcoffset()
        return self._on_the_wall() - (0 if offset is None else offset._total())

    def _lead_over(self, other: Any) -> Any:
        """In microseconds, or None if only one of the two knows its offset."""
        if self._zone is other._zone:
            return self._on_the_wall() - other._on_the_wall()
        if (self.utcoffset() is None) != (other.utcoffset() is None):
            return None
        return self._in_utc() - other._in_utc()

    def _clock_with(self, hour: Any, minute: Any, second: Any, microsecond: Any, zone: Any) -> Any:
        return (
            self._hour if hour is ABSENT else hour,
            self._minute if minute is ABSENT else minute,
            self._second if second is ABSENT else second,
            self._microsecond if microsecond is ABSENT else microsecond,
            self._zone if zone is ABSENT else zone,
        )

    def _clock_text(self, timespec: str) -> str:
        text = f"{self._hour:02}:{self._minute:02}:{self._second:02}.{self._microsecond:06}"
        match timespec:
            case "auto":
                length = 15 if self._microsecond else 8
            case "hours":
                length = 2
            case "minutes":
                length = 5
            case "seconds":
                length = 8
            case "milliseconds":
                length = 12
            case "microseconds":
                length = 15
            case _:
                fail(ValueError, "Unknown timespec value")
        return text[:length] + offset_text(self.utcoffset(), ":")

    def _clock_arguments(self) -> str:
        text = f"{self._hour}, {self._minute}"
        if self._second or self._microsecond:
            text += f", {self._second}"
        return f"{text}, {self._microsecond}" if self._microsecond else text

    def _zone_argument(self) -> str:
        return "" if self._zone is None else f", tzinfo={self._zone!r}"

    def _formatted(self, template: Any, fields: Any) -> str:
        offset = offset_text(self.utcoffset(), "") if "%z" in template else ""
        zone = self.tzname() if "%Z" in template else None
        return formatted(template, fields, self._microsecond, offset, zone or "")


@shared
class time(Clock):
    min = time()  # noqa: F821
    max = time(23, 59, 59, 999_999)  # noqa: F821
    resolution = duration(0, 1)

    def __new__(
        cls, hour: Any = 0, minute: Any = 0, second: Any = 0, microsecond: Any = 0, tzinfo: Any = None, *, fold: Any = 0
    ) -> Any:
        self = allocate(cls)
        set_clock(self, hour, minute, second, microsecond, fold)
        self._zone = checked_zone(tzinfo)
        return self

    @classmethod
    def fromisoformat(cls, text: Any, /) -> Any:
        return cls(*read_time(text, 1 if require_text(text).startswith("T") else 0))

    def _moment(self) -> None:
        return None

    def _on_the_wall(self) -> int:
        return self._since_midnight()

    def replace(
        self,
        hour: Any = ABSENT,
        minute: Any = ABSENT,
        second: Any = ABSENT,
        microsecond: Any = ABSENT,
        tzinfo: Any = ABSENT,
        *,
        fold: Any = ABSENT,
    ) -> Any:
        fields = self._clock_with(hour, minute, second, microsecond, tzinfo)
        return time.__new__(class_of(self), *fields, fold=self._fold if fold is ABSENT else fold)

    def isoformat(self, timespec: str = "auto") -> str:
        return self._clock_text(timespec)

    def strftime(self, format: Any) -> str:
        return self._formatted(format, (1900, 1, 1, self._hour, self._minute, self._second, 0, 1))

    def __format__(self, spec: Const) -> str:
        return str(self) if spec == "" else self.strftime(spec)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"{type_name(self)}({self._clock_arguments()}{self._zone_argument()}{', fold=1' if self._fold else ''})"

    def _compare(self, other: Any, is_equality: Const) -> Any:
        if not isinstance(other, time):
            return NotImplemented
        lead = self._lead_over(other)
        if lead is None and not is_equality:
            fail(TypeError, "can't compare offset-naive and offset-aware times")
        return 1 if lead is None else lead

    def __hash__(self) -> int:
        return self._in_utc()
