"""A VCD file that grows as the events happen, and is whole after each page of them."""

import bisect
import operator
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from xc.artiq._events import Event, Message, Page
from xc.artiq._rtio import Rtio
from xc.artiq._signals import signal_at

_time = operator.attrgetter("timestamp_mu")


@dataclass(slots=True)
class _Variable:
    code: str
    name: str
    kind: str
    width: int


class Waveform:
    """The format names every signal before the first change, so the header is padded and written again as they appear."""

    def __init__(self, path: Path, rtio: Rtio, ref_period: float) -> None:
        self._path, self._rtio = path, rtio
        picoseconds = max(1, round(ref_period * 1e12))
        self._step, self._unit = (picoseconds // 1000, "ns") if picoseconds % 1000 == 0 else (picoseconds, "ps")
        self._wires: dict[tuple[int, int], _Variable] = {}
        self._logs: dict[str, _Variable] = {}
        # What is still to happen. An event can be dropped until then.
        self._waiting: list[Event | Message] = []
        # The bytes of the header and of the changes that have happened, and the time of the last of those.
        self._header_size, self._settled_size, self._settled_time = 0, 0, -1

    def extend(self, page: Page) -> None:
        self._waiting += page.events
        self._waiting += page.messages
        self._waiting.sort(key=_time)
        count = bisect.bisect_left(self._waiting, page.counter, key=_time)
        settled, self._settled_time = self._changes(self._waiting[:count])
        del self._waiting[:count]
        self._write(settled)
        self._settled_size += len(settled)

    def finish(self) -> None:
        """Adds what is still to happen, which the next page takes away again."""
        self._write(self._changes(self._waiting)[0])

    def _changes(self, entries: list[Event | Message]) -> tuple[bytes, int]:
        lines, time, wires = [], self._settled_time, self._wires
        for entry in entries:
            if isinstance(entry, Message):
                line = f"s{_token(entry.text)} {self._log(entry.name).code}\n"
            elif entry.dropped:
                continue
            elif (wire := wires.get((entry.channel, entry.address)) or self._new_wire(entry)).width == 1:
                line = f"{entry.data & 1}{wire.code}\n"
            else:
                wire.width = max(wire.width, entry.data.bit_length())
                line = f"b{entry.data:b} {wire.code}\n"
            # Only a message can be for a time that has passed.
            if entry.timestamp_mu > time or time < 0:
                time = max(entry.timestamp_mu, 0)
                lines.append(f"#{time * self._step}\n")
            lines.append(line)
        return "".join(lines).encode(), time

    def _new_wire(self, event: Event) -> _Variable:
        signal = signal_at(self._rtio, event.channel, event.address)
        wire = _Variable(f"s{len(self._wires)}", _token(signal.name), "wire", 1 if signal.is_level else 32)
        self._wires[event.channel, event.address] = wire
        return wire

    def _log(self, name: str) -> _Variable:
        if name not in self._logs:
            self._logs[name] = _Variable(f"l{len(self._logs)}", _token(name), "string", 1)
        return self._logs[name]

    def _write(self, changes: bytes) -> None:
        variables = [
            *map(self._wires.__getitem__, sorted(self._wires)),
            *map(self._logs.__getitem__, sorted(self._logs)),
        ]
        declared = "".join(f"$var {it.kind} {it.width} {it.code} {it.name} $end\n" for it in variables)
        header = f"$timescale 1{self._unit} $end\n$scope module rtio $end\n{declared}$upscope $end\n".encode()
        ending = b"\n$enddefinitions $end\n"
        is_kept = self._header_size > 0 and self._path.exists()
        self._settled_size *= is_kept
        with self._path.open("r+b" if is_kept else "w+b") as file:
            file.truncate(self._header_size + self._settled_size)
            if len(header) + len(ending) > self._header_size:
                self._move_changes(file, 2 * (len(header) + len(ending)))
            file.seek(0)
            file.write(header + ending.rjust(self._header_size - len(header)))
            file.seek(self._header_size + self._settled_size)
            file.write(changes)

    def _move_changes(self, file: IO[bytes], start: int) -> None:
        with tempfile.TemporaryFile() as changes:
            file.seek(self._header_size)
            shutil.copyfileobj(file, changes)
            changes.seek(0)
            file.seek(start)
            shutil.copyfileobj(changes, file)
        self._header_size = start


def _token(text: str) -> str:
    """The format has no quoting, and gives spaces, dollars and brackets a meaning."""
    return re.sub(r"[^\w.+=:,-]", "_", text, flags=re.ASCII) or "_"
