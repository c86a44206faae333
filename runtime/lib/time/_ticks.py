"""MicroPython's ticks, which wrap as on its 32-bit boards."""

from time._clocks import read_clock, rest
from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import has_method, inline, mistake, unsigned_div, wrapping_add, wrapping_sub
from machine._waiting import pause_us

LARGEST_TICK = 0x3FFF_FFFF
HALF_PERIOD = 0x2000_0000


@inline
def whole_number(number: Any) -> int:
    if not has_method(number, "__index__"):
        mistake(TypeError, "can't convert {} to int", number)
    return to_index(number)


def sleep_ms(milliseconds: Any, /) -> None:
    rest(max(whole_number(milliseconds), 0) * 1_000_000)


@inline
def sleep_us(microseconds: Any, /) -> None:
    pause_us(whole_number(microseconds))


def ticks_ms() -> int:
    return unsigned_div(read_clock(), 1_000_000) & LARGEST_TICK


def ticks_us() -> int:
    return unsigned_div(read_clock(), 1000) & LARGEST_TICK


ticks_cpu = ticks_us


def ticks_add(ticks: Any, delta: Any, /) -> int:
    step = whole_number(delta)
    if not -HALF_PERIOD < step < HALF_PERIOD:
        fail(OverflowError, "ticks interval overflow")
    return wrapping_add(whole_number(ticks), step) & LARGEST_TICK


def ticks_diff(later: Any, earlier: Any, /) -> int:
    distance = wrapping_sub(whole_number(later), whole_number(earlier))
    return (wrapping_add(distance, HALF_PERIOD) & LARGEST_TICK) - HALF_PERIOD
