"""Reads the forms of ISO 8601."""

from datetime._checks import MAXYEAR, MINYEAR
from datetime._timedelta import SECOND, duration
from datetime._zones import timezone
from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import mistake
from _xc.system.calendar import date_from_days, days_from_date, end_of_run, weekday_of

DIGITS = "0123456789"


def require_text(text: Any) -> str:
    if not isinstance(text, str):
        mistake(TypeError, "fromisoformat: argument must be str")
    return text


def refuse_text(text: str) -> NoReturn:
    fail(ValueError, f"Invalid isoformat string: {text!r}")


def number_of(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * 10 + ord(digit) - ord("0")
    return number


def _number_at(text: str, start: int, length: int) -> int:
    if end_of_run(text, start, DIGITS) < start + length:
        refuse_text(text)
    return number_of(text[start : start + length])


def _first_monday(year: int) -> int:
    fourth = days_from_date(year, 1, 4)
    return fourth - weekday_of(fourth)


def _has_week(year: int, week: int) -> bool:
    return 1 <= week <= (_first_monday(year + 1) - _first_monday(year)) // 7


def days_from_iso_week(year: int, week: int, day: int) -> int:
    if not MINYEAR <= year <= MAXYEAR:
        fail(ValueError, f"Year is out of range: {year}")
    if not _has_week(year, week):
        fail(ValueError, f"Invalid week: {week}")
    if not 1 <= day <= 7:
        fail(ValueError, f"Invalid day: {day} (range is [1, 7])")
    return _first_monday(year) + 7 * (week - 1) + day - 1


def read_date(text: str) -> Any:
    """The year, month and day at the start of the text, and where they end."""
    year = _number_at(text, 0, 4)
    dash = 1 if text[4:5] == "-" else 0
    if text[4 + dash : 5 + dash] != "W":
        if dash and text[7:8] != "-":
            refuse_text(text)
        return (year, _number_at(text, 4 + dash, 2), _number_at(text, 6 + 2 * dash, 2)), 8 + 2 * dash
    week, day, end = _number_at(text, 5 + dash, 2), 1, 7 + dash
    # Any character may part the date from the time, so it is the count of digits that tells a weekday from an hour.
    digits = end_of_run(text, end + dash, DIGITS) - end - dash
    if (text[end : end + 1] == "-" and digits == 1) if dash else (digits == 1 or (digits > 0 and digits % 2 == 0)):
        day, end = _number_at(text, end + dash, 1), end + dash + 1
    if not (year >= MINYEAR and _has_week(year, week) and 1 <= day <= 7):
        refuse_text(text)
    return date_from_days(days_from_iso_week(year, week, day)), end


def read_time(text: str, start: int) -> Any:
    """The hour, minute, second, microsecond and zone that fill the rest of the text."""
    fields, end = _read_clock(text, start)
    mark = text[end : end + 1]
    if text[end:] in ("", "Z"):
        return *fields, timezone.utc if mark else None
    (hours, minutes, seconds, microseconds), end = _read_clock(text, end + 1)
    if mark not in "+-" or end != len(text):
        refuse_text(text)
    seconds += hours * 3600 + minutes * 60
    size = seconds * SECOND + microseconds if seconds else 0
    return *fields, timezone(duration(0, -size if mark == "-" else size))


def _read_clock(text: str, index: int) -> Any:
    parts = [_number_at(text, index, 2), 0, 0]
    index += 2
    colon = 1 if text[index : index + 1] == ":" else 0
    for position in 1, 2:
        if text[index : index + 1] != ":" if colon else end_of_run(text, index, DIGITS) < index + 2:
            break
        parts[position] = _number_at(text, index + colon, 2)
        index += colon + 2
    # As in CPython, a fraction needs no point in the form without colons, and a stray character may precede the zone.
    start = index + 1 if text[index : index + 1] in (".", ",") else index
    end = end_of_run(text, start, DIGITS)
    if end <= index + 1 or (colon and start == index):
        start = end = index
    microseconds = number_of((text[start:end] + "000000")[:6])
    if not 0 < end - start < 6 and text[end + 1 : end + 2] in ("+", "-", "Z") and text[end] not in "+-Z":
        end += 1
    return (parts[0], parts[1], parts[2], microseconds), end
