"""TTL channels, edge counters, and the signals at their pins."""

import bisect
import math
import random
from collections.abc import Callable, Iterable

from xc.artiq._events import Event
from xc.artiq._rtio import Model, Rtio

_RISING, _FALLING = 1, 2


class Edges:
    """A signal that starts low, and changes at each of these times, in machine units."""

    def __init__(self, times_mu: Iterable[int]) -> None:
        self._times = sorted(map(int, times_mu))

    def level_at(self, time: int) -> bool:
        return bisect.bisect_right(self._times, time) % 2 == 1

    def next_edge(self, after: int, ref_period: float) -> tuple[int, bool] | None:
        index = bisect.bisect_right(self._times, after)
        return (self._times[index], index % 2 == 0) if index < len(self._times) else None


class Poisson:
    """Pulses of one machine unit at random times, at this rate in hertz. One seed always gives the same run."""

    def __init__(self, rate: float, seed: int = 0) -> None:
        self.rate, self._random, self._rose_at = rate, random.Random(seed), -1

    def level_at(self, time: int) -> bool:
        return time == self._rose_at

    def next_edge(self, after: int, ref_period: float) -> tuple[int, bool] | None:
        if after == self._rose_at:
            return after + 1, False
        if self.rate <= 0:
            return None
        self._rose_at = after + max(1, math.ceil(self._random.expovariate(self.rate) / ref_period))
        return self._rose_at, True


class Pin:
    """A signal's edges are made only while something listens for them."""

    lasting = ("_level",)

    def __init__(self, rtio: Rtio, ref_period: float) -> None:
        self.signal: Edges | Poisson | None = None
        self.wired_to: list[Pin] = []
        self._rtio, self._ref_period = rtio, ref_period
        self._level = False
        self._listeners: dict[Model, Callable[[int, bool], None]] = {}
        self._listening: object = None

    def level_at(self, time: int) -> bool:
        return self.signal.level_at(time) if self.signal else self._level

    def drive(self, time: int, level: bool) -> None:
        if level != self._level:
            self._level = level
            if self._listeners:
                self._announce(time, level)
            for pin in self.wired_to:
                pin.drive(time, level)

    def listen(self, model: Model, time: int, listener: Callable[[int, bool], None] | None) -> None:
        self._listeners.pop(model, None)
        self._listeners.update({model: listener} if listener else {})
        if not self._listeners:
            self._listening = None
        elif self._listening is None:
            self._listening = object()
            self._await_edge(time, self._listening)

    def _await_edge(self, after: int, listening: object) -> None:
        edge = self.signal.next_edge(after, self._ref_period) if self.signal else None

        def arrive() -> None:
            if edge and self._listening is listening:
                self._announce(*edge)
                self._await_edge(edge[0], listening)

        if edge:
            self._rtio.schedule(edge[0], arrive)

    def _announce(self, time: int, level: bool) -> None:
        for listener in list(self._listeners.values()):
            listener(time, level)


class Ttl(Model):
    """Address 0 is the level, 1 the direction, 2 which edges to report, and 3 the same with a sample."""

    replaces = answers = True
    lasting = ("_is_output", "_level")

    def __init__(self, pin: Pin, is_output: bool) -> None:
        self.pin, self._is_output, self._level, self._edges = pin, is_output, False, 0

    def output(self, event: Event) -> None:
        if event.address == 0:
            self._level = bool(event.data & 1)
        elif event.address == 1:
            self._is_output = bool(event.data & 1)
        else:
            self._edges = event.data & (_RISING | _FALLING)
            self.pin.listen(self, event.timestamp_mu, self._see if self._edges else None)
        if event.address == 3:
            self.rtio.receive(self.channel, event.timestamp_mu, self.pin.level_at(event.timestamp_mu))
        if event.address < 2 and self._is_output:
            self.pin.drive(event.timestamp_mu, self._level)

    def _see(self, time: int, level: bool) -> None:
        if self._edges & (_RISING if level else _FALLING):
            self.rtio.receive(self.channel, time, level)

    def reset(self) -> None:
        self._edges = 0
        self.pin.listen(self, 0, None)

    def is_waiting_for_input(self) -> bool:
        return self._edges != 0 and self.pin.signal is not None


class Setting(Model):
    """A channel that only takes a value, such as the frequency of a clock generator."""

    replaces = True


class EdgeCounter(Model):
    answers = True
    _SEND_COUNT, _RESET = 4, 8

    def __init__(self, pin: Pin, width: int) -> None:
        self.pin, self._most, self._count, self._edges = pin, (1 << (width - 1)) - 1, 0, 0

    def output(self, event: Event) -> None:
        if event.data & self._SEND_COUNT:
            self.rtio.receive(self.channel, event.timestamp_mu, self._count)
        if event.data & self._RESET:
            self._count = 0
        self._edges = event.data & (_RISING | _FALLING)
        self.pin.listen(self, event.timestamp_mu, self._see if self._edges else None)

    def _see(self, time: int, level: bool) -> None:
        if self._edges & (_RISING if level else _FALLING):
            self._count = min(self._count + 1, self._most)

    def reset(self) -> None:
        self._count = self._edges = 0
        self.pin.listen(self, 0, None)
