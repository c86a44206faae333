"""`time_pulse_us`."""

from time._clocks import read_clock
from typing import Any

from _xc.intrinsics import inline

from machine._drivers import system
from machine._waiting import counts_cycles, read_cycles


def time_pulse_us(pin: Any, pulse_level: Any, timeout_us: int = 1_000_000, /) -> int:
    """-2 if the pulse does not begin in time, and -1 if it does not end."""
    level, patience = bool(pulse_level), timeout_us * 1000
    if not await_level(pin, level, read_clock() + patience):
        return -2
    first_cycle, start = cycle(), read_clock()
    if not await_level(pin, not level, start + patience):
        return -1
    cycles, length = cycle() - first_cycle & 0xFFFF_FFFF, read_clock() - start
    if counts_cycles() and length < 1_000_000_000:
        return cycles * 1_000_000 // system().frequency()
    return length // 1000


@inline
def cycle() -> int:
    return read_cycles() if counts_cycles() else 0


@inline
def await_level(pin: Any, level: bool, deadline: int) -> bool:
    while bool(pin.value()) != level:
        if read_clock() >= deadline:
            return False
    return True
