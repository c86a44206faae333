"""What the kernel made and the host has a copy of. It is kept in step until either side lets go of it.

`host/python/xc/_wire/made.py` has the same objects in the same order.
"""

from typing import Any

from _xc.host import sending
from _xc.host.watching import is_written
from _xc.host.wire import read_size, write_byte, write_size
from _xc.intrinsics import Const, address_of, cold, inline, instance_number, make, split, u32, value, volatile_get

CHANGED = 3
RELEASED = 4
EXCEPTION_RESENT = 7
# Looking at an object counts as sending this many bytes.
COST_OF_A_LOOK = 64
MOST_UNREVIEWED = 1 << 16

# It stays `None` in a kernel that sends nothing of its own, which then has none of this code.
objects = None
# What the copies have cost since the host last said which of them it still has.
unreviewed = 0


@value(distinct=True)
class Kept:
    """With the tag, lists of different types stay different though one list holds them all."""

    _tag: Const
    _subject: Any

    @cold
    def _send_change(self) -> int:
        subject = self._subject
        # Raising it changes it too, which no write barrier sees.
        if isinstance(subject, BaseException):
            write_byte(EXCEPTION_RESENT)
            sending.send_exception(subject, True)
        elif is_written(subject):
            write_byte(CHANGED)
            write_size(address_of(subject))
            sending.send_contents(subject, False)
        return address_of(subject)

    def _forget(self) -> None:
        self._subject._host_generation = 0


@split
def keep(subject: Any) -> None:
    global objects
    if objects is None:
        objects = []
    entries = objects
    if entries is not None:
        entries.append(make(Kept, instance_number(), subject))


def send_changes() -> None:
    entries = objects
    if entries is None:
        return
    index = count = 0
    # The list grows on the way.
    while index < len(entries):
        address = send_change(entries, index)
        # An object's first word counts its owners.
        if address != 0 and volatile_get(u32, address) == 1:
            write_byte(RELEASED)
            write_size(address)
            entries[index] = None
        elif address != 0:
            entries[count] = entries[index]
            count += 1
        index += 1
    while len(entries) > count:
        entries.pop()
    note_cost(COST_OF_A_LOOK * count)


@cold
def send_change(entries: Any, index: int) -> int:
    """Gives an address, which owns nothing."""
    entry = entries[index]
    return 0 if entry is None else entry._send_change()


def receive_review() -> None:
    """The positions of those that the host has let go of."""
    global unreviewed
    unreviewed = 0
    while (index := read_size()) >= 0:
        entries = objects
        if entries is not None and (entry := entries[index]) is not None:
            entry._forget()
            entries[index] = None


def note_cost(cost: int) -> None:
    global unreviewed
    unreviewed += cost


@inline
def is_review_due() -> bool:
    return unreviewed > MOST_UNREVIEWED


def forget_all() -> None:
    global objects, unreviewed
    objects, unreviewed = None, 0
