"""Where each function runs, and which objects the device's library has its own version of."""

import enum
import functools
import sys
import types
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from xc._errors import DeviceError

if TYPE_CHECKING:
    from xc._transport.link import Link

MARK = "__xc_mark__"

LIBRARY_MODULES = (
    *("builtins", "abc", "array", "binascii", "bisect", "cmath", "collections", "collections.abc", "contextlib"),
    *("dataclasses", "enum", "functools", "gc", "heapq", "itertools", "math", "operator", "random", "string"),
    *("struct", "sys", "time", "typing", "numpy", "numpy.fft", "numpy.linalg", "numpy.random", "numpy.typing"),
)

# A module of the device's library, and a name in it.
Reference = tuple[str, str]


class Role(enum.Enum):
    KERNEL = enum.auto()
    PORTABLE = enum.auto()
    RPC = enum.auto()
    ASYNC_RPC = enum.auto()
    HOST_ONLY = enum.auto()


@dataclass(frozen=True)
class Mark:
    role: Role
    function: Callable[..., Any]
    # `functools.wraps` copies a mark to the wrapper, which it does not describe.
    holder: object = None
    lines: list[str] = field(default_factory=list)
    # Why it is `HOST_ONLY`, if not by the user's wish.
    complaint: str = ""


class Rules:
    """What a kernel's code means. ARTIQ's differ."""

    dialect = "python"
    # Whether the two sides see each other's changes at each RPC, and not only when the kernel ends.
    keeps_in_step = True
    # Whether a property is read on the host when the kernel starts.
    evaluates_properties = False
    # Whether those of the main script are folded too, as those of imported modules are.
    folds_all_globals = False
    int_bits = 64
    # Those that the device has its own version of. A function of any other is an RPC.
    library_modules: tuple[str, ...] = LIBRARY_MODULES
    # Whether every place that takes an int takes one of any size.
    exact_ints = False
    # The library's module that the glue calls around the kernel, and the arguments of its `begin`.
    extension = "_xc.host.plain"
    settings: tuple[object, ...] = ()

    def mark_of(self, function: object) -> Mark | None:
        mark = vars(function).get(MARK) if isinstance(function, types.FunctionType) else None
        return mark if isinstance(mark, Mark) and mark.holder is function else None

    def library_reference(self, subject: object) -> Reference | None:
        if not callable(subject):
            return None
        found = _library_objects(tuple(filter(sys.modules.__contains__, self.library_modules))).get(id(subject))
        return found[1] if found else None

    def reserved_name(self, name: str, is_defined: bool) -> Reference | None:
        """What a global name means, if not what the script or Python's builtins make of it."""
        return None

    def folds_invariants(self, cls: type) -> bool:
        return True

    def in_annotation(self, subject: object) -> object:
        return subject

    def result_annotation(self, annotation: object) -> object:
        return annotation

    def outgoing(self, value: Any) -> Any:
        """A number as the device takes it."""
        return value

    def incoming_integer(self, number: int) -> Any:
        return number

    def rebuilt_exception(self, error: BaseException) -> BaseException:
        return error

    def serve(self, link: "Link", raise_on_device: Callable[[bytes, BaseException], None]) -> None:
        """Answers a message of the extension's own."""
        raise DeviceError("the device sent a message of an unknown kind")


@functools.lru_cache(maxsize=1)
def _library_objects(modules: tuple[str, ...]) -> dict[int, tuple[object, Reference]]:
    """By identity. A name that an object calls itself wins over an alias."""
    found: dict[int, tuple[object, Reference]] = {}
    for module in modules:
        for name, subject in vars(sys.modules[module]).items():
            is_foreign = module in ("builtins", "sys") and getattr(subject, "__module__", module) not in (module, None)
            if name.startswith("_") or not callable(subject) or (is_foreign and name != "open"):
                continue
            earlier = found.get(id(subject))
            if earlier is None or (earlier[1][1] != name and getattr(subject, "__name__", None) == name):
                found[id(subject)] = subject, (module, name)
    return found


def library_exceptions(attributes: set[str]) -> list[type[BaseException]]:
    """Those that code with these attribute names could take from a module, as in `except struct.error`."""
    members = (vars(sys.modules[module]) for module in LIBRARY_MODULES if module in sys.modules)
    found = (names[name] for names in members for name in sorted(attributes & names.keys()))
    return [it for it in found if isinstance(it, type) and issubclass(it, BaseException)]
