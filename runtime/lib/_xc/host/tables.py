"""The objects that the host has sent. A table holds those of one type, so that the host can name them again."""

from typing import Any

from _xc.host.sending import send_change
from _xc.host.watching import WatchedMemory, watch
from _xc.host.wire import read_byte, read_size, write_byte, write_size
from _xc.intrinsics import (
    address_of,
    address_of_wrapper,
    buffer_get,
    buffer_length,
    buffer_new,
    buffer_set,
    cold,
    exact_add,
    fresh,
    inline,
    memory_length,
    never_inline,
    u32,
    volatile_get,
)
from _xc.raising import fail

KNOWN = 0
NEW = 1
# Its contents come later, which keeps a long chain from becoming a deep recursion.
NEW_AND_EMPTY = 2
# The memory of an array that the kernel made, which no table holds.
BORROWED = 3
RELEASED = 2
LEAST_BETWEEN_SWEEPS = 16
# An array brings the next sweep nearer by one arrival for each this many bytes.
BYTES_PER_ARRIVAL = 256

arrivals = 0
sweep_at = LEAST_BETWEEN_SWEEPS


class Table:
    @fresh
    def __init__(self) -> None:
        self._slots = buffer_new(0)

    @inline
    def clear(self) -> None:
        self._slots = buffer_new(0)

    @inline
    def at(self, index: int) -> Any:
        subject = buffer_get(self._slots, index)
        if subject is None:
            fail(SystemError, "the host named an object that it has not sent")
        return subject

    @cold
    def receive(self, create: Any, fill: Any) -> Any:
        kind, index = read_byte(), read_size()
        if kind == KNOWN:
            return self.at(index)
        handle, subject = 0 if kind == BORROWED else next_handle(), create()
        if kind == BORROWED:
            return subject
        subject._host_handle = handle
        if isinstance(subject, WatchedMemory):
            note_large(memory_length(subject))
        if index >= buffer_length(self._slots):
            self._grow(exact_add(index, exact_add(index, 1)))
        buffer_set(self._slots, index, subject)
        if kind == NEW:
            fill(subject)
            watch(subject)
        return subject

    @cold
    def _grow(self, length: int) -> None:
        old, self._slots = self._slots, buffer_new(length)
        while length:
            length = exact_add(length, -1)
            buffer_set(self._slots, length, buffer_get(old, length) if length < buffer_length(old) else None)

    def update(self, fill: Any) -> None:
        subject = self.at(read_size())
        fill(subject)
        watch(subject)

    def send_changes(self, sweeps: bool) -> None:
        for index in range(buffer_length(self._slots)):
            handle, address = self._send_change(index)
            # An object's first word counts its owners.
            if sweeps and address != 0 and volatile_get(u32, address) == 1:
                buffer_set(self._slots, index, None)
                note_release(handle)

    @cold
    def _send_change(self, index: int) -> Any:
        """Gives a handle and an address, which own nothing."""
        subject = buffer_get(self._slots, index)
        if subject is None:
            return 0, 0
        send_change(subject)
        return subject._host_handle, address_of_wrapper(subject) if isinstance(subject, WatchedMemory) else address_of(
            subject
        )


@never_inline
def next_handle() -> int:
    global arrivals
    arrivals += 1
    return read_size()


@never_inline
def note_large(size: int) -> None:
    global sweep_at
    sweep_at -= size // BYTES_PER_ARRIVAL


@never_inline
def note_release(handle: int) -> None:
    global arrivals
    arrivals -= 1
    write_byte(RELEASED)
    write_size(handle)


def is_sweep_due() -> bool:
    """What only its table still holds is let go of each time that the tables have doubled."""
    return arrivals >= sweep_at


def end_sweep() -> None:
    global sweep_at
    sweep_at = max(2 * arrivals, LEAST_BETWEEN_SWEEPS)


def make_sweep_due() -> None:
    global sweep_at
    sweep_at = 0


def forget_arrivals() -> None:
    global arrivals
    arrivals = 0
