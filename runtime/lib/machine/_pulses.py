"""Short times, measured by watching the clock."""

from time import monotonic_ns
from typing import Any


def time_pulse_us(pin: Any, pulse_level: Any, timeout_us: int = 1_000_000, /) -> int:
    """-2 if the pulse does not begin in time, and -1 if it does not end."""
    if time_at_level(pin, not pulse_level, timeout_us) < 0:
        return -2
    return time_at_level(pin, bool(pulse_level), timeout_us)


def time_at_level(pin: Any, level: bool, timeout_us: int) -> int:
    start = monotonic_ns()
    deadline = start + timeout_us * 1000
    while bool(pin.value()) == level:
        if monotonic_ns() >= deadline:
            return -1
    return (monotonic_ns() - start) // 1000
