"""What the classes share: the ranges of their fields, their names, and comparing."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import Const, class_of
from _xc.system.calendar import days_in_month

MINYEAR = 1
MAXYEAR = 9999


def checked_date(year: Any, month: Any, day: Any) -> Any:
    year, month, day = to_index(year), to_index(month), to_index(day)
    if not MINYEAR <= year <= MAXYEAR:
        fail(ValueError, f"year {year} is out of range")
    _within(month, 1, 12, "month must be in 1..12")
    return year, month, _within(day, 1, days_in_month(year, month), "day is out of range for month")


def set_clock(subject: Any, hour: Any, minute: Any, second: Any, microsecond: Any, fold: Any) -> None:
    subject._hour = _within(to_index(hour), 0, 23, "hour must be in 0..23")
    subject._minute = _within(to_index(minute), 0, 59, "minute must be in 0..59")
    subject._second = _within(to_index(second), 0, 59, "second must be in 0..59")
    subject._microsecond = _within(to_index(microsecond), 0, 999_999, "microsecond must be in 0..999999")
    subject._fold = _within(to_index(fold), 0, 1, "fold must be either 0 or 1")


def _within(number: int, least: int, most: int, complaint: str) -> int:
    if not least <= number <= most:
        fail(ValueError, complaint)
    return number


def type_name(subject: Any) -> str:
    cls = class_of(subject)
    return "datetime." + cls.__name__ if cls.__module__ == "datetime" else cls.__name__


class Comparable:
    """Its `_compare(other, is_equality)` gives a number with the sign of `self - other`, or `NotImplemented`."""

    _is_its_own_copy = True

    def _judge(self, other: Any, is_equality: Const, accepts: Any) -> Any:
        sign = self._compare(other, is_equality)
        return NotImplemented if sign is NotImplemented else accepts(sign)

    def __eq__(self, other: Any) -> Any:
        return self._judge(other, True, lambda sign: sign == 0)

    def __lt__(self, other: Any) -> Any:
        return self._judge(other, False, lambda sign: sign < 0)

    def __le__(self, other: Any) -> Any:
        return self._judge(other, False, lambda sign: sign <= 0)

    def __gt__(self, other: Any) -> Any:
        return self._judge(other, False, lambda sign: sign > 0)

    def __ge__(self, other: Any) -> Any:
        return self._judge(other, False, lambda sign: sign >= 0)
