"""What waits for a time, in a binary heap. Each has `_deadline` in nanoseconds, its `_position` here, and `_ring()`."""

from time._clocks import read_clock
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import float_ceil, float_to_int, inline, never_inline, split
from _xc.numbers.floats import is_nan

NOT_SET = -1
NEVER = 1 << 62
LONGEST_SECONDS = 1_000_000_000

heap: Any = None
latest_start = 0


@split
def nanoseconds(seconds: Any) -> int:
    if isinstance(seconds, int):
        return max(min(seconds, LONGEST_SECONDS), -LONGEST_SECONDS) * 1_000_000_000
    scaled = seconds * 1e9
    if is_nan(scaled):
        fail(ValueError, "Invalid value NaN (not a number)")
    return float_to_int(float_ceil(max(min(float(scaled), 1e18), -1e18)))


def deadline_in(duration: int) -> int:
    """Equal waits end in the order that they began, however coarse the clock is."""
    global latest_start
    latest_start = start = max(read_clock(), latest_start + 1)
    return start + duration


@inline
def are_set() -> bool:
    return bool(heap)


def earliest() -> int:
    return heap[0]._deadline if heap else NEVER


def set_for(sleeper: Any) -> None:
    global heap
    entries = heap
    if entries is None:
        heap = entries = []
    entries.append(sleeper)
    settle(entries, sleeper, len(entries) - 1)


def unset(sleeper: Any) -> None:
    entries, position = heap, sleeper._position
    if entries is not None and position != NOT_SET:
        sleeper._position = NOT_SET
        moved = entries.pop()
        if position < len(entries):
            settle(entries, moved, position)


def settle(entries: Any, sleeper: Any, position: int) -> None:
    """Moves a hole up or down to where the sleeper belongs."""
    while True:
        other = (position - 1) >> 1
        if other < 0 or entries[other]._deadline <= sleeper._deadline:
            other = 2 * position + 1
            if other + 1 < len(entries) and entries[other + 1]._deadline < entries[other]._deadline:
                other += 1
            if other >= len(entries) or sleeper._deadline <= entries[other]._deadline:
                break
        entries[position] = entries[other]
        entries[position]._position = position
        position = other
    entries[position] = sleeper
    sleeper._position = position


@never_inline
def ring_those_due() -> None:
    now = read_clock()
    while (entries := heap) and entries[0]._deadline <= now:
        sleeper = entries[0]
        unset(sleeper)
        sleeper._ring()


def forget_all() -> None:
    while entries := heap:
        unset(entries[-1])
