"""Grabber's sums over regions of a camera's frames."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

from xc.artiq._events import Event
from xc.artiq._rtio import Model

_REGIONS = 16

Counts = Iterable[Sequence[int]] | Callable[[int], Sequence[int]]


class Grabber(Model):
    """A frame comes whenever the kernel waits at an open gate, and as a gate closes that has had none."""

    answers = replaces = True

    def __init__(self, resolution_width: int, count_shift: int) -> None:
        self._sentinel = 1 << min(31, 2 * resolution_width + 16 - count_shift)
        self._source: Callable[[int], Sequence[int]] = lambda time: ()
        self.reset()

    def feed(self, counts: Counts) -> None:
        """Rows with a sum for each region, one for each frame and then over again, or a function of the time."""
        rows: Iterator[Sequence[int]] = iter(()) if callable(counts) else itertools.cycle(counts)
        self._source = counts if callable(counts) else lambda time: next(rows, ())

    def reset(self) -> None:
        self._gate, self._has_had_frame = 0, False

    def output(self, event: Event) -> None:
        if not self._has_had_frame and not event.data:
            self.awaited(event.timestamp_mu)
        self._gate, self._has_had_frame = event.data, False

    def awaited(self, time: int) -> None:
        if self._gate:
            self._has_had_frame = True
            counts = [*self._source(time), *[0] * _REGIONS][:_REGIONS]
            self.rtio.receive(self.channel, time, self._sentinel)
            for region, count in enumerate(counts):
                if self._gate >> region & 1:
                    self.rtio.receive(self.channel, time, int(count) % self._sentinel)
