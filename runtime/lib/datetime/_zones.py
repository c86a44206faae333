"""Time zones."""

from datetime._checks import type_name
from datetime._datetime import datetime
from datetime._timedelta import DAY, SECOND, duration, timedelta
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, allocate, mistake, shared

_OFFSET_RANGE = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"


class tzinfo:
    def utcoffset(self, dt: Any, /) -> Any:
        fail(NotImplementedError, "a tzinfo subclass must implement utcoffset()")

    def dst(self, dt: Any, /) -> Any:
        fail(NotImplementedError, "a tzinfo subclass must implement dst()")

    def tzname(self, dt: Any, /) -> Any:
        fail(NotImplementedError, "a tzinfo subclass must implement tzname()")

    def fromutc(self, dt: Any, /) -> Any:
        self._require_own(dt)
        offset = dt.utcoffset()
        if offset is None:
            fail(ValueError, "fromutc: non-None utcoffset() result required")
        saving = dt.dst()
        if saving is None:
            fail(ValueError, "fromutc: non-None dst() result required")
        standard = dt + (offset - saving)
        saving = standard.dst()
        if saving is None:
            fail(ValueError, "fromutc: tz.dst() gave inconsistent results; cannot convert")
        return standard + saving

    def _require_own(self, moment: Any) -> None:
        if not isinstance(moment, datetime):
            mistake(TypeError, "fromutc: argument must be a datetime")
        if moment._zone is not self:
            fail(ValueError, "fromutc: dt.tzinfo is not self")


def _fixed(offset: timedelta, name: Any) -> "timezone":
    zone = allocate(timezone)
    zone._offset = offset
    zone._name = name
    return zone


@shared
class timezone(tzinfo):
    _is_its_own_copy = True
    utc = _fixed(duration(0, 0), None)
    min = _fixed(duration(0, 60 * SECOND - DAY), None)
    max = _fixed(duration(0, DAY - 60 * SECOND), None)

    def __new__(cls, offset: Any, name: Any = ABSENT) -> Any:
        if not isinstance(offset, timedelta):
            mistake(TypeError, "timezone() argument 1 must be datetime.timedelta, not {}", offset)
        if name is not ABSENT and not isinstance(name, str):
            mistake(TypeError, "timezone() argument 2 must be str, not {}", name)
        if abs(offset)._days != 0:
            fail(ValueError, f"{_OFFSET_RANGE}, not {offset!r}.")
        if name is ABSENT:
            return _fixed(offset, None) if offset else timezone.utc
        return _fixed(offset, name)

    def utcoffset(self, dt: Any, /) -> Any:
        return self._offset

    def dst(self, dt: Any, /) -> None:
        return None

    def tzname(self, dt: Any, /) -> str:
        return str(self)

    def fromutc(self, dt: Any, /) -> Any:
        self._require_own(dt)
        return dt + self._offset

    def __eq__(self, other: Any) -> Any:
        return self._offset == other._offset if isinstance(other, timezone) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._offset)

    def __str__(self) -> str:
        name = self._name
        if name is not None:
            return name
        return "UTC" + offset_text(self._offset, ":") if self._offset else "UTC"

    def __repr__(self) -> str:
        if self is timezone.utc:
            return "datetime.timezone.utc"
        return f"datetime.timezone({self._offset!r}{'' if self._name is None else ', ' + repr(self._name)})"


UTC = timezone.utc


def checked_zone(zone: Any) -> Any:
    if zone is None or isinstance(zone, tzinfo):
        return zone
    mistake(TypeError, "tzinfo argument must be None or of a tzinfo subclass, not type '{}'", zone)


def checked_offset(offset: Any, method: Const) -> Any:
    if offset is None:
        return None
    if not isinstance(offset, timedelta):
        fail(TypeError, f"tzinfo.{method}() must return None or timedelta, not '{type_name(offset)}'")
    if abs(offset)._days != 0:
        fail(ValueError, _OFFSET_RANGE + ".")
    return offset


def offset_text(offset: Any, separator: str) -> str:
    if offset is None:
        return ""
    seconds, microseconds = divmod(abs(offset._total()), SECOND)
    text = f"{'-' if offset._days < 0 else '+'}{seconds // 3600:02}{separator}{seconds // 60 % 60:02}"
    if seconds % 60 or microseconds:
        text += f"{separator}{seconds % 60:02}"
    return f"{text}.{microseconds:06}" if microseconds else text
