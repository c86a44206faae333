"""Clocks, and sleeping."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.host.attention import LONGEST_UNATTENDED, attend, is_attending
from _xc.intrinsics import extern, float_ceil, float_to_int, i64, wrapping_add
from _xc.numbers.floats import is_nan
from _xc.system import services
from machine._idle import prepare_to_sleep
from machine._rtc import kept_time_ns

# It is counted only from the first `process_time`, so that other programs pay nothing.
slept_ns = None
time_at_reset = None
# In a program that defers handlers, what runs those during a sleep.
sleeper = None
# Once the chip's alarm is in use, what stops the core for most of a sleep.
dozer = None


@extern("xc_monotonic_ns")
def read_clock() -> i64: ...


@extern("xc_sleep_ns")
def wait(duration: i64) -> None: ...


def monotonic_ns() -> int:
    return read_clock()


def monotonic() -> float:
    return read_clock() / 1e9


perf_counter = monotonic
perf_counter_ns = monotonic_ns


def process_time_ns() -> int:
    global slept_ns
    slept_ns = slept = slept_ns or 0
    return read_clock() - slept


def process_time() -> float:
    return process_time_ns() / 1e9


def set_sleeper(function: Any) -> None:
    global sleeper
    sleeper = function


def set_dozer(function: Any) -> None:
    global dozer
    dozer = function


def rest(duration: int) -> None:
    global slept_ns
    if (function := sleeper) is None or not function(duration):
        prepare_to_sleep()
        wait(duration if (doze := dozer) is None else doze(duration))
    slept = slept_ns
    if slept is not None:
        slept_ns = wrapping_add(slept, duration)


def sleep(seconds: Any, /) -> None:
    if isinstance(seconds, float):
        if is_nan(seconds):
            fail(ValueError, "Invalid value NaN (not a number)")
        if abs(seconds) * 1e9 >= 9223372036854775808.0:
            fail(OverflowError, "timestamp out of range for platform time_t")
        duration = -1 if seconds < 0.0 else float_to_int(float_ceil(seconds * 1e9))
    else:
        if not -9_223_372_036 <= to_index(seconds) <= 9_223_372_036:
            fail(OverflowError, "timestamp too large to convert to C _PyTime_t")
        duration = to_index(seconds) * 1_000_000_000
    if duration < 0:
        fail(ValueError, "sleep length must be non-negative")
    while is_attending() and duration > LONGEST_UNATTENDED:
        rest(LONGEST_UNATTENDED)
        duration -= LONGEST_UNATTENDED
        attend()
    rest(duration)
    if is_attending():
        attend()


def time_ns() -> int:
    """From the chip's RTC if that was set, or else the host, which is asked once, or else from 1970 at reset."""
    global time_at_reset
    start = time_at_reset
    if start is None:
        now = kept_time_ns()
        start = time_at_reset = max((services.ask(services.TIME) if now < 0 else now) - read_clock(), 0)
    return start + read_clock()


def set_time_ns(now: int) -> None:
    global time_at_reset
    time_at_reset = now - read_clock()


def time() -> float:
    return time_ns() / 1e9
