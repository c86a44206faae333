"""What takes the place of a lab's equipment in a rehearsal."""

import builtins
import dis
import importlib.abc
import importlib.machinery
import socket
import sys
import types
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, TextIO

from xc.artiq._rules import KERNELS_OWN_NAMES

# The audit events by which Python reaches the network.
_SENDS = ("socket.connect", "socket.sendto", "socket.sendmsg")
_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo")


class Recorder:
    def __init__(self, file: TextIO, answers: Mapping[str, Any]) -> None:
        self._file, self._answers = file, answers

    def record(self, name: str, arguments: Sequence[Any], keywords: Mapping[str, Any], default: Any = None) -> Any:
        shown = [*map(_shown, arguments), *(f"{key}={_shown(value)}" for key, value in keywords.items())]
        print(f"{name}({', '.join(shown)})", file=self._file, flush=True)
        return self._answers.get(name, default)


def _shown(value: Any) -> str:
    """numpy's numbers and arrays look the same in every version of it."""
    return repr(value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else value)


class DeviceStandIn:
    """It has every method, as a controller's client does."""

    def __init__(self, name: str, recorder: Recorder) -> None:
        self.__name, self.__recorder = name, recorder

    def __getattr__(self, method: str) -> Callable[..., Any]:
        if method.startswith("_"):
            raise AttributeError(method)

        def call(*arguments: Any, **keywords: Any) -> Any:
            return self.__recorder.record(f"{self.__name}.{method}", arguments, keywords)

        # A kernel takes it as it would a controller's method, which has none.
        call.__annotations__.clear()
        return call


class ModuleStandIn(types.ModuleType):
    """Each attribute, item and result of it is another, so that a driver's objects can be made and used."""

    def __init__(self, name: str, recorder: Recorder) -> None:
        super().__init__(name)
        self.__recorder = recorder

    @property
    def __all__(self) -> list[str]:
        """What the real module has is unknown, so `import *` gives every name that the importer uses and lacks."""
        importer = sys._getframe(1)
        known = {*importer.f_globals, *vars(builtins), *KERNELS_OWN_NAMES}
        return sorted(name for name in set(_globals_read_by(importer.f_code)) - known if not name.startswith("_"))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        setattr(self, name, ModuleStandIn(f"{self.__name__}.{name}", self.__recorder))
        return getattr(self, name)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        result = ModuleStandIn(f"{self.__name__}()", self.__recorder)
        return self.__recorder.record(self.__name__, arguments, keywords, result)

    def __getitem__(self, key: object) -> Any:
        return ModuleStandIn(f"{self.__name__}[{key!r}]", self.__recorder)

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return ()

    def __repr__(self) -> str:
        return f"<stand-in {self.__name__}>"


def _globals_read_by(code: types.CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _globals_read_by(constant)


class ModuleStandIns(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, names: Collection[str], recorder: Recorder) -> None:
        self._prefixes, self._recorder = tuple(f"{name}." for name in names), recorder

    def find_spec(self, name: str, path: object, target: object = None) -> importlib.machinery.ModuleSpec | None:
        is_replaced = f"{name}.".startswith(self._prefixes)
        return importlib.machinery.ModuleSpec(name, self, is_package=True) if is_replaced else None

    def create_module(self, spec: importlib.machinery.ModuleSpec) -> types.ModuleType:
        return ModuleStandIn(spec.name, self._recorder)

    def exec_module(self, module: types.ModuleType) -> None:
        pass


def refuse_network(apart_from: tuple[str, int] | None = None) -> None:
    """For the rest of the process. Sockets within this machine's file system, such as a display's, still work."""

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _LOOKUPS:
            address = arguments[0]
        elif event in _SENDS and arguments[0].family != socket.AF_UNIX:
            address = arguments[1]
        else:
            return
        if apart_from and apart_from in (address, arguments[:2]):
            return
        raise ConnectionRefusedError(
            f"a rehearsal does not connect to {address!r}: name the device or the module that tried with --stand-in"
        )

    sys.addaudithook(check)
