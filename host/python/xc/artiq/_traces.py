"""Writes output events as a table, a waveform or a timing diagram."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from xc.artiq._diagram import diagram
from xc.artiq._events import Page
from xc.artiq._rtio import Rtio
from xc.artiq._waveform import Waveform


class Trace(Protocol):
    def extend(self, page: Page) -> None: ...

    def finish(self) -> None:
        """Makes the file show every event so far. More may follow."""


def open_trace(path: Path, rtio: Rtio, ref_period: float) -> Trace:
    kinds: dict[str, Callable[[Path, Rtio, float], Trace]] = {
        ".csv": lambda *_: _Table(path),
        ".vcd": Waveform,
        ".svg": _Diagram,
    }
    if path.suffix.lower() not in kinds or not path.parent.is_dir():
        raise ValueError(f"cannot write the trace {path}: it must end in {', '.join(kinds)}, in a folder that exists")
    trace = kinds[path.suffix.lower()](path, rtio, ref_period)
    rtio.log.readers.append(trace.extend)
    return trace


class _Table:
    def __init__(self, path: Path) -> None:
        self._path, self._is_begun = path, False

    def extend(self, page: Page) -> None:
        with self._path.open("a" if self._is_begun else "w") as file:
            file.write("" if self._is_begun else "timestamp_mu,channel,address,data\n")
            file.write("".join(map("%d,%d,%d,%d\n".__mod__, page.rows)))
        self._is_begun = True

    def finish(self) -> None:
        pass


class _Diagram:
    """Its scale depends on the last event, so it is drawn at the end, from the log's file."""

    def __init__(self, path: Path, rtio: Rtio, ref_period: float) -> None:
        self._path, self._rtio, self._ref_period = path, rtio, ref_period

    def extend(self, page: Page) -> None:
        pass

    def finish(self) -> None:
        text, path = diagram(self._rtio, self._ref_period), self._path
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", dir=path.parent, prefix=f".{path.name}.", delete=False
        ) as file:
            file.write(text)
        os.chmod(file.name, 0o644)
        os.replace(file.name, path)
