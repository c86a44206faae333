"""Clocks and the calendar, with MicroPython's ticks. Local time is UTC."""

from time._calendar import asctime, ctime, gmtime, localtime, mktime, strftime, strptime, struct_time
from time._clocks import (
    monotonic,
    monotonic_ns,
    perf_counter,
    perf_counter_ns,
    process_time,
    process_time_ns,
    sleep,
    time,
    time_ns,
)
from time._ticks import sleep_ms, sleep_us, ticks_add, ticks_cpu, ticks_diff, ticks_ms, ticks_us

altzone = 0
daylight = 0
timezone = 0
tzname = ("UTC", "UTC")
