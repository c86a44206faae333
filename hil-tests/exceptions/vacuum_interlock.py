# test: failed allocations
"""Sequences the pumps of a vacuum chamber from a stream of operator and gauge events."""

from dataclasses import dataclass
from enum import Enum, auto


class State(Enum):
    VENTED = auto()
    ROUGHING = auto()
    SPIN_UP = auto()
    READY = auto()
    TRIPPED = auto()

    @property
    def pumping(self) -> bool:
        return self not in {State.VENTED, State.TRIPPED}


class Key(Enum):
    START = "start"
    STOP = "stop"
    RESET = "reset"


class Event:
    pass


@dataclass
class Press(Event):
    key: Key


@dataclass
class Gauge(Event):
    mbar: float
    name: str = "main"


@dataclass
class Turbo(Event):
    hertz: int
    amps: float


def react(state: State, event: Event) -> tuple[State, str | None]:
    match state, event:
        case State.VENTED, Press(Key.START):
            return State.ROUGHING, "scroll pump on"
        case State.TRIPPED, Press(key=Key.RESET):
            return State.VENTED, None
        case _, Press(Key.STOP) if state.pumping:
            return State.VENTED, "all off"
        case State.ROUGHING, Gauge(p, "main") if p < 0.1:
            return State.SPIN_UP, f"turbo on at {p} mbar"
        case ((State.SPIN_UP | State.READY), Gauge(mbar=p, name=where)) if not p <= 1:
            return State.TRIPPED, f"{where} gauge reads {p:.1e}"
        case _, Turbo(amps=amps) if amps > 4.5:
            return State.TRIPPED, "overcurrent"
        case State.SPIN_UP, Turbo(1500, _):
            return State.READY, "gate valve open"
        case _:
            return state, None


def decode(line: str) -> Event:
    match line.split():
        case [key]:
            return Press(Key(key))
        case ["p", value]:
            return Gauge(float(value))
        case ["p", value, *place]:
            return Gauge(float(value), "-".join(place))
        case ["turbo", hertz, amps]:
            return Turbo(int(hertz), float(amps))
    raise ValueError(f"cannot decode {line!r}")


SCRIPT = (
    "stop; start; p 12; p 0.05 fore line; p 8e-2; turbo 900 3.9; turbo 1500 1.2; p 2.5e-7; vent;"
    "p nan load lock; start; reset; turbo fast; start; turbo 10 5; reset; start; stop"
)

state = State.VENTED
visits = {s: 0 for s in State}
for line in SCRIPT.split(";"):
    try:
        event = decode(line)
    except ValueError as e:
        print("??", e)
        continue
    state, action = react(state, event)
    visits[state] += 1
    print(f"{event!s:<42}{state.name:<9}{action or '-'}")
print(visits)
print(state, state.value, State(3), len(State), State["READY"].pumping)
