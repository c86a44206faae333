"""Writes output events as a table, a waveform or a timing diagram."""

import heapq
import itertools
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from xc.artiq._events import Row
from xc.artiq._pins import Ttl
from xc.artiq._rtio import Rtio

_FORMATS = (".csv", ".vcd", ".svg")
Logs = Sequence[tuple[int, str, str]]

_TTL_ADDRESSES = ("", "_oe", "_sensitivity", "_sample")
_LABEL_WIDTH, _PLOT_WIDTH, _ROW_HEIGHT, _MARGIN = 200, 1000, 28, 30


class Trace:
    """A table grows as the events come. The others start with every signal's name, so they are written whole."""

    def __init__(self, path: Path, rtio: Rtio, logs: Logs, ref_period: float) -> None:
        self._path, self._format = path, path.suffix.lower()
        if self._format not in _FORMATS or not path.parent.is_dir():
            raise ValueError(
                f"cannot write the trace {path}: it must end in {', '.join(_FORMATS)}, in a folder that exists"
            )
        self._rtio, self._logs, self._ref_period = rtio, logs, ref_period
        self._is_begun = False
        if self._format == ".csv":
            rtio.log.readers.append(self._extend_table)

    def _extend_table(self, rows: list[Row]) -> None:
        with self._path.open("a" if self._is_begun else "w") as file:
            file.write("" if self._is_begun else "timestamp_mu,channel,address,data\n")
            file.write("".join(map("%d,%d,%d,%d\n".__mod__, rows)))
        self._is_begun = True

    def write(self) -> None:
        if self._format == ".csv":
            return self._rtio.log.file(self._rtio.counter)
        path, writer = self._path, _waveform if self._format == ".vcd" else _diagram
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8", dir=path.parent, prefix=f".{path.name}.", delete=False
        ) as file:
            file.writelines(writer(self._rtio, self._logs, self._ref_period))
        os.chmod(file.name, 0o644)
        os.replace(file.name, path)


class Signal(NamedTuple):
    number: int
    name: str
    is_level: bool
    width: int


def _signals(rtio: Rtio) -> tuple[dict[tuple[int, int], Signal], int, int]:
    """By channel and address, and then the times of the first event and the last."""
    bits: dict[tuple[int, int], int] = {}
    first, last = None, 0
    for last, channel, address, data in rtio.log.as_they_happen():
        first = last if first is None else first
        bits[channel, address] = bits.get((channel, address), 0) | data
    signals = {}
    for number, (channel, address) in enumerate(sorted(bits)):
        name, is_ttl = rtio.names.get(channel, f"channel{channel}"), isinstance(rtio.models.get(channel), Ttl)
        suffix = _TTL_ADDRESSES[address] if is_ttl and address < 4 else f"_{address}" if address else ""
        is_level = is_ttl and address < 2
        width = 1 if is_level else max(32, bits[channel, address].bit_length())
        signals[channel, address] = Signal(number, name + suffix, is_level, width)
    return signals, first or 0, last


def _waveform(rtio: Rtio, logs: Logs, ref_period: float) -> Iterator[str]:
    picoseconds = max(1, round(ref_period * 1e12))
    step, unit = (picoseconds // 1000, "ns") if picoseconds % 1000 == 0 else (picoseconds, "ps")
    signals, _, _ = _signals(rtio)
    log_numbers = {name: number for number, name in enumerate(sorted({name for _, name, _ in logs}))}
    yield f"$timescale 1{unit} $end\n$scope module rtio $end\n"
    yield from (f"$var wire {it.width} s{it.number} {_token(it.name)} $end\n" for it in signals.values())
    yield from (f"$var string 1 l{number} {_token(name)} $end\n" for name, number in log_numbers.items())
    yield "$upscope $end\n$enddefinitions $end\n"

    def changes() -> Iterator[tuple[int, str]]:
        for time, channel, address, data in rtio.log.as_they_happen():
            signal = signals[channel, address]
            yield time, f"{data & 1}s{signal.number}\n" if signal.is_level else f"b{data:b} s{signal.number}\n"

    messages = [(max(time, 0), f"s{_token(text)} l{log_numbers[name]}\n") for time, name, text in logs]
    for time, group in itertools.groupby(heapq.merge(changes(), sorted(messages, key=_time), key=_time), _time):
        yield f"#{time * step}\n" + "".join(text for _, text in group)


def _time(change: tuple[int, str]) -> int:
    return change[0]


def _token(text: str) -> str:
    """The format has no quoting, and gives spaces, dollars and brackets a meaning."""
    return re.sub(r"[^\w.+=:,-]", "_", text, flags=re.ASCII) or "_"


def _diagram(rtio: Rtio, logs: Logs, ref_period: float) -> Iterator[str]:
    signals, start, end = _signals(rtio)
    span = max(end - start, 1)
    width, bottom = _LABEL_WIDTH + _PLOT_WIDTH + 2 * _MARGIN, _ROW_HEIGHT * (len(signals) + 1)
    svg = ElementTree.Element(
        "svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif", "font-size": "12"}
    )
    svg.attrib.update(width=str(width), height=str(bottom + _MARGIN))
    ElementTree.SubElement(svg, "rect", width="100%", height="100%", fill="white")

    def across(time: float) -> str:
        return f"{_LABEL_WIDTH + (time - start) / span * _PLOT_WIDTH:.1f}"

    def label(text: str, x: str, y: int, anchor: str) -> None:
        element = ElementTree.SubElement(svg, "text", {"x": x, "y": str(y), "text-anchor": anchor})
        element.text = "".join(filter(str.isprintable, text))

    for time in (start + span * tick / 10 for tick in range(11)):
        ElementTree.SubElement(svg, "path", d=f"M{across(time)} 0V{bottom}", stroke="#ddd")
        label(f"{(time - start) * ref_period * 1e6:.4g} µs", across(time), bottom + 16, "middle")
    # For each signal and each place across, its last value there and whether it changed on the way.
    columns: dict[tuple[int, int], dict[str, tuple[int, bool]]] = {key: {} for key in signals}
    for time, channel, address, data in rtio.log.as_they_happen():
        column, x = columns[channel, address], across(time)
        column[x] = data & 1, x in column and column[x] != (data & 1, False)
    for row, (key, signal) in enumerate(signals.items(), 1):
        low, high = row * _ROW_HEIGHT, row * _ROW_HEIGHT - 16
        label(signal.name, str(_LABEL_WIDTH - 8), low - 3, "end")
        steps = (
            f"H{x}{f'V{low}V{high}' if toggled else ''}V{high if level else low}"
            if signal.is_level
            else f"H{x}V{high}V{low}"
            for x, (level, toggled) in columns[key].items()
        )
        path = f"M{across(start)} {low}{''.join(steps)}H{across(start + span)}"
        ElementTree.SubElement(svg, "path", d=path, fill="none", stroke="#1565c0" if signal.is_level else "#e65100")
    yield ElementTree.tostring(svg, encoding="unicode") + "\n"
