"""MicroPython's functions of time. Ticks have 64 bits, so they never wrap."""

from time import _wait as wait
from time import monotonic_ns, sleep

__all__ = ["sleep", "sleep_ms", "sleep_us", "ticks_add", "ticks_diff", "ticks_ms", "ticks_us"]


def sleep_ms(milliseconds: int, /) -> None:
    wait(milliseconds * 1_000_000)


def sleep_us(microseconds: int, /) -> None:
    wait(microseconds * 1000)


def ticks_ms() -> int:
    return monotonic_ns() // 1_000_000


def ticks_us() -> int:
    return monotonic_ns() // 1000


def ticks_add(ticks: int, delta: int, /) -> int:
    return ticks + delta


def ticks_diff(later: int, earlier: int, /) -> int:
    return later - earlier
