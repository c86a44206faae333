"""What the model of a chip's peripheral may ask of its board."""

from collections.abc import Callable
from typing import Protocol

from xc.emulation._flash import Flash
from xc.emulation._registers import Registers


class Surroundings(Protocol):
    flash: Flash

    def map_registers(self, address: int, size: int, model: Registers) -> None: ...

    def read_register(self, address: int) -> int: ...

    def after(self, seconds: float, action: Callable[[], object]) -> None: ...

    def reset(self) -> None: ...
