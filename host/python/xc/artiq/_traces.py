"""Writes output events as a table, a waveform or a timing diagram."""

import collections
import csv
import io
import itertools
import os
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from xc.artiq._pins import Ttl
from xc.artiq._rtio import Rtio

FORMATS = (".csv", ".vcd", ".svg")
Logs = Sequence[tuple[int, str, str]]
# By name: whether it is a level, and its changes in order of time.
Signals = dict[str, tuple[bool, list[tuple[int, int]]]]

_TTL_ADDRESSES = ("", "_oe", "_sensitivity", "_sample")
_LABEL_WIDTH, _PLOT_WIDTH, _ROW_HEIGHT, _MARGIN = 200, 1000, 28, 30


def write_trace(path: Path, rtio: Rtio, logs: Logs, ref_period: float) -> None:
    writer = {".csv": _table, ".vcd": _waveform, ".svg": _diagram}[path.suffix.lower()]
    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8", dir=path.parent, prefix=f".{path.name}.", delete=False
    ) as file:
        file.write(writer(rtio, logs, ref_period))
    os.chmod(file.name, 0o644)
    os.replace(file.name, path)


def _table(rtio: Rtio, logs: Logs, ref_period: float) -> str:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(("timestamp_mu", "channel", "address", "data"))
    rows.writerows((event.timestamp_mu, event.channel, event.address, event.data) for event in rtio.events)
    return text.getvalue()


def _signals(rtio: Rtio) -> Signals:
    changes = collections.defaultdict(list)
    for event in sorted(rtio.events, key=lambda event: event.timestamp_mu):
        if not event.dropped:
            changes[event.channel, event.address].append((event.timestamp_mu, event.data))
    signals = {}
    for channel, address in sorted(changes):
        name, is_ttl = rtio.names.get(channel, f"channel{channel}"), isinstance(rtio.models.get(channel), Ttl)
        suffix = _TTL_ADDRESSES[address] if is_ttl and address < 4 else f"_{address}" if address else ""
        signals[name + suffix] = is_ttl and address < 2, changes[channel, address]
    return signals


def _waveform(rtio: Rtio, logs: Logs, ref_period: float) -> str:
    picoseconds = max(1, round(ref_period * 1e12))
    step, unit = (picoseconds // 1000, "ns") if picoseconds % 1000 == 0 else (picoseconds, "ps")
    lines, changes = [f"$timescale 1{unit} $end", "$scope module rtio $end"], []
    for number, (name, (is_level, values)) in enumerate(_signals(rtio).items()):
        width = 1 if is_level else max(32, *(data.bit_length() for _, data in values))
        lines.append(f"$var wire {width} s{number} {_token(name)} $end")
        changes += [(time, f"{data & 1}s{number}" if is_level else f"b{data:b} s{number}") for time, data in values]
    for number, name in enumerate(sorted({name for _, name, _ in logs})):
        lines.append(f"$var string 1 l{number} {_token(name)} $end")
        changes += [(max(time, 0), f"s{_token(text)} l{number}") for time, other, text in logs if other == name]
    lines += ["$upscope $end", "$enddefinitions $end"]
    for time, group in itertools.groupby(sorted(changes, key=lambda change: change[0]), lambda change: change[0]):
        lines += [f"#{time * step}", *(text for _, text in group)]
    return "\n".join(lines) + "\n"


def _token(text: str) -> str:
    """The format has no quoting, and gives spaces, dollars and brackets a meaning."""
    return re.sub(r"[^\w.+=:,-]", "_", text, flags=re.ASCII) or "_"


def _diagram(rtio: Rtio, logs: Logs, ref_period: float) -> str:
    signals = _signals(rtio)
    times = [time for _, values in signals.values() for time, _ in values] or [0]
    start, span = min(times), max(max(times) - min(times), 1)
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
    for row, (name, (is_level, values)) in enumerate(signals.items(), 1):
        low, high = row * _ROW_HEIGHT, row * _ROW_HEIGHT - 16
        label(name, str(_LABEL_WIDTH - 8), low - 3, "end")
        steps = (
            f"H{across(time)}V{high if data & 1 else low}" if is_level else f"H{across(time)}V{high}V{low}"
            for time, data in values
        )
        path = f"M{across(start)} {low}{''.join(step for step, _ in itertools.groupby(steps))}H{across(start + span)}"
        ElementTree.SubElement(svg, "path", d=path, fill="none", stroke="#1565c0" if is_level else "#e65100")
    return ElementTree.tostring(svg, encoding="unicode") + "\n"
