"""Short waits, and waits that must end."""

from time._clocks import read_clock, wait

from _xc.intrinsics import inline, wrapping_add

from machine._bus import read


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
    wait(microseconds * 1000)


def half_period(frequency: int) -> int:
    """For `pause`."""
    return -(-500_000_000 // frequency)


def pause(nanoseconds: int) -> None:
    deadline = read_clock() + nanoseconds
    while read_clock() < deadline:
        pass
