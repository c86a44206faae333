"""MicroPython's name for `time`. Here a date is a plain tuple, and `mktime` gives an `int`."""

# ruff: noqa: F401

from time import (
    altzone,
    asctime,
    ctime,
    daylight,
    monotonic,
    monotonic_ns,
    perf_counter,
    perf_counter_ns,
    process_time,
    process_time_ns,
    sleep,
    sleep_ms,
    sleep_us,
    strftime,
    strptime,
    struct_time,
    ticks_add,
    ticks_cpu,
    ticks_diff,
    ticks_ms,
    ticks_us,
    time,
    time_ns,
    timezone,
    tzname,
)
from time._calendar import DateTuple as _DateTuple
from time._calendar import fields_at as _fields_at
from time._calendar import seconds_of as _seconds_of
from typing import Any


def gmtime(seconds: Any = None, /) -> Any:
    return _DateTuple(_fields_at(seconds))


localtime = gmtime


def mktime(date: Any, /) -> int:
    if len(date) != 8 and len(date) != 9:
        raise TypeError("mktime needs a tuple of length 8 or 9")
    return _seconds_of(date)
