"""Typed events, with subscribers found by class."""

from __future__ import annotations
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Callable, DefaultDict, List, Type, TypeVar

_ids = count(1)


@dataclass
class Event:
    id: int = field(default_factory=lambda: next(_ids), init=False)


@dataclass
class DoorOpened(Event):
    door: str


@dataclass
class Overheated(Event):
    zone: int
    celsius: float


E = TypeVar("E", bound=Event)


class Bus:
    def __init__(self) -> None:
        self._handlers: DefaultDict[Type[Event], List[Callable[[Any], None]]] = defaultdict(list)
        self.errors: list[tuple[Event, Exception]] = []

    def on(self, kind: Type[E]) -> Callable[[Callable[[E], None]], Callable[[E], None]]:
        def subscribe(handler: Callable[[E], None]) -> Callable[[E], None]:
            self._handlers[kind].append(handler)
            return handler

        return subscribe

    def publish(self, event: Event) -> int:
        called = 0
        for kind in type(event).__mro__:
            for handler in self._handlers.get(kind, []):
                try:
                    handler(event)
                    called += 1
                except Exception as exc:
                    self.errors.append((event, exc))
        return called


bus = Bus()


@bus.on(Event)
def audit(event: Event) -> None:
    print("audit", event)


@bus.on(Overheated)
def trip(event: Overheated) -> None:
    if event.celsius > 90:
        raise RuntimeError(f"zone {event.zone} is lost")
    bus.publish(DoorOpened(f"vent{event.zone}"))


class Counter:
    def __init__(self) -> None:
        self.doors: set[str] = set()

    def record(self, event: DoorOpened) -> None:
        self.doors.add(event.door)


counter = Counter()
bus.on(DoorOpened)(counter.record)
for event in (DoorOpened("front"), Overheated(2, 71.5), Overheated(3, 99)):
    print(bus.publish(event))
print(sorted(counter.doors), bus.errors)
