"""A model of RTIO: the clock, the lanes that output events wait in, and the queues of input events."""

import collections
import heapq
import itertools
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from xc._errors import Error
from xc.artiq._events import Event, EventLog
from xc.artiq._installed import artiq_version, exception_class

# `runtime/lib/_xc/artiq/model/outputs.py` relies on these three.
LANES = 8
LANE_DEPTH = 128
# An event needs more than this many coarse cycles of slack to get through the gateware.
PIPELINE_CYCLES = 12
INPUT_DEPTH = 64

logger = logging.getLogger("xc.artiq")


class NoAnswer(Error):
    """A kernel reads something that nothing will ever give."""

    __module__ = "xc.artiq"


@dataclass(frozen=True)
class Problem:
    """Something that the hardware would log, or a line whose result was not CPython's."""

    kind: str
    message: str
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class Model:
    """What is behind one channel. This one takes events and never answers."""

    # Whether, of two events at one time and address, the later stands.
    replaces = False
    answers = False
    # The attributes that are kept with the crate's state. They hold numbers, text and containers of those.
    lasting: tuple[str, ...] = ()

    def attach(self, rtio: "Rtio", channel: int) -> None:
        self.rtio, self.channel = rtio, channel

    def busy_until(self, event: Event) -> int:
        """Called as each event is submitted. Until the time that it gives, the channel drops further events."""
        return event.timestamp_mu

    def output(self, event: Event) -> None:
        """Called at the event's time. A model answers with `self.rtio.receive(self.channel, time, data)`."""

    def reset(self) -> None:
        """Called at `core.reset()`."""

    def is_waiting_for_input(self) -> bool:
        return False

    def awaited(self, time: int) -> None:
        """Called when the kernel reads the channel, and nothing is on its way."""


class Responder(Model):
    """A model whose answers take time."""

    answers = True
    _owed = 0

    def answer_at(self, time: int, data: int) -> None:
        def arrive() -> None:
            self._owed -= 1
            self.rtio.receive(self.channel, time, data)

        self._owed += 1
        self.rtio.schedule(time, arrive)

    def is_waiting_for_input(self) -> bool:
        return self._owed > 0

    def reset(self) -> None:
        self._owed = 0


class Port:
    """What the outputs of one channel have to be checked against."""

    __slots__ = ("name", "model", "can_be_busy", "latest", "latest_cycle", "busy_from", "busy_until")

    def __init__(self, name: str, model: Model | None) -> None:
        self.name, self.model = name, model or Model()
        self.can_be_busy = getattr(self.model.busy_until, "__func__", None) is not Model.busy_until
        self.reset()

    def reset(self) -> None:
        self.latest: Event | None = None
        self.latest_cycle, self.busy_from, self.busy_until = -1, 0, 0


