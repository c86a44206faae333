"""Output events, and the record of them, which is kept in a temporary file so that memory stays flat."""

import bisect
import marshal
import operator
import os
import tempfile
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO, NamedTuple

# The time, the channel, the address and the data.
Row = tuple[int, int, int, int]

_row = operator.attrgetter("timestamp_mu", "channel", "address", "data")
_time = operator.itemgetter(0)


@dataclass(slots=True)
class Event:
    timestamp_mu: int
    channel: int
    address: int
    # Unsigned. A wide event's first word is lowest.
    data: int
    device: str = field(default="", compare=False)
    # By a sequence error, a collision or a busy channel, or replaced by a later event at the same time.
    dropped: bool = field(default=False, compare=False)


class Message(NamedTuple):
    """From `rtio_log`."""

    timestamp_mu: int
    name: str
    text: str


class Page(NamedTuple):
    # No later event will be before this time, and no event before it will be dropped.
    counter: int
    events: list[Event]
    rows: list[Row]
    messages: list[Message]


class EventLog:
    PAGE = 4096

    def __init__(self) -> None:
        self.recent: list[Event] = []
        self._messages: list[Message] = []
        self.readers: list[Callable[[Page], None]] = []
        self._file: IO[bytes] | None = None
        self._count = 0
        # By their numbers: the filed events that are still to happen, and so can still be dropped.
        self._waiting: dict[int, Event] = {}
        self._dropped_late: set[int] = set()

    def add_message(self, message: Message, counter: int) -> None:
        self._messages.append(message)
        if len(self._messages) >= self.PAGE:
            self.file(counter)

    def file(self, counter: int) -> None:
        """Moves the recent events out of memory. No later one will be before `counter`."""
        if self._file is None:
            self._file = tempfile.TemporaryFile()
            # Traces are finished as the process exits, so it must stay open then.
            weakref.finalize(self, self._file.close).atexit = False
        rows = list(map(_row, self.recent))
        unusual = {
            number: event
            for number, event in enumerate(self.recent, self._count)
            if event.dropped or event.timestamp_mu >= counter
        }
        self._dropped_late.update(number for number, event in self._waiting.items() if event.dropped)
        self._waiting = {
            number: event
            for number, event in (self._waiting | unusual).items()
            if event.timestamp_mu >= counter and not event.dropped
        }
        stored = marshal.dumps((counter, rows, {number for number, event in unusual.items() if event.dropped}))
        self._file.write(len(stored).to_bytes(8, "little") + stored)
        self._file.flush()
        self._count += len(rows)
        page = Page(counter, self.recent[:], rows, self._messages)
        self.recent.clear()
        self._messages = []
        for reader in self.readers:
            reader(page)

    def _pages(self) -> Iterator[tuple[int, list[tuple[Row, bool]]]]:
        late = self._dropped_late | {number for number, event in self._waiting.items() if event.dropped}
        offset = first = 0
        while self._file and (size := int.from_bytes(os.pread(self._file.fileno(), 8, offset), "little")):
            counter, rows, dropped = marshal.loads(os.pread(self._file.fileno(), size, offset + 8))
            yield counter, [(row, number in dropped or number in late) for number, row in enumerate(rows, first)]
            offset, first = offset + 8 + size, first + len(rows)
        yield 1 << 63, [(_row(event), event.dropped) for event in self.recent]

    def as_submitted(self) -> Iterator[tuple[Row, bool]]:
        """Each row, and whether it was dropped."""
        for _, rows in self._pages():
            yield from rows

    def as_they_happen(self) -> Iterator[Row]:
        """Those that were not dropped, in order of time."""
        held: list[Row] = []
        for counter, rows in self._pages():
            held += [row for row, is_dropped in rows if not is_dropped]
            held.sort(key=_time)
            settled = bisect.bisect_left(held, counter, key=_time)
            yield from held[:settled]
            del held[:settled]
