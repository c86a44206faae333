"""The object that a device database names as its core."""

import atexit
import importlib
import sys
import types
import weakref
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy

from xc._decorators import kernel, portable
from xc.artiq._crate import Crate
from xc.artiq._device import ArtiqDevice, Function
from xc.artiq._events import Event
from xc.artiq._installed import artiq_version
from xc.artiq._rtio import Model, Problem, Rtio
from xc.artiq._rules import ArtiqRules
from xc.artiq._spi import Peripheral
from xc.artiq._state import load_state, run_startup_kernel, save_state
from xc.artiq._syscalls import Syscalls
from xc.artiq._traces import open_trace

if TYPE_CHECKING:
    # Kernels have these without importing them.
    def now_mu() -> int: ...
    def at_mu(time: int) -> None: ...


_RESET_SLACK_MU = 125_000
_TARGETS: dict[str, Path | str] = {"rv32g": Path(__file__).with_name("rv32g.toml"), "rv32ima": "riscv32"}
# One instruction for each cycle: of 125 MHz on a Kasli, and of 1 GHz on a Kasli-SoC.
_INSTRUCTION_TIMES = {"rv32g": 8e-9, "rv32ima": 8e-9, "cortexa9": 1e-9}
# Options of ARTIQ's own core, which mean nothing without a crate.
_IGNORED_OPTIONS = {"analyzer_proxy", "analyze_at_run_end", "satellite_cpu_targets", "report_invariants"}

_cores: "weakref.WeakSet[Core]" = weakref.WeakSet()


def _syscall(function: Function) -> Function:
    vars(function)["artiq_embedded"] = types.SimpleNamespace(syscall=function.__name__)
    return function


@_syscall
def rtio_init() -> Any: ...
@_syscall
def rtio_get_counter() -> Any: ...
@_syscall
def rtio_wait_until(time: int) -> Any: ...
@_syscall
def rtio_get_destination_status(destination: int) -> Any: ...


