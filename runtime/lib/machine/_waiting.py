"""Short waits, and waits that must end."""

from time._clocks import read_clock, rest

from _xc.board import CLOCK_FREQUENCY
from _xc.intrinsics import extern, inline, is_constant, never_inline, u32, wrapping_add

from machine._bus import read
from machine._drivers import has_driver, optional, system
from machine._rates import at_least

LONGEST_PAUSE = 1 << 14
CYCLES_IN_A_CALL = 56


@extern("xc_pause")
def watch_counter(sixteenths: u32) -> None: ...


@extern("xc_cycles")
def read_cycles() -> u32: ...


@extern("xc_doze")
def let_emulator_skip(microseconds: u32) -> None: ...


@inline
def deadline_after(microseconds: int) -> int:
    return wrapping_add(read_clock(), microseconds * 1000)


@inline
def has_passed(deadline: int) -> bool:
    return read_clock() > deadline


def await_bits(address: int, mask: int, timeout_us: int, are_set: bool = True) -> bool:
    """Whether any of them was set, or all were clear, in time."""
    # Most waits end before the clock could be read.
    for _ in range(64):
        if (read(address) & mask != 0) == are_set:
            return True
    deadline = deadline_after(timeout_us)
    while True:
        # In this order, a long handler cannot cause a time-out.
        is_late = has_passed(deadline)
        if (read(address) & mask != 0) == are_set:
            return True
        if is_late:
            return False


@inline
def pause_us(microseconds: int) -> None:
    if microseconds > LONGEST_PAUSE // 16 or not has_driver("system"):
        rest(max(microseconds, 0) * 1000)
    elif microseconds > 0:
        pause_briefly(microseconds * 16)


def half_period(frequency: int) -> int:
    """For `pause`. It is none where just driving a pin takes the core so long."""
    if has_driver("system") and frequency >= system().frequency() // 16:
        return 0
    return at_least(8_000_000, frequency)


@never_inline
def pause(sixteenths: int) -> None:
    """Of a microsecond."""
    if sixteenths > LONGEST_PAUSE or not has_driver("system"):
        rest(sixteenths * 63)
    elif sixteenths > 0:
        pause_briefly(sixteenths)


@inline
def pause_briefly(sixteenths: int) -> None:
    if counts_cycles():
        start = read_cycles()
        length = sixteenths * (system().frequency() // 1_000_000) >> 4
        while read_cycles() - start & 0xFFFF_FFFF < length:
            pass
    elif CLOCK_FREQUENCY != 0 and has_fixed_frequency() and system().frequency() != CLOCK_FREQUENCY:
        # On a slow core the call itself is a good part of the wait.
        watch_counter(max(sixteenths - CYCLES_IN_A_CALL * 16_000_000 // system().frequency(), 0))
    else:
        watch_counter(sixteenths)


@inline
def has_fixed_frequency() -> bool:
    return optional(system(), "set_frequency") is None and is_constant(system().frequency())


@inline
def counts_cycles() -> bool:
    """Whether the board's clock is too coarse to time a pulse, and its core has a counter that is not."""
    return has_driver("system") and optional(system(), "HAS_MCYCLE", False) and CLOCK_FREQUENCY < 1_000_000
