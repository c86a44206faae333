"""A model of RTIO: the clock, the lanes that output events wait in, and the queues of input events."""

import collections
import heapq
import itertools
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from xc._errors import Error
from xc.artiq._exceptions import exception_class

LANES = 8
LANE_DEPTH = 128
INPUT_DEPTH = 64

logger = logging.getLogger("xc.artiq")


class NoAnswer(Error):
    """A kernel reads something that nothing will ever give."""

    __module__ = "xc.artiq"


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


class Rtio:
    def __init__(self, coarse_period_mu: int) -> None:
        self.counter = 0
        self.events: list[Event] = []
        self.names: dict[int, str] = {}
        self.models: dict[int, Model] = {}
        self.problems: list[Problem] = []
        self.least_slack: tuple[int, str, int] | None = None
        self.tracks_slack = False
        # Gives the kernel's current file and line, at some cost.
        self.locate: Callable[[], tuple[str, int]] = lambda: ("", 0)
        self._coarse = coarse_period_mu
        self._order = itertools.count()
        self._agenda: list[tuple[int, int, Callable[[], None] | Event]] = []
        self._inputs: dict[int, collections.deque[tuple[int, int]]] = collections.defaultdict(collections.deque)
        self._overflowed: set[int] = set()
        self._reset_outputs()

    def _reset_outputs(self) -> None:
        self._lanes: list[collections.deque[int]] = [collections.deque() for _ in range(LANES)]
        self._lane, self._last_cycle, self._waiting_outputs = 0, -1, 0
        self._by_cycle: dict[tuple[int, int], Event] = {}
        self._busy: dict[int, tuple[int, int]] = {}

    def add(self, name: str, channel: int, model: Model | None) -> None:
        self.names[channel] = name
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

    def submit(self, timestamp: int, target: int, data: int) -> None:
        channel, slack = target >> 8, timestamp - self.counter
        if slack < 0:
            raise exception_class("RTIOUnderflow")(
                f"RTIO underflow at {self.describe(channel)}, {timestamp} mu, slack {slack} mu"
            )
        if self.tracks_slack and (self.least_slack is None or slack < self.least_slack[0]):
            self.least_slack = slack, *self.locate()
        event = Event(timestamp, channel, target & 0xFF, data, self.names.get(channel, ""))
        self.events.append(event)
        kind = self._enter_lane(event) or self._collide(event) or self._occupy(event)
        if kind:
            event.dropped = True
            self.note(kind, f"RTIO {kind} on {self.describe(channel)} at {timestamp} mu")
            return
        self._waiting_outputs += 1
        heapq.heappush(self._agenda, (timestamp, next(self._order), event))
        self.advance(self.counter)

    def _enter_lane(self, event: Event) -> str:
        """Coarse times rise within a lane. An event takes the next one if it is no later than the last, or has to."""
        cycle, lane = event.timestamp_mu // self._coarse, self._lanes[self._lane]
        is_full = len(lane) == LANE_DEPTH and lane[0] * self._coarse > self.counter
        number = (self._lane + 1) % LANES if cycle <= self._last_cycle or is_full else self._lane
        lane = self._lanes[number]
        if lane and cycle <= lane[-1]:
            return "sequence error"
        if len(lane) == LANE_DEPTH:
            self.counter = max(self.counter, lane.popleft() * self._coarse)
        lane.append(cycle)
        self._lane, self._last_cycle = number, cycle
        return ""

    def _collide(self, event: Event) -> str:
        key, model = (event.channel, event.timestamp_mu // self._coarse), self.models.get(event.channel)
        earlier = self._by_cycle.get(key)
        if earlier and not (
            model and model.replaces and (earlier.timestamp_mu, earlier.address) == (event.timestamp_mu, event.address)
        ):
            return "collision"
        if earlier:
            earlier.dropped = True
        self._by_cycle[key] = event
        return ""

    def _occupy(self, event: Event) -> str:
        start, end = self._busy.get(event.channel, (0, 0))
        if start <= event.timestamp_mu < end:
            return "busy error"
        if event.channel in self.models:
            self._busy[event.channel] = event.timestamp_mu, self.models[event.channel].busy_until(event)
        return ""

    def schedule(self, time: int, action: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (time, next(self._order), action))

    def advance(self, time: int) -> None:
        while self._agenda and self._agenda[0][0] <= time:
            self._step()

    def finish(self) -> None:
        """Lets every output happen."""
        while self._waiting_outputs:
            self._step()

    def _step(self) -> None:
        time, _, due = heapq.heappop(self._agenda)
        self.counter = max(self.counter, time)
        if not isinstance(due, Event):
            return due()
        self._waiting_outputs -= 1
        self._by_cycle.pop((due.channel, time // self._coarse), None)
        if not due.dropped and due.channel in self.models:
            self.models[due.channel].output(due)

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
            self._step()
        if queue:
            return queue.popleft()
        if timeout is None:
            raise NoAnswer(f"the kernel waits for input on {self.describe(channel)}, and nothing will ever give it any")
        self.counter = max(self.counter, timeout)
        return None

    def _can_answer(self, model: Model) -> bool:
        return self._waiting_outputs > 0 or model.is_waiting_for_input()
