"""The objects that the host has sent. A table holds those of one type, so that the host can name them again."""

from typing import Any

from _xc.host import calls
from _xc.host.sending import is_container, send_change
from _xc.host.watching import WatchedMemory, note_unwatched, watch
from _xc.host.wire import read_byte, read_size, surely, write_byte, write_size
from _xc.intrinsics import (
    address_of,
    address_of_wrapper,
    assume,
    buffer_empty,
    buffer_get,
    buffer_length,
    buffer_move,
    buffer_new,
    buffer_set,
    cold,
    each_stored_field,
    exact_add,
    fresh,
    get_attribute,
    inline,
    lang,
    memory_length,
    never_inline,
    u32,
    volatile_get,
)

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


@lang("HostTable")
class Table:
    """There is a copy of this code for each type, and together they are much of what a kernel takes to compile."""

    @fresh
    def __init__(self) -> None:
        self.clear()
        # It stays `None` for a type that the kernel cannot change, which then has no code to send changes.
        self._may_change = None

    @inline
    def clear(self) -> None:
        self._slots = buffer_empty()
        # The host numbers the slots in order, so this many are filled once a message has come.
        self._count = 0

    @cold
    def receive(self, create: Any, fill: Any) -> Any:
        kind, index = read_byte(), read_size()
        if kind == KNOWN:
            return surely(buffer_get(self._slots, index))
        handle, subject = next_handle(kind), create()
        if isinstance(subject, WatchedMemory):
            if kind == BORROWED:
                return subject
            note_large(memory_length(subject))
        subject._host_handle = handle
        if index >= self._count:
            self._extend_to(index)
        buffer_set(self._slots, index, subject)
        if kind == NEW:
            self._fill(subject, fill)
        return subject

    @inline
    def _extend_to(self, last: int) -> None:
        index = assume(last, 0, 0x3FFF_FFFF)
        if index >= buffer_length(self._slots):
            slots = buffer_new(2 * index + 1)
            buffer_move(slots, 0, self._slots, 0, self._count)
            self._slots = slots
        self._count = index + 1

    @inline
    def update(self, fill: Any) -> None:
        self._fill(surely(buffer_get(self._slots, read_size())), fill)

    @cold
    def _fill(self, subject: Any, fill: Any) -> None:
        fill(subject)
        if calls.the_glue().keeps_in_step or is_container(subject):
            self._may_change = True
            watch(subject)
        else:
            # Its stored fields go back once, at the end, whether or not they were written. So a store needs no barrier.
            each_stored_field(subject, self._note_stored_field)

    @inline
    def _note_stored_field(self, name: str, item: Any) -> bool:
        self._may_change = True
        note_unwatched()
        return True

    @inline
    def send_changes(self, sweeps: bool) -> None:
        if self._may_change is not None:
            self._send_changes(sweeps)

    @cold
    def _send_changes(self, sweeps: bool) -> None:
        for index in range(self._count):
            handle, address = self._send_change(index)
            # An object's first word counts its owners.
            if calls.the_glue().keeps_in_step and sweeps and address != 0 and volatile_get(u32, address) == 1:
                buffer_set(self._slots, index, None)
                note_release(handle)

    @cold
    def _send_change(self, index: int) -> Any:
        """Gives a handle and an address, which own nothing."""
        subject = buffer_get(self._slots, index)
        if subject is None:
            return 0, 0
        send_change(subject)
        address = address_of_wrapper(subject) if isinstance(subject, WatchedMemory) else address_of(subject)
        return get_attribute(subject, "_host_handle", 0), address


@never_inline
def next_handle(kind: int) -> int:
    global arrivals
    if kind == BORROWED:
        return 0
    arrivals = exact_add(arrivals, 1)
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
