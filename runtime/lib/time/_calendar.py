"""Dates as tuples."""

from datetime._strptime import read_whole
from time._clocks import time_ns
from typing import Any

from _xc.containers.indexing import to_index
from _xc.containers.unpacking import require_exactly
from _xc.control.iteration import is_iterable
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, allocate, float_floor, float_to_int, fresh, inline, mistake, split
from _xc.numbers.floats import is_nan
from _xc.system.calendar import date_from_days, day_of_year, days_from_date, formatted_time, weekday_of

# The years that C can count.
FIRST_SECOND = -67768040609740800
LAST_SECOND = 67768036191676799


class DateTuple(tuple):
    """Nine fields. It also unpacks to eight, which is how many MicroPython's boards give."""

    _shown_name = "tuple"

    @inline
    def _unpack(self, count: Const) -> Any:
        return require_exactly(self._contents[:8] if count == 8 else self._contents, count)


class struct_time(DateTuple):
    _shown_name = "struct_time"
    n_fields = 11
    n_sequence_fields = 9
    n_unnamed_fields = 0

    @fresh
    def __new__(cls, sequence: Any) -> Any:
        if not is_iterable(sequence):
            mistake(TypeError, "constructor requires a sequence")
        items = tuple(sequence)
        if len(items) < 9:
            fail(TypeError, f"time.struct_time() takes an at least 9-sequence ({len(items)}-sequence given)")
        if len(items) > 11:
            fail(TypeError, f"time.struct_time() takes an at most 11-sequence ({len(items)}-sequence given)")
        date = allocate(cls)
        date._contents = (items[0], items[1], items[2], items[3], items[4], items[5], items[6], items[7], items[8])
        date._zone = items[9] if len(items) > 9 else None
        date._offset = items[10] if len(items) > 10 else None
        return date

    @property
    def tm_year(self) -> Any:
        return self._contents[0]

    @property
    def tm_mon(self) -> Any:
        return self._contents[1]

    @property
    def tm_mday(self) -> Any:
        return self._contents[2]

    @property
    def tm_hour(self) -> Any:
        return self._contents[3]

    @property
    def tm_min(self) -> Any:
        return self._contents[4]

    @property
    def tm_sec(self) -> Any:
        return self._contents[5]

    @property
    def tm_wday(self) -> Any:
        return self._contents[6]

    @property
    def tm_yday(self) -> Any:
        return self._contents[7]

    @property
    def tm_isdst(self) -> Any:
        return self._contents[8]

    @property
    def tm_zone(self) -> Any:
        return self._zone

    @property
    def tm_gmtoff(self) -> Any:
        return self._offset

    def __repr__(self) -> str:
        return (
            f"time.struct_time(tm_year={self.tm_year!r}, tm_mon={self.tm_mon!r}, tm_mday={self.tm_mday!r}, "
            f"tm_hour={self.tm_hour!r}, tm_min={self.tm_min!r}, tm_sec={self.tm_sec!r}, tm_wday={self.tm_wday!r}, "
            f"tm_yday={self.tm_yday!r}, tm_isdst={self.tm_isdst!r})"
        )


def gmtime(seconds: Any = None, /) -> Any:
    return struct_time((*fields_at(seconds), "GMT", 0))


def localtime(seconds: Any = None, /) -> Any:
    return struct_time((*fields_at(seconds), "UTC", 0))


def fields_at(moment: Any) -> Any:
    days, seconds = divmod(whole_seconds(moment), 86400)
    year, month, day = date_from_days(days)
    hour, minute, second = seconds // 3600, seconds // 60 % 60, seconds % 60
    return (year, month, day, hour, minute, second, weekday_of(days), day_of_year(year, month, day), 0)


def whole_seconds(moment: Any) -> int:
    if moment is None:
        return time_ns() // 1_000_000_000
    if isinstance(moment, float):
        if is_nan(moment):
            fail(ValueError, "Invalid value NaN (not a number)")
        if abs(moment) >= 9223372036854775808.0:
            fail(OverflowError, "timestamp out of range for platform time_t")
        seconds = float_to_int(float_floor(moment))
    else:
        seconds = to_index(moment)
    if not FIRST_SECOND <= seconds <= LAST_SECOND:
        raise OSError(75, "Value too large for defined data type")
    return seconds