class Rtio:
    def __init__(self, coarse_period_mu: int, spreads: bool = False) -> None:
        self.counter = 0
        self.coarse_period_mu, self.spreads = coarse_period_mu, spreads
        # ARTIQ 7 leaves a lane only once it has stalled there, and later versions just before it is full.
        self._spreads_early = spreads and artiq_version() >= 8
        self.log = EventLog()
        self.names: dict[int, str] = {}
        self.models: dict[int, Model] = {}
        self.ports: dict[int, Port] = {}
        self.problems: list[Problem] = []
        self.least_slack: tuple[int, str, int] | None = None
        self.tracks_slack = False
        # Gives the kernel's current file and line, at some cost.
        self.locate: Callable[[], tuple[str, int]] = lambda: ("", 0)
        self._order = itertools.count()
        self._agenda: list[tuple[int, int, Callable[[], None] | Event]] = []
        self._inputs: dict[int, collections.deque[tuple[int, int]]] = collections.defaultdict(collections.deque)
        self._overflowed: set[int] = set()
        self._reset_outputs()

    def _reset_outputs(self) -> None:
        # The coarse times of the last events in each, which may have left it since.
        self._lanes: list[collections.deque[int]] = [collections.deque() for _ in range(LANES)]
        self._lane, self.last_cycle, self._waiting_outputs = 0, -1, 0
        self._leaves_lane = False
        for port in self.ports.values():
            port.reset()

    @property
    def events(self) -> list[Event]:
        rows = self.log.as_submitted()
        return [Event(*row, self.names.get(row[1], ""), is_dropped) for row, is_dropped in rows]

    @property
    def latest_cycle(self) -> int:
        return max((lane[-1] for lane in self._lanes if lane), default=-1)

    def add(self, name: str, channel: int, model: Model | None) -> None:
        self.names[channel], self.ports[channel] = name, Port(name, model or self.models.get(channel))
        if model:
            self.models[channel] = model
            model.attach(self, channel)

    def describe(self, channel: int) -> str:
        return f"channel {channel}" + (f" ({self.names[channel]})" if channel in self.names else "")

    def reset(self) -> None:
        """What has not happened yet never will."""
        self.advance(self.counter)
        for _, _, due in self._agenda:
            if isinstance(due, Event):
                due.dropped = True
        self._agenda.clear()
        self._inputs.clear()
        self._overflowed.clear()
        self._reset_outputs()
        for model in self.models.values():
            model.reset()

    def note(self, kind: str, message: str) -> None:
        problem = Problem(kind, message, *self.locate())
        self.problems.append(problem)
        logger.log(logging.WARNING if kind == "difference" else logging.ERROR, "%s", problem)

    def submit(self, outputs: Iterable[tuple[int, int, int, int]]) -> None:
        """Each is how long the processor took to get to it, and then its time, its target and its data."""
        coarse, ports, recent = self.coarse_period_mu, self.ports, self.log.recent
        agenda, order, push = self._agenda, self._order, heapq.heappush
        for elapsed, timestamp, target, data in outputs:
            self.counter = counter = self.counter + elapsed
            channel, cycle = target >> 8, timestamp // coarse
            if (cycle - PIPELINE_CYCLES) * coarse <= counter:
                raise exception_class("RTIOUnderflow")(
                    f"RTIO underflow at {self.describe(channel)}, {timestamp} mu, slack {timestamp - counter} mu"
                )
            if self.tracks_slack and (self.least_slack is None or timestamp - counter < self.least_slack[0]):
                self.least_slack = timestamp - counter, *self.locate()
            port = ports.get(channel) or ports.setdefault(channel, Port("", None))
            event = Event(timestamp, channel, target & 0xFF, data, port.name)
            recent.append(event)
            if not self._enter_lane(cycle):
                self._drop(event, "sequence error")
            elif cycle <= port.latest_cycle and self._collides(port, event, cycle):
                self._drop(event, "collision")
            elif port.can_be_busy and not self._occupy(port, event):
                self._drop(event, "busy error")
            else:
                if cycle >= port.latest_cycle:
                    port.latest, port.latest_cycle = event, cycle
                self._waiting_outputs += 1
                push(agenda, (timestamp, next(order), event))
            if len(recent) >= EventLog.PAGE:
                self.advance(self.counter)
                self.log.file(self.counter)
        self.advance(self.counter)

    def _drop(self, event: Event, kind: str) -> None:
        event.dropped = True
        self.note(kind, f"RTIO {kind} on {self.describe(event.channel)} at {event.timestamp_mu} mu")

    def _enter_lane(self, cycle: int) -> bool:
        """Coarse times rise within a lane, so an event that is no later than the last one takes the next lane."""
        if cycle > self.last_cycle and not self._leaves_lane:
            lane = self._lanes[self._lane]
        else:
            lane = self._lanes[(self._lane + 1) % LANES]
            if lane and cycle <= lane[-1]:
                return False
            self._lane, self._leaves_lane = (self._lane + 1) % LANES, False
        lane.append(cycle)
        self.last_cycle = cycle
        # A lane holds one more event at its exit. The write that fills it stalls the processor until that one leaves.
        if len(lane) > LANE_DEPTH and (leaves_at := lane.popleft() * self.coarse_period_mu) > self.counter:
            self.counter, self._leaves_lane = leaves_at, self.spreads
        elif self._spreads_early and len(lane) == LANE_DEPTH:
            self._leaves_lane = lane[0] * self.coarse_period_mu > self.counter
        return True

    def _collides(self, port: Port, event: Event, cycle: int) -> bool:
        """If the event replaces an earlier one instead, that one is dropped."""
        earlier = port.latest if cycle == port.latest_cycle else self._waiting_in(event.channel, cycle)
        if earlier is None:
            return False
        if port.model.replaces and (earlier.timestamp_mu, earlier.address) == (event.timestamp_mu, event.address):
            earlier.dropped = True
        return not earlier.dropped

    def _waiting_in(self, channel: int, cycle: int) -> Event | None:
        start, end = cycle * self.coarse_period_mu, (cycle + 1) * self.coarse_period_mu
        waiting = (due for time, _, due in self._agenda if start <= time < end and isinstance(due, Event))
        return next((event for event in waiting if event.channel == channel and not event.dropped), None)

    def _occupy(self, port: Port, event: Event) -> bool:
        if port.busy_from <= event.timestamp_mu < port.busy_until:
            return False
        port.busy_from, port.busy_until = event.timestamp_mu, port.model.busy_until(event)
        return True

    def schedule(self, time: int, action: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (time, next(self._order), action))

    def advance(self, time: int) -> None:
        """Lets everything up to this time happen."""
        agenda, ports, pop = self._agenda, self.ports, heapq.heappop
        while agenda and agenda[0][0] <= time:
            due_at, _, due = pop(agenda)
            if due_at > self.counter:
                self.counter = due_at
            if not isinstance(due, Event):
                due()
                continue
            self._waiting_outputs -= 1
            if not due.dropped:
                ports[due.channel].model.output(due)

    def finish(self) -> None:
        """Lets every output happen."""
        while self._waiting_outputs:
            self.advance(self._agenda[0][0])

    def receive(self, channel: int, time: int, data: int) -> None:
        if len(self._inputs[channel]) == INPUT_DEPTH:
            self._overflowed.add(channel)
        else:
            self._inputs[channel].append((time, data))

    def read(self, channel: int, timeout: int | None) -> tuple[int, int] | None:
        """The next input's time and data, unless the time-out comes first."""
        model, queue = self.models.get(channel), self._inputs[channel]
        if model is None or not model.answers:
            raise NoAnswer(f"the kernel reads {self.describe(channel)}, which has no model that answers")
        self.advance(self.counter)
        if channel in self._overflowed:
            self._overflowed.remove(channel)
            raise exception_class("RTIOOverflow")(f"RTIO input overflow on {self.describe(channel)}")
        while (
            not queue
            and self._agenda
            and (self._can_answer(model) if timeout is None else self._agenda[0][0] <= timeout)
        ):
            self.advance(self._agenda[0][0])
        if not queue:
            model.awaited(self.counter)
        if queue:
            return queue.popleft()
        if timeout is None:
            raise NoAnswer(
                f"the kernel waits for input on {self.describe(channel)}, and nothing will ever give it any: "
                "feed it, or if it counts on an earlier init(), give the core a startup_kernel or a state"
            )
        self.counter = max(self.counter, timeout)
        return None

    def _can_answer(self, model: Model) -> bool:
        return self._waiting_outputs > 0 or model.is_waiting_for_input()
