"""Sleeps that are awaited at once, and so need no coroutine. Messages about them show these names."""

from asyncio._alarms import nanoseconds
from asyncio._outcomes import pause
from asyncio._runners import set_alarm
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import inline, lang, split


@lang("awaited_sleep")
@inline
def sleep(delay: Any, result: Any = None) -> Any:
    if not delay <= 0:
        set_alarm(nanoseconds(delay))
    return pause(result)


@lang("awaited_sleep_ms")
@inline
def sleep_ms(t: Any) -> Any:
    if not t <= 0:
        set_alarm(from_milliseconds(t))
    return pause(None)


@split
def from_milliseconds(count: Any) -> int:
    # As in MicroPython, whose ticks would wrap.
    if count >= 1 << 29:
        fail(OverflowError, "ticks interval overflow")
    return max(count, 0) * 1_000_000 if isinstance(count, int) else nanoseconds(count / 1000)
