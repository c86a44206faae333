"""Peripherals that are modelled in Python."""

from xc.emulation._description import Message
from xc.emulation._machine import Machine


class Registers:
    """32-bit registers that keep what is written to them. A subclass adds what the peripheral does."""

    def __init__(self) -> None:
        self.values: dict[int, int] = {}

    def read(self, offset: int) -> int:
        return self.values.get(offset, 0)

    def write(self, offset: int, value: int) -> None:
        self.values[offset] = value

    def reset(self, cause: str) -> None:
        """The cause is "power", "pin", "software" or "watchdog". A board begins with the first."""
        self.values.clear()


class RegisterMap:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._models: dict[int, Registers] = {}
        machine.handlers["register"] = self._access

    def add(self, address: int, size: int, model: Registers) -> None:
        self._models[address] = model
        self._machine.reset_listeners.append(model.reset)
        self._machine.wire("map", address=address, size=size)

    def _access(self, event: Message) -> int | None:
        model = self._models[event["address"]]
        if event["value"] is None:
            return model.read(event["offset"]) & 0xFFFF_FFFF
        model.write(event["offset"], event["value"])
        return None
