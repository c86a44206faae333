"""A core device for ARTIQ experiments, on an emulator. See docs/artiq.md."""

from xc.artiq._core import Core
from xc.artiq._events import Event
from xc.artiq._installed import exception_class
from xc.artiq._pins import Edges, Poisson
from xc.artiq._rtio import Model, NoAnswer, Problem, Rtio
from xc.artiq._spi import Peripheral, SpiMaster
from xc.artiq._syscalls import TimeIsUp

__all__ = [
    "Core",
    "Edges",
    "Event",
    "Model",
    "NoAnswer",
    "Peripheral",
    "Poisson",
    "Problem",
    "Rtio",
    "SpiMaster",
    "TimeIsUp",
]


# They are ARTIQ's own where it is installed, and so are looked up late.
_EXCEPTIONS = ("RTIOUnderflow", "RTIOOverflow", "DMAError", "CacheError")


def __dir__() -> list[str]:
    return [*__all__, *_EXCEPTIONS]


def __getattr__(name: str) -> type[Exception]:
    if name not in _EXCEPTIONS:
        raise AttributeError(f"module 'xc.artiq' has no attribute '{name}'")
    return exception_class(name)
