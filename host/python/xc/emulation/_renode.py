"""The chips that run on Renode."""

import atexit
import hashlib
import re
from pathlib import Path

from xc._transport.compiler import cache_folder
from xc.emulation._agent import Agent
from xc.emulation._description import Description
from xc.emulation._errors import EmulatorError
from xc.emulation._families import family_of
from xc.emulation._families.surroundings import Surroundings
from xc.emulation._installation import RENODE_VERSION, Renode
from xc.emulation._machine import Machine
from xc.emulation._platform import Platform

_FILES = Path(__file__).parent / "renode"
# Starting Renode costs more than most runs, so a process serves one board after another.
_idle_agents: list[Agent] = []


class RenodeModel:
    emulator = "Renode"

    def __init__(self, description: Description, board: Surroundings) -> None:
        self._family = family_of(description, board)
        self._renode = Renode()
        self._platform = Platform.read(self._renode.platforms / self._family.stock_file)
        self._family.adapt(self._platform)
        self._ports = [(name, self._family.first_pin(name)) for name in self._platform.named(self._family.port_pattern)]

    def buses(self, kind: str) -> list[int]:
        return sorted(number for _, number in self._numbered(kind))

    def pin_number(self, name: str) -> int | None:
        return self._family.pin_number(name)

    def pin_name(self, number: int) -> str:
        return self._family.pin_name(number)

    def has_pin(self, number: int) -> bool:
        return any(first <= number < first + self._family.port_width for _, first in self._ports)

    def set_voltage(self, machine: Machine, pin: int, volts: float) -> None:
        self._family.set_voltage(machine, pin, volts)

    def create(self, machine: Machine) -> None:
        description = machine.description
        self._family.choose_peripherals(self._platform, machine)
        machine.agent = _take_agent(self._renode)
        (machine.agent.folder / "board.repl").write_text(self._platform.text())
        buses = {kind: self._numbered(kind) for kind in ("uart", "i2c", "spi")}
        adcs = [(name, number) for number, name in enumerate(self._platform.named("adc.*"))]
        machine.ask(
            "create", entry=description.flash.start, ports=self._ports, adc=adcs, **buses, **description.landmarks
        )
        machine.ask("fill", address=description.flash.start, count=len(description.flash), byte=0xFF)
        machine.reset_listeners.append(lambda cause: self._on_reset(machine, cause))
        self._family.add_models(self._platform, machine)

    def start(self, machine: Machine) -> None:
        machine.ask("start", holes=self._family.holes)
        for listener in machine.reset_listeners:
            listener("power")

    def release(self, agent: Agent) -> None:
        try:
            agent.ask("close")
            _idle_agents.append(agent)
        except EmulatorError:
            agent.end()

    def _on_reset(self, machine: Machine, cause: str) -> None:
        if cause == "power":
            machine.ask("fill", address=machine.description.ram.start, count=len(machine.description.ram), byte=0xA5)

    def _numbered(self, kind: str) -> list[tuple[str, int]]:
        pattern = {"uart": r"us?art\d+", "i2c": r"(i2c|twi)\d", "spi": r"spi\d"}[kind]
        return [(name, int(re.sub(r"i2c|\D", "", name))) for name in self._platform.named(pattern)]


def _take_agent(renode: Renode) -> Agent:
    while _idle_agents:
        agent = _idle_agents.pop()
        if agent.is_alive:
            return agent
        agent.end()

    def command(commands: int, replies: int) -> list[str]:
        # With `--console` it opens no port. Every path is relative, since its monitor cannot quote them all.
        script = f"logLevel 3; include @agent.cs; emulation ServeXc {commands} {replies}"
        return [str(renode.program), "--config", "config", "--disable-gui", "--console", "--plain", "-e", script]

    source = "".join(file.read_text() for file in sorted(_FILES.glob("*.cs")))
    variables = {"DOTNET_EnableDiagnostics": "0", "DOTNET_LTTNG": "0", "DOTNET_TieredPGO": "0", **renode.variables}
    files = {"agent.cs": source, "config": "[general]\ncompiler-cache-enabled = True\n"}
    agent = Agent("Renode", command, files, {**variables, **_cache_variable(renode)})
    try:
        agent.ask("close")
    except BaseException as error:
        agent.end()
        if isinstance(error, EmulatorError):
            raise EmulatorError(
                f"{error}\nxc is made for Renode {RENODE_VERSION}; check `{renode.program} --version`"
            ) from None
        raise
    return agent


def _cache_variable(renode: Renode) -> dict[str, str]:
    """Renode keeps the compiled agent with its settings. A cache that cannot be written only costs time."""
    installation = f"{renode.program} {renode.program.stat().st_mtime_ns}".encode(errors="replace")
    folder = cache_folder().with_name(f"renode-{hashlib.sha256(installation).hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return {}
    return {"XDG_CONFIG_HOME": str(folder.resolve())}


@atexit.register
def _end_agents() -> None:
    while _idle_agents:
        _idle_agents.pop().end()
