"""The chip's flash: the program in it, what it keeps between runs, and power cuts while it is written."""

import os
from pathlib import Path
from typing import Literal, NamedTuple

from xc.emulation._description import Message
from xc.emulation._errors import EmulatorError, PowerCut
from xc.emulation._machine import Machine

_SECTOR, _PAGE = 4096, 256
_BLANK = b"\xff"


class FlashOperation(NamedTuple):
    kind: Literal["erase", "program"]
    offset: int
    size: int


class Flash:
    """Offsets count from the start of flash."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._region = machine, machine.description.flash
        # What the program has done to it.
        self.operations: list[FlashOperation] = []
        self.has_power = True
        self._before_start = bytearray()
        self._file: Path | None = None
        self._cut: tuple[int, float] | None = None
        self._is_loaded = False
        machine.handlers["flash"] = self._on_rom_call

    def read(self, offset: int = 0, size: int | None = None) -> bytes:
        size = len(self._region) - offset if size is None else size
        self._check(offset, size)
        if self._is_loaded:
            return self._machine.memory(self._region.start + offset, size)
        return bytes(self._before_start[offset : offset + size]).ljust(size, _BLANK)

    def write(self, offset: int, data: bytes) -> None:
        """Replaces these bytes. If the board has not yet run, the program's sectors are then written over them."""
        self._check(offset, len(data))
        if self._is_loaded:
            self._machine.write(self._region.start + offset, data)
        else:
            self._before_start = self._before_start.ljust(offset, _BLANK)
            self._before_start[offset : offset + len(data)] = data

    def keep_in(self, path: str | os.PathLike[str]) -> None:
        """Starts with this file's contents, if it exists, and saves them there when the board is closed."""
        file = Path(path)
        if self._is_loaded:
            raise ValueError("keep_in must be called before the board first runs")
        if file.exists():
            if file.stat().st_size != len(self._region):
                raise ValueError(f"{file} is not a copy of this board's flash, which has {len(self._region)} bytes")
            self.write(0, file.read_bytes())
        elif not file.parent.is_dir():
            raise ValueError(f"there is no folder {file.parent} for the copy of the flash")
        self._file = file.resolve()

    def cut_power_at(self, index: int, done: float = 0.5) -> None:
        """The power fails in `operations[index]`, when it has changed this fraction of its bytes."""
        if index < len(self.operations) or not 0 <= done <= 1:
            raise ValueError("the operation must be one that is still to come, and the fraction from 0 to 1")
        self._cut = index, done

    def _check(self, offset: int, size: int) -> None:
        if offset < 0 or size < 0 or offset + size > len(self._region):
            raise ValueError(f"{size} bytes at {offset:#x} are not all in the {len(self._region)} bytes of flash")

    def _load(self) -> None:
        self._is_loaded = True
        self.write(0, bytes(self._before_start))
        segments = [(address - self._region.start, data) for address, data in self._machine.description.segments]
        end = max(offset + len(data) for offset, data in segments)
        self.write(0, _BLANK * min(end + -end % _SECTOR, len(self._region)))
        for offset, data in segments:
            self.write(offset, data)

    def _save(self) -> None:
        if self._file is not None and self._is_loaded:
            draft = self._file.with_name(f".{self._file.name}.{os.getpid()}")
            draft.write_bytes(self.read())
            draft.replace(self._file)

    def _on_rom_call(self, event: Message) -> None:
        kind, offset, size = event["kind"], event["offset"], event["count"]
        unit = _SECTOR if kind == "erase" else _PAGE
        if offset % unit or size % unit or offset + size > len(self._region):
            raise EmulatorError(
                f"the program tries to {kind} {size} bytes at {offset:#x}, which are not whole units of {unit} in flash"
            )
        if kind == "erase":
            self.erase(offset, size)
        else:
            self.program(offset, self._machine.memory(event["source"], size))

    def erase(self, offset: int, size: int) -> None:
        """For a model of a flash controller: one of the program's operations."""
        self._operate(FlashOperation("erase", offset, size), _BLANK * size)

    def program(self, offset: int, data: bytes) -> None:
        """The same. It can only clear bits."""
        cleared = bytes(old & new for old, new in zip(self.read(offset, len(data)), data))
        self._operate(FlashOperation("program", offset, len(data)), cleared)

    def _operate(self, operation: FlashOperation, result: bytes) -> None:
        index = len(self.operations)
        self.operations.append(operation)
        if self._cut is not None and self._cut[0] == index:
            self.write(operation.offset, result[: int(len(result) * self._cut[1])])
            self.has_power = False
            raise PowerCut(f"the power was cut in flash operation {index}, {operation}")
        self.write(operation.offset, result)
