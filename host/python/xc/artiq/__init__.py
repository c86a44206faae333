"""A core device for ARTIQ experiments, on an emulator. See docs/artiq.md."""

from xc.artiq._core import Core
from xc.artiq._exceptions import exception_class
from xc.artiq._pins import Edges, Poisson
from xc.artiq._rtio import Event, Model, NoAnswer, Problem, Rtio
from xc.artiq._spi import Peripheral, SpiMaster

__all__ = ["Core", "Edges", "Event", "Model", "NoAnswer", "Peripheral", "Poisson", "Problem", "Rtio", "SpiMaster"]


def __getattr__(name: str) -> type[Exception]:
    if name not in ("RTIOUnderflow", "RTIOOverflow", "DMAError", "CacheError"):
        raise AttributeError(f"module 'xc.artiq' has no attribute '{name}'")
    return exception_class(name)
