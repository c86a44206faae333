"""The Gregorian calendar, and dates as text. Days count from 1 January 1970, and weekdays from Monday."""

from typing import Any

from _xc.text.builder import Builder

# These take a year to begin in March, which puts the leap day last.
DAYS_IN_400_YEARS = 146097
DAYS_FROM_YEAR_ZERO = 719468

MONTH_NAMES = "January February March April May June July August September October November December"
DAY_NAMES = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def days_in_month(year: int, month: int) -> int:
    if month == 2:
        return 29 if is_leap(year) else 28
    return 30 + (month + month // 8) % 2


def days_from_date(year: int, month: int, day: int) -> int:
    """The day may lie outside its month."""
    if month <= 2:
        year, month = year - 1, month + 12
    return days_before_march(year) + (153 * (month - 3) + 2) // 5 + day - 1 - DAYS_FROM_YEAR_ZERO


def days_before_march(year: int) -> int:
    return year * 365 + year // 4 - year // 100 + year // 400


def date_from_days(days: int) -> tuple[int, int, int]:
    days += DAYS_FROM_YEAR_ZERO
    # The estimate is right or one too high.
    year = (days + 2) * 400 // DAYS_IN_400_YEARS
    if days_before_march(year) > days:
        year -= 1
    days -= days_before_march(year)
    months = (5 * days + 2) // 153
    day = days - (153 * months + 2) // 5 + 1
    return (year, months + 3, day) if months < 10 else (year + 1, months - 9, day)


def weekday_of(days: int) -> int:
    return (days + 3) % 7


def day_of_year(year: int, month: int, day: int) -> int:
    """From 1."""
    return days_from_date(year, month, day) - days_from_date(year, 1, 0)


def iso_week(year: int, yearday: int, weekday: int) -> tuple[int, int]:
    """The year and the week of ISO 8601, in which a week belongs to the year of its Thursday."""
    thursday = yearday - weekday + 2
    if thursday < 0:
        year -= 1
        thursday += 365 + is_leap(year)
    elif thursday >= 365 + is_leap(year):
        return year + 1, 1
    return year, thursday // 7 + 1


def month_name(month: int) -> str:
    return MONTH_NAMES.split(" ")[month - 1]


def day_name(weekday: int) -> str:
    return DAY_NAMES.split(" ")[weekday]


def formatted_time(template: str, fields: Any, offset: str, zone: str) -> str:
    """`strftime` as glibc has it in the C locale. `%z` and `%Z` give the last two arguments.

    The fields are the year, month, day, hour, minute, second, weekday and day of the year.
    """
    result = Builder()
    done = 0
    while (start := template.find("%", done)) >= 0:
        result.add(template[done:start])
        flags_end = end_of_run(template, start + 1, "-_0^#")
        width_end = end_of_run(template, flags_end, "0123456789")
        done = width_end + (2 if template[width_end : width_end + 1] in ("E", "O") else 1)
        code, flags = template[done - 1 : done], template[start + 1 : flags_end]
        width = 0
        for digit in template[flags_end:width_end]:
            width = width * 10 + ord(digit) - 48
        number, digits = numeric_field(code, fields)
        if digits != 0:
            padding = padding_of(flags, " " if code in "ekls" else "0")
            text = str(number).rjust(max(digits, width) if padding else width, padding or " ")
        else:
            text = cased(text_field(code, fields, offset, zone, template[start:done]), code, flags)
            text = text.rjust(width, padding_of(flags, " ") or " ")
        result.add(text)
    result.add(template[done:])
    return result.text()


def end_of_run(text: str, index: int, members: str) -> int:
    while index < len(text) and text[index] in members:
        index += 1
    return index


def padding_of(flags: str, padding: str) -> str:
    for flag in flags:
        padding = "" if flag == "-" else " " if flag == "_" else "0" if flag == "0" else padding
    return padding


def cased(text: str, code: str, flags: str) -> str:
    """The names are ASCII, which spares the tables of Unicode."""
    if code == "P" or ("#" in flags and code in "pZ"):
        return text.encode().lower().decode()
    if "^" in flags or ("#" in flags and code in "aAbBh"):
        return text.encode().upper().decode()
    return text


def numeric_field(code: str, fields: Any) -> tuple[int, int]:
    """A number and its least count of digits, which is 0 if the code is not for a number."""
    year, month, day, hour, minute, second, weekday, yearday = fields
    match code:
        case "Y":
            return year, 1
        case "C":
            return year // 100, 1
        case "y":
            return year % 100, 2
        case "m":
            return month, 2
        case "d" | "e":
            return day, 2
        case "H" | "k":
            return hour, 2
        case "I" | "l":
            return (hour + 11) % 12 + 1, 2
        case "M":
            return minute, 2
        case "S":
            return second, 2
        case "j":
            return yearday, 3
        case "u":
            return weekday + 1, 1
        case "w":
            return (weekday + 1) % 7, 1
        case "U":
            return (yearday + 6 - (weekday + 1) % 7) // 7, 2
        case "W":
            return (yearday + 6 - weekday) // 7, 2
        case "G":
            return iso_week(year, yearday, weekday)[0], 1
        case "g":
            return iso_week(year, yearday, weekday)[0] % 100, 2
        case "V":
            return iso_week(year, yearday, weekday)[1], 2
        case "s":
            return days_from_date(year, month, day) * 86400 + hour * 3600 + minute * 60 + second, 1
    return 0, 0


def text_field(code: str, fields: Any, offset: str, zone: str, unknown: str) -> str:
    match code:
        case "a":
            return day_name(fields[6])[:3]
        case "A":
            return day_name(fields[6])
        case "b" | "h":
            return month_name(fields[1])[:3]
        case "B":
            return month_name(fields[1])
        case "p" | "P":
            return "AM" if fields[3] < 12 else "PM"
        case "z":
            return offset
        case "Z":
            return zone
        case "n":
            return "\n"
        case "t":
            return "\t"
        case "%":
            return "%"
    parts = parts_of(code)
    return formatted_time(parts, fields, offset, zone) if parts else unknown


def parts_of(code: str) -> str:
    """What a code for several fields stands for, or nothing."""
    match code:
        case "c":
            return "%a %b %e %H:%M:%S %Y"
        case "D" | "x":
            return "%m/%d/%y"
        case "F":
            return "%Y-%m-%d"
        case "R":
            return "%H:%M"
        case "r":
            return "%I:%M:%S %p"
        case "T" | "X":
            return "%H:%M:%S"
    return ""
