"""One chip on an emulator: its time, its memory, and the events that the parts of a board subscribe to."""

import heapq
import itertools
from collections import deque
from collections.abc import Callable
from typing import Protocol

from xc.emulation._agent import Agent
from xc.emulation._description import Description, Message
from xc.emulation._errors import EmulatorError

SECOND = 1_000_000_000


class Model(Protocol):
    """What is particular to a family of chips."""

    emulator: str

    def buses(self, kind: str) -> list[int]:
        """The numbers of its modelled peripherals of the kind "uart", "i2c" or "spi"."""

    def pin_number(self, name: str) -> int | None:
        """For the chip's own names of its pins."""

    def pin_name(self, number: int) -> str: ...

    def has_pin(self, number: int) -> bool: ...

    def set_voltage(self, machine: "Machine", pin: int, volts: float) -> None: ...

    def create(self, machine: "Machine") -> None:
        """Gives the machine an agent, whose chip has blank flash and rubbish in its RAM."""

    def start(self, machine: "Machine") -> None:
        """The last step before it first runs."""

    def release(self, agent: Agent) -> None: ...


class Machine:
    def __init__(self, description: Description, model: Model) -> None:
        self.description, self.model = description, model
        self.agent: Agent | None = None
        self.now = 0
        # Each gives its event's answer.
        self.handlers: dict[str, Callable[[Message], int | None]] = {}
        # Each takes the time, the pin's or the bus's number, and the level or the byte.
        self.loggers: dict[str, Callable[[int, int, int | None], None]] = {}
        # Each is called with the reset's cause.
        self.reset_listeners: list[Callable[[str], None]] = []
        # Commands that were given before there was an agent.
        self.wiring: list[tuple[str, Message]] = []
        self.is_plugged_in = False
        self._alarms: list[tuple[int, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._log: deque[tuple[int, str, int, int | None]] = deque()
        self._is_logging = False
        self._answer: int | None = None

    def create(self) -> None:
        self.model.create(self)
        for command, details in self.wiring:
            self.ask(command, **details)

    def wire(self, command: str, **details: object) -> None:
        if self.agent is None:
            self.wiring.append((command, details))
        else:
            self.ask(command, **details)

    def ask(self, command: str, **details: object) -> Message:
        if self.agent is None:
            raise EmulatorError("the board is not running")
        reply = self.agent.ask(command, **details)
        self.now = reply["time"]
        self._log.extend(reply["log"])
        # A listener may drive a pin. Its changes then wait for their turn.
        if not self._is_logging:
            self._is_logging = True
            try:
                while self._log:
                    time, kind, number, value = self._log.popleft()
                    self.loggers[kind](time, number, value)
            finally:
                self._is_logging = False
        return reply

    def at(self, time: int, action: Callable[[], object]) -> None:
        heapq.heappush(self._alarms, (time, next(self._order), action))

    def step(self, until: int) -> Message:
        """Runs to the next event, and handles it."""
        answer, self._answer = self._answer, None
        event = self.ask("resume", until=min(until, self._alarms[0][0]) if self._alarms else until, answer=answer)
        if event["event"] == "reset":
            for listener in self.reset_listeners:
                listener(event["cause"])
        elif handler := self.handlers.get(event["event"]):
            self._answer = handler(event)
        while self._alarms and self._alarms[0][0] <= self.now:
            heapq.heappop(self._alarms)[2]()
        return event

    def read(self, address: int, count: int) -> bytes | None:
        """Gives None where there is no RAM or flash."""
        data = self.ask("read", address=address, count=count).get("data")
        return None if data is None else bytes.fromhex(data)

    def memory(self, address: int, count: int) -> bytes:
        data = self.read(address, count)
        if data is None:
            raise ValueError(f"there is no RAM or flash for {count} bytes at {address:#010x}")
        return data

    def write(self, address: int, data: bytes) -> None:
        self.ask("write", address=address, data=data.hex())

    def close(self) -> None:
        agent, self.agent = self.agent, None
        if agent is not None:
            self.model.release(agent)
