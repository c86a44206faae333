"""The object that a device database names as its core."""

import atexit
import functools
import importlib
import pkgutil
import sys
import types
import weakref
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy

from xc._decorators import kernel, portable
from xc._device import Device
from xc.artiq._crate import Crate
from xc.artiq._rtio import Event, Model, Problem, Rtio
from xc.artiq._rules import ArtiqRules
from xc.artiq._spi import Peripheral
from xc.artiq._syscalls import Syscalls
from xc.artiq._traces import FORMATS, write_trace

if TYPE_CHECKING:
    # Kernels have these without importing them.
    def now_mu() -> int: ...
    def at_mu(time: int) -> None: ...


Function = TypeVar("Function", bound=Callable[..., Any])

_RESET_SLACK_MU = 125_000
_TARGETS: dict[str, Path | str] = {"rv32g": Path(__file__).with_name("rv32g.toml"), "rv32ima": "riscv32"}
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


class Core(Device):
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
        instruction_time: float = 8e-9,
        report_slack: bool = False,
        report_differences: bool = False,
        inputs: Mapping[str, Any] | None = None,
        wires: Mapping[str, str] | None = None,
        models: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        for name in options.keys() - _IGNORED_OPTIONS:
            raise TypeError(f"xc's core has no argument '{name}'")
        self._traces = [Path(path).absolute() for path in ([trace] if isinstance(trace, str | Path) else trace)]
        for path in self._traces:
            if path.suffix.lower() not in FORMATS or not path.parent.is_dir():
                raise ValueError(
                    f"cannot write the trace {path}: it must end in {', '.join(FORMATS)}, in a folder that exists"
                )
        super().__init__(_TARGETS.get(target, _TARGETS["rv32g"]))
        self.dmgr, self.core, self.comm = dmgr, self, types.SimpleNamespace(close=super().close)
        self.ref_period, self.ref_multiplier, self.coarse_ref_period = (
            ref_period,
            ref_multiplier,
            ref_period * ref_multiplier,
        )
        self.rtio = Rtio(ref_multiplier)
        self.rtio.tracks_slack = report_slack
        self._syscalls = Syscalls(self.rtio, round(instruction_time / ref_period, 9))
        self._rules = ArtiqRules(self._syscalls, ref_period, report_differences)
        self._flags.append("--count-instructions")
        self._crate = Crate(dmgr.get_device_db(), self.rtio, ref_period, ref_multiplier)
        self._is_reported = True
        for name, source in (inputs or {}).items():
            self.feed(name, source)
        for output, input in (wires or {}).items():
            self.wire(output, input)
        for name, model in (models or {}).items():
            self.add_model(name, pkgutil.resolve_name(model)() if isinstance(model, str) else model)
        _cores.add(self)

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
        """Gives a TTL or an edge counter its `Edges` or `Poisson` pulses, or a Sampler its volts."""
        self._crate.feed(device, source)

    def wire(self, output: str, input: str) -> None:
        self._crate.pin(output).wired_to.append(self._crate.pin(input))

    def add_model(self, device: str, model: Model | Peripheral, chip_select: int = 1) -> None:
        """Puts a model behind a device's channel, or a peripheral on an SPI master."""
        channel = self._crate.arguments(device).get("channel")
        if isinstance(model, Model) and channel is not None:
            self.rtio.add(self._crate.resolve(device), channel, model)
        elif not (isinstance(model, Peripheral) and self._crate.connect(device, chip_select, model)):
            raise ValueError(f"'{device}' cannot take this: a Model needs a channel, and a Peripheral an SPIMaster")

    def add_bus(self, kind: str, number: int, model: Callable[..., Any]) -> None:
        """For an "i2c" or "spi" bus that is not real-time. The model is called as in `model("write", byte)`."""
        self._syscalls.buses[kind, number] = model

    def run(self, kernel: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        self._is_reported = False
        try:
            return super().run(kernel, arguments, keywords)
        except BaseException:
            self.write_traces()
            raise

    def precompile(self, function: Function, *arguments: Any, **keywords: Any) -> Function:
        """What it gives runs with the attributes as they are now, and writes none back."""
        if isinstance(function, types.MethodType):
            arguments = (function.__self__, *arguments)
            function = cast(Function, function.__func__)
        if self._rules.mark_of(function) is None:
            raise ValueError("Argument is not a kernel")
        program, call = self._prepare(function, arguments, keywords)
        call.freeze()

        @functools.wraps(function)
        def run_precompiled() -> Any:
            self._is_reported = False
            with self._lock:
                return self._execute(program, call.again())

        return cast(Function, run_precompiled)

    def write_traces(self) -> None:
        """This also happens when a kernel raises, and at the end of the run."""
        for path in self._traces:
            write_trace(path, self.rtio, self._syscalls.logs, self.ref_period)

    def notify_run_end(self) -> None:
        if self._is_reported:
            return
        self._is_reported = True
        self.write_traces()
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
