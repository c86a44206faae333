"""The levels of the pins as a VCD file."""

import os
import re
import shutil
import tempfile
from collections import defaultdict

from xc.emulation._machine import Machine


class Waveform:
    """The format names its signals before their changes, so those wait in a temporary file until the end."""

    def __init__(self, machine: Machine, path: str | os.PathLike[str]) -> None:
        self._machine, self._file = machine, open(path, "w", encoding="ascii")
        self._changes = tempfile.TemporaryFile("w+", encoding="ascii")
        self._first_levels: dict[int, int | None] = {}
        self._changed: set[int] = set()
        self._time = 0

    def record(self, time: int, pin: int, level: int | None) -> None:
        if time == 0:
            self._first_levels[pin] = level
            return
        if time > self._time:
            self._changes.write(f"#{time}\n")
            self._time = time
        self._changed.add(pin)
        self._changes.write(_change(pin, level))

    def close(self) -> None:
        """Only the pins that have changed are in it."""
        aliases = defaultdict(list)
        for name, number in self._machine.description.named_pins.items():
            aliases[number].append(name)
        with self._file as file, self._changes as changes:
            file.write("$timescale 1 ns $end\n$scope module board $end\n")
            for pin in sorted(self._changed):
                name = re.sub(r"\W", "_", "_".join([self._machine.model.pin_name(pin), *aliases[pin]]), flags=re.ASCII)
                file.write(f"$var wire 1 p{pin} {name} $end\n")
            file.write("$upscope $end\n$enddefinitions $end\n#0\n$dumpvars\n")
            file.writelines(_change(pin, self._first_levels.get(pin)) for pin in sorted(self._changed))
            file.write("$end\n")
            changes.seek(0)
            shutil.copyfileobj(changes, file)
            if self._machine.now > self._time:
                file.write(f"#{self._machine.now}\n")


def _change(pin: int, level: int | None) -> str:
    return f"{'z' if level is None else level}p{pin}\n"
