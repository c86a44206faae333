"""The RP2040, on rp2040js."""

from pathlib import Path

from xc.emulation._agent import Agent
from xc.emulation._installation import Rp2040js
from xc.emulation._machine import Machine
from xc.emulation._pins import SUPPLY_VOLTAGE

_ANALOGUE_PINS = range(26, 30)


class Rp2040Model:
    emulator = "rp2040js"

    def buses(self, kind: str) -> list[int]:
        return [0, 1]

    def pin_number(self, name: str) -> int | None:
        return next((number for number in range(30) if name in (f"GP{number}", f"GPIO{number}")), None)

    def pin_name(self, number: int) -> str:
        return f"GP{number}"

    def has_pin(self, number: int) -> bool:
        return number in range(30)

    def set_voltage(self, machine: Machine, pin: int, volts: float) -> None:
        if pin not in _ANALOGUE_PINS:
            raise ValueError(f"the ADC cannot measure GP{pin}, but only GP26 to GP29")
        machine.wire("adc", channel=_ANALOGUE_PINS.index(pin), fraction=volts / SUPPLY_VOLTAGE)

    def create(self, machine: Machine) -> None:
        found, script = Rp2040js(), Path(__file__).parent / "rp2040js" / "agent.mjs"
        machine.agent = Agent(self.emulator, lambda *pipes: list(map(str, (found.node, script, found.folder, *pipes))))
        machine.ask("create", **machine.description.landmarks)

    def start(self, machine: Machine) -> None:
        machine.step(0)

    def release(self, agent: Agent) -> None:
        agent.end()