@split
def mktime(date: Any, /) -> Any:
    """MicroPython's eight fields give an `int`, as they do there."""
    if isinstance(date, tuple) and len(date) == 8:
        return seconds_of(date)
    check_date(date, "mktime")
    return float(seconds_of(date) - (3600 if c_int(date[8]) > 0 else 0))


def seconds_of(date: Any) -> int:
    """A field that is out of its range carries into the next."""
    years, month = divmod(c_int(date[1]) - 1, 12)
    days = days_from_date(c_int(date[0]) + years, month + 1, c_int(date[2]))
    return days * 86400 + c_int(date[3]) * 3600 + c_int(date[4]) * 60 + c_int(date[5])


def c_int(field: Any) -> int:
    number = to_index(field)
    if number > 0x7FFF_FFFF:
        fail(OverflowError, "signed integer is greater than maximum")
    if number < -0x8000_0000:
        fail(OverflowError, "signed integer is less than minimum")
    return number


@inline
def check_date(date: Any, function: Const) -> None:
    if not isinstance(date, tuple):
        mistake(TypeError, "Tuple or struct_time argument required")
    if len(date) != 9:
        fail(TypeError, function + "(): illegal time tuple argument")


def within(field: Any, low: int, high: int, name: str) -> int:
    """Zero stands for the lowest value."""
    number = c_int(field)
    if not 0 <= number <= high:
        fail(ValueError, name + " out of range")
    return max(number, low)


def checked_fields(date: Any, function: Const) -> Any:
    check_date(date, function)
    return (
        c_int(date[0]),
        within(date[1], 1, 12, "month"),
        within(date[2], 1, 31, "day of month"),
        within(date[3], 0, 23, "hour"),
        within(date[4], 0, 59, "minute"),
        within(date[5], 0, 61, "seconds"),
        within(weekday_field(c_int(date[6])), 0, 6, "day of week"),
        within(date[7], 1, 366, "day of year"),
    )


def weekday_field(number: int) -> int:
    """C counts from Sunday, so -1 is one too."""
    return number % 7 if number >= -1 or number % 7 == 6 else -1


def strftime(format: Any, date: Any = ABSENT, /) -> str:
    if not isinstance(format, str):
        mistake(TypeError, "strftime() argument 1 must be str, not {}", format)
    if date is ABSENT:
        date = localtime()
    fields = checked_fields(date, "strftime")
    if "\0" in format:
        fail(ValueError, "embedded null character")
    zone = date._zone if isinstance(date, struct_time) else None
    offset = date._offset if isinstance(date, struct_time) else None
    is_known = c_int(date[8]) >= 0
    minutes = offset // 60 if isinstance(offset, int) else 0
    shift = f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}{abs(minutes) % 60:02}" if is_known else ""
    return formatted_time(format, fields, shift, zone if isinstance(zone, str) else "UTC" if is_known else "")


def strptime(string: Any, format: Any = "%a %b %d %H:%M:%S %Y", /) -> Any:
    if not isinstance(string, str):
        mistake(TypeError, "strptime() argument 0 must be str, not <class '{}'>", string)
    reading = read_whole(string, format)
    found = reading.found
    # The default year has no leap day, so the weekday of one comes from the next year that has.
    borrows_year = "Y" not in found and found.get("m") == 2 and found.get("d") == 29
    if borrows_year:
        found["Y"] = 1904
    year, month, day = reading.date()
    weekday = found["u"] - 1 if "u" in found else weekday_of(days_from_date(year, month, day))
    yearday = found.get("j", day_of_year(year, month, day))
    offset = int(found["z"] / 1_000_000) if "z" in found else None
    date = (1900 if borrows_year else year, month, day, *reading.clock()[:3], weekday, yearday)
    return struct_time((*date, 0 if reading.zone_name else -1, reading.zone_name or None, offset))


def asctime(date: Any = ABSENT, /) -> str:
    return formatted_time("%c", checked_fields(localtime() if date is ABSENT else date, "asctime"), "", "")


def ctime(seconds: Any = None, /) -> str:
    return asctime(fields_at(seconds))
