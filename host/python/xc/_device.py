"""Where kernels run."""

import atexit
import inspect
import os
import threading
import weakref
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Self

from xc._errors import DeviceError, Mismatch
from xc._lookups import asking, looked_up
from xc._program import Call, Program
from xc._roles import Rules
from xc._transport.attached import AttachedLink
from xc._transport.compiler import Compiler
from xc._transport.link import Link

_MOST_PROGRAMS = 32
# Emulators are kept for the last few kernels, so that a script can go back and forth between them at no cost.
_MOST_EMULATORS = 4

_entered: list["Device"] = []
_default: list["Device"] = []
_all: "weakref.WeakSet[Device]" = weakref.WeakSet()


class Device:
    """An emulated processor, or with `probe` a board. It starts when a kernel first needs it."""

    __module__ = "xc"

    def __init__(
        self,
        target: str | os.PathLike[str] | None = None,
        probe: str | None = None,
        *,
        optimisation: str = "2",
        heap: str | None = None,
        exact_ints: bool = False,
    ) -> None:
        self.target = os.fspath(target or os.environ.get("XC_TARGET") or "riscv32")
        self.probe = probe or (None if target else os.environ.get("XC_PROBE")) or None
        self._flags = ["--target", self.target, f"-O{optimisation}", *(["--heap", heap] if heap else [])]
        self._flags += ["--probe", self.probe] if self.probe else ["--piped"]
        self._compiler = Compiler(self.target, self._flags + ["--exact-ints"] * exact_ints)
        self._rules = Rules()
        self._rules.exact_ints = exact_ints
        # Most recently used last.
        self._programs: list[tuple[Hashable, Program]] = []
        self._idle: list[Link] = []
        self._busy: list[Link] = []
        self._unfolded: set[Hashable] = set()
        self._lock = threading.RLock()
        _all.add(self)
        weakref.finalize(self, _close_all, self._idle)

    @property
    def compilations(self) -> int:
        """How many kernels were compiled, and not found in a cache."""
        return self._compiler.compilations

    def __enter__(self) -> Self:
        _entered.append(self)
        return self

    def __exit__(self, *exception: object) -> None:
        _entered.reverse()
        _entered.remove(self)
        _entered.reverse()
        self.close()

    def __repr__(self) -> str:
        return f"Device({self.target!r}" + (f", probe={self.probe!r})" if self.probe else ")")

    def close(self) -> None:
        """Stops the emulator or lets go of the probe. The next kernel starts it again."""
        _close_all(self._idle)

    def run(self, kernel: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Any:
        with self._lock:
            return self._execute(*self._prepare(kernel, arguments, keywords))

    def _prepare(
        self, kernel: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]
    ) -> tuple[Program, Call]:
        with asking(freely=not self._rules.keeps_in_step):
            return self._find_or_compile(kernel, arguments, keywords)

    def _find_or_compile(
        self, kernel: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]
    ) -> tuple[Program, Call]:
        signature = kernel, len(arguments), tuple(keywords)
        for entry in reversed([entry for entry in self._programs if entry[0] == signature]):
            self._programs.remove(entry)
            if entry[1].is_current():
                self._programs.append(entry)
                try:
                    return entry[1], Call(entry[1], arguments, keywords, is_fresh=False)
                except Mismatch:
                    continue
        program = Program(kernel, arguments, keywords, self._rules, self._unfolded, self._compiler)
        self._programs = [*self._programs[1 - _MOST_PROGRAMS :], (signature, program)]
        return program, Call(program, arguments, keywords, is_fresh=True)

    def _execute(self, program: Program, call: Call) -> Any:
        link = self._link_for(program)
        self._busy.append(link)
        try:
            with asking(freely=not self._rules.keeps_in_step):
                result = call.run(link)
        except BaseException as error:
            link.close()
            if isinstance(error, Mismatch) and program.rules.keeps_in_step:
                program.advice.add_to(error)
            raise
        finally:
            self._busy.pop()
        self._release(link)
        if call.raised is not None:
            raise call.raised
        return result

    def _release(self, link: Link) -> None:
        self._idle.append(link)

    def _link_for(self, program: Program) -> Link:
        for link in [link for link in self._idle if link.image.key == program.image.key]:
            self._idle.remove(link)
            if link.is_alive():
                return link
            link.close()
        if self.probe and self._busy:
            raise DeviceError("an RPC cannot call a kernel on a board, which is still running the one that called it")
        while len(self._idle) >= (1 if self.probe else _MOST_EMULATORS):
            self._idle.pop(0).close()
        return AttachedLink(program.image, self._flags)


def device_for(arguments: Sequence[Any]) -> Any:
    core = _core_of(arguments[0]) if arguments else None
    if isinstance(core, Device):
        return core
    if not _entered and not _default:
        _default.append(Device())
    return (_entered or _default)[-1]


def _core_of(subject: Any) -> Any:
    fallback = getattr(type(subject), "__getattr__", None)
    if fallback is None or inspect.getattr_static(subject, "core", None) is not None:
        return getattr(subject, "core", None)
    # Asking a `__getattr__` that reads an instrument would be seen by the script.
    return looked_up(subject, "core")


def _close_all(links: list[Link]) -> None:
    while links:
        links.pop().close()


@atexit.register
def _close_devices() -> None:
    for device in list(_all):
        _close_all(device._busy)
        device.close()
