"""The pins, as something outside the chip sees and drives them."""

import difflib
import itertools
from collections.abc import Callable
from typing import NamedTuple

from xc.emulation._machine import SECOND, Machine

SUPPLY_VOLTAGE = 3.3


class Edge(NamedTuple):
    time: float
    level: int


class Pin:
    def __init__(self, machine: Machine, number: int) -> None:
        self._machine, self.number = machine, number
        # None while nothing drives or pulls it.
        self.level: int | None = None
        # Each change between low and high. A pin starts low.
        self.edges: list[Edge] = []
        self._last_level = 0
        self._drive: int | None = None
        self._pull: int | None = None
        self._listeners: list[Callable[[int], object]] = []

    def drive(self, level: int | None) -> None:
        """Holds it low or high, unless the chip drives it. None lets it go."""
        if _checked(level) != self._drive:
            self._drive = _checked(level)
            self._rewire()

    def pull(self, level: int | None) -> None:
        """Fits a resistor, which is stronger than the chip's own."""
        self._pull = _checked(level)
        self._rewire()

    def set_voltage(self, volts: float) -> None:
        """What the ADC measures here."""
        if not 0 <= volts <= SUPPLY_VOLTAGE:
            raise ValueError(f"a pin takes from 0 to {SUPPLY_VOLTAGE} volts, not {volts}")
        self._machine.model.set_voltage(self._machine, self.number, volts)

    def on_change(self, listener: Callable[[int], object]) -> None:
        """Calls it with the new level at each edge, while the chip stands still."""
        self._listeners.append(listener)
        self._rewire()

    def connect(self, other: "Pin") -> None:
        """A jumper wire, by which this pin drives the other."""
        self.on_change(other.drive)
        other.drive(self._last_level)

    def pulses(self, level: int = 1) -> list[float]:
        """The seconds that it has spent at this level, each time that it has left it again."""
        spans = (end.time - start.time for start, end in itertools.pairwise(self.edges) if start.level == level)
        # Emulators count nanoseconds, and the difference of two floats would be off by a little.
        return [round(span * SECOND) / SECOND for span in spans]

    def _rewire(self) -> None:
        self._machine.wire("pin", number=self.number, drive=self._drive, pull=self._pull, stops=bool(self._listeners))

    def _change(self, time: int, level: int | None, keeps_history: bool) -> None:
        self.level = level
        if level is not None and level != self._last_level:
            self._last_level = level
            if keeps_history:
                self.edges.append(Edge(time / SECOND, level))
            for listener in self._listeners:
                listener(level)


class Pins:
    def __init__(self, machine: Machine, keeps_all_history: bool) -> None:
        """If not, only the pins that have been asked for keep their edges."""
        self._machine, self._keeps_all_history = machine, keeps_all_history
        self._pins: dict[int, Pin] = {}
        self._asked_for: set[int] = set()
        self.observers: list[Callable[[int, int, int | None], None]] = []
        machine.loggers["pin"] = self._on_change

    def find(self, pin: "int | str | Pin") -> Pin:
        number = pin.number if isinstance(pin, Pin) else self._number(pin) if isinstance(pin, str) else pin
        if not self._machine.model.has_pin(number):
            raise ValueError(f"{self._machine.description.name} has no pin {pin!r}")
        self._asked_for.add(number)
        return self._pin(number)

    def _number(self, name: str) -> int:
        description = self._machine.description
        number = description.pins.get(name, self._machine.model.pin_number(name))
        if number is None:
            hint = "".join(
                f"; did you mean {it!r}?" for it in difflib.get_close_matches(name.upper(), description.pins, 1)
            )
            raise ValueError(f"{description.name} has no pin {name!r}{hint}")
        return number

    def _pin(self, number: int) -> Pin:
        if number not in self._pins:
            self._pins[number] = Pin(self._machine, number)
        return self._pins[number]

    def _on_change(self, time: int, number: int, level: int | None) -> None:
        for observer in self.observers:
            observer(time, number, level)
        self._pin(number)._change(time, level, self._keeps_all_history or number in self._asked_for)


def _checked(level: int | None) -> int | None:
    if level not in (0, 1, None):
        raise ValueError(f"a level is 0, 1 or None, not {level!r}")
    return None if level is None else int(level)
