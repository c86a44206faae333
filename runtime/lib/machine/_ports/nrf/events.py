"""Every peripheral tells what has happened by setting an event's register."""

from machine._bus import read, write
from machine._waiting import await_bits


def clear(event: int) -> None:
    write(event, 0)
    # The store is buffered, and a handler that returned before it landed would be entered again.
    read(event)


def take(event: int, timeout_us: int) -> bool:
    """Waits for it and clears it. False if it does not come."""
    if not await_bits(event, 1, timeout_us):
        return False
    write(event, 0)
    return True
