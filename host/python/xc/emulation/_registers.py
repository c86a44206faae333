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
        self._models: dict[range, Registers] = {}
        machine.handlers["register"] = self._access

    def add(self, address: int, size: int, model: Registers) -> None:
        if address % 4 or size <= 0:
            raise ValueError("registers need an address that is a multiple of 4, and a positive size")
        if any(it.start < address + size and address < it.stop for it in self._models):
            raise ValueError(f"there is a model of registers at {address:#010x} already")
        self._models[range(address, address + size)] = model
        self._machine.reset_listeners.append(model.reset)
        self._machine.wire("map", address=address, size=size)

    def read(self, address: int) -> int:
        for region, model in self._models.items():
            if address in region:
                return model.read(address - region.start) & 0xFFFF_FFFF
        return int(self._machine.ask("read_register", address=address)["value"])

    def write(self, address: int, value: int) -> None:
        for region, model in self._models.items():
            if address in region:
                return model.write(address - region.start, value)
        self._machine.ask("write_register", address=address, value=value)

    def _access(self, event: Message) -> int | None:
        address = event["address"] + event["offset"]
        if event["value"] is None:
            return self.read(address)
        self.write(address, event["value"])
        return None