class Core(ArtiqDevice):
    __module__ = "xc.artiq"
    kernel_invariants = {"core", "ref_period", "coarse_ref_period", "ref_multiplier"}

    def __init__(
        self,
        dmgr: Any,
        host: str | None = None,
        ref_period: float = 1e-9,
        ref_multiplier: int = 8,
        target: str = "rv32g",
        *,
        trace: str | Sequence[str] = (),
        instruction_time: float | None = None,
        sed_spread_enable: bool | None = None,
        startup_kernel: str | None = None,
        state: str | None = None,
        report_slack: bool = False,
        report_differences: bool = False,
        inputs: Mapping[str, Any] | None = None,
        wires: Mapping[str, str] | None = None,
        models: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        for name in options.keys() - _IGNORED_OPTIONS:
            raise TypeError(f"xc's core has no argument '{name}'")
        super().__init__(_TARGETS.get(target, _TARGETS["rv32g"]))
        self.dmgr, self.core, self.comm = dmgr, self, types.SimpleNamespace(close=self._disconnect)
        self.ref_period, self.ref_multiplier, self.coarse_ref_period = (
            ref_period,
            ref_multiplier,
            ref_period * ref_multiplier,
        )
        # ARTIQ 7 has no such setting, and always spreads.
        self.rtio = Rtio(ref_multiplier, artiq_version() < 8 if sed_spread_enable is None else bool(sed_spread_enable))
        if instruction_time is None:
            instruction_time = _INSTRUCTION_TIMES.get(target, _INSTRUCTION_TIMES["rv32g"])
        self.rtio.tracks_slack = report_slack
        self._syscalls = Syscalls(self.rtio, round(instruction_time / ref_period, 9))
        self._rules = ArtiqRules(self._syscalls.serve, ref_period, report_differences)
        self._flags.append("--count-instructions")
        self._crate = Crate(dmgr.get_device_db(), self.rtio, ref_period, ref_multiplier)
        self._syscalls.buses.update({("i2c", number): bus for number, bus in self._crate.i2c_buses.items()})
        paths = [trace] if isinstance(trace, str | Path) else trace
        self._traces = [open_trace(Path(path).absolute(), self.rtio, ref_period) for path in paths]
        self._startup_kernel = Path(startup_kernel).absolute() if startup_kernel else None
        self._state = Path(state).absolute() if state else None
        if self._state and not self._state.parent.is_dir():
            raise ValueError(f"cannot keep the crate's state in {self._state}: its folder does not exist")
        self._is_connected, self._is_reported = False, True
        self._crate.equip(inputs or {}, wires or {}, models or {})
        _cores.add(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """There is one crate, however many copies of a driver there are."""
        return self

    @property
    def events(self) -> list[Event]:
        """Every output event so far, in the order of submission."""
        return self.rtio.events

    @property
    def target_cls(self) -> Any:
        """ARTIQ's own description of the processor, which some libraries ask for."""
        name = "rv32ima" if self.target == _TARGETS["rv32ima"] else "rv32g"
        return importlib.import_module("artiq.coredevice.core").get_target_cls(name)

    @property
    def problems(self) -> list[Problem]:
        return self.rtio.problems

    def feed(self, device: str, source: Any) -> None:
        """Gives a TTL or an edge counter its `Edges` or `Poisson` pulses, a Sampler its volts, or a Grabber its counts."""
        self._crate.feed(device, source)

    def wire(self, output: str, input: str) -> None:
        self._crate.wire(output, input)

    def add_model(self, device: str, model: Model | Peripheral, chip_select: int = 1) -> None:
        """Puts a model behind a device's channel, or a peripheral on an SPI master."""
        self._crate.add_model(device, model, chip_select)

    def add_bus(self, kind: str, number: int, model: Callable[..., Any]) -> None:
        """For an "i2c" or "spi" bus that is not real-time. The model is called as in `model("write", byte)`."""
        self._syscalls.buses[kind, number] = model

    def stop_after(self, seconds: float) -> None:
        """Once the clock has run for this long, kernels end with `TimeIsUp`."""
        self._syscalls.time_left = seconds / self.ref_period

    def run(self, kernel: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        self._connect()
        try:
            return super().run(kernel, arguments, keywords)
        except BaseException:
            self.write_traces()
            raise

    def _connect(self) -> None:
        """The state is read this late because a master builds an experiment while the last one still runs."""
        self._is_reported = False
        if self._is_connected:
            return
        is_kept = self._state is not None and self._state.exists()
        if self._state and is_kept:
            load_state(self._state, self.rtio, self._lasting_parts())
        self._is_connected = True
        if self._startup_kernel and not is_kept:
            try:
                run_startup_kernel(self._startup_kernel, self)
            except BaseException:
                self._is_connected = False
                raise
            self.rtio.finish()

    def _disconnect(self) -> None:
        super().close()
        self._keep_state()

    def _keep_state(self) -> None:
        if self._state and self._is_connected:
            self._is_connected = False
            save_state(self._state, self.rtio, self._lasting_parts())

    def _lasting_parts(self) -> dict[str, Any]:
        return {"core": self._syscalls, **dict(self._crate.lasting_parts())}

    def write_traces(self) -> None:
        """This also happens when a kernel raises, and at the end of the run."""
        if self._traces:
            self.rtio.log.file(self.rtio.counter)
        for trace in self._traces:
            trace.finish()

    def notify_run_end(self) -> None:
        if self._is_reported:
            return
        self._is_reported = True
        self.write_traces()
        self._keep_state()
        if self.rtio.least_slack:
            print("least slack: {} mu, at {}:{}".format(*self.rtio.least_slack), file=sys.stderr)

    def close(self) -> None:
        super().close()
        self.notify_run_end()

    def trigger_analyzer_proxy(self) -> None:
        self.write_traces()

    @portable
    def seconds_to_mu(self, seconds: float) -> Any:
        return numpy.int64(seconds // self.ref_period)

    @portable
    def mu_to_seconds(self, mu: Any) -> Any:
        return mu * self.ref_period

    @kernel
    def get_rtio_counter_mu(self) -> Any:
        return rtio_get_counter()

    @kernel
    def wait_until_mu(self, cursor_mu: Any) -> None:
        rtio_wait_until(cursor_mu)

    @kernel
    def get_rtio_destination_status(self, destination: int) -> Any:
        return rtio_get_destination_status(destination)

    @kernel
    def reset(self) -> None:
        rtio_init()
        at_mu(rtio_get_counter() + _RESET_SLACK_MU)

    @kernel
    def break_realtime(self) -> None:
        earliest = rtio_get_counter() + _RESET_SLACK_MU
        if now_mu() < earliest:
            at_mu(earliest)


@atexit.register
def _end_runs() -> None:
    for core in list(_cores):
        core.notify_run_end()
