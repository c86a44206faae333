"""A timing diagram. It has a fixed number of places across, so its size does not grow with the events."""

import collections
from xml.etree import ElementTree

from xc.artiq._rtio import Rtio
from xc.artiq._signals import signal_at

_LABEL_WIDTH, _PLOT_WIDTH, _ROW_HEIGHT, _MARGIN = 200, 1000, 28, 30
_PLACES = 10 * _PLOT_WIDTH

# For each place across, a signal's last level there and whether it changed on the way.
Columns = dict[int, tuple[int, bool]]


def diagram(rtio: Rtio, ref_period: float) -> str:
    start, span = _extent(rtio)
    signals = _columns(rtio, start, span)
    width, bottom = _LABEL_WIDTH + _PLOT_WIDTH + 2 * _MARGIN, _ROW_HEIGHT * (len(signals) + 1)
    svg = ElementTree.Element(
        "svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif", "font-size": "12"}
    )
    svg.attrib.update(width=str(width), height=str(bottom + _MARGIN))
    ElementTree.SubElement(svg, "rect", width="100%", height="100%", fill="white")

    def label(text: str, x: str, y: int, anchor: str) -> None:
        element = ElementTree.SubElement(svg, "text", {"x": x, "y": str(y), "text-anchor": anchor})
        element.text = "".join(filter(str.isprintable, text))

    for place in range(0, _PLACES + 1, _PLACES // 10):
        ElementTree.SubElement(svg, "path", d=f"M{_across(place)} 0V{bottom}", stroke="#ddd")
        label(f"{span * place / _PLACES * ref_period * 1e6:.4g} µs", _across(place), bottom + 16, "middle")
    for row, key in enumerate(sorted(signals), 1):
        signal, low, high = signal_at(rtio, *key), row * _ROW_HEIGHT, row * _ROW_HEIGHT - 16
        label(signal.name, str(_LABEL_WIDTH - 8), low - 3, "end")
        steps = (
            f"H{_across(place)}{f'V{low}V{high}' if toggled else ''}V{high if level else low}"
            if signal.is_level
            else f"H{_across(place)}V{high}V{low}"
            for place, (level, toggled) in signals[key].items()
        )
        path = f"M{_across(0)} {low}{''.join(steps)}H{_across(_PLACES)}"
        ElementTree.SubElement(svg, "path", d=path, fill="none", stroke="#1565c0" if signal.is_level else "#e65100")
    return ElementTree.tostring(svg, encoding="unicode") + "\n"


def _extent(rtio: Rtio) -> tuple[int, int]:
    """The time of the first event, and how much later the last one is."""
    rows = rtio.log.as_they_happen()
    first = last = next(rows, (0,))[0]
    for last, _, _, _ in rows:
        pass
    return first, max(last - first, 1)


def _columns(rtio: Rtio, start: int, span: int) -> dict[tuple[int, int], Columns]:
    signals: dict[tuple[int, int], Columns] = collections.defaultdict(dict)
    for time, channel, address, data in rtio.log.as_they_happen():
        columns, place = signals[channel, address], round((time - start) * _PLACES / span)
        columns[place] = data & 1, place in columns and columns[place] != (data & 1, False)
    return signals


def _across(place: int) -> str:
    return f"{_LABEL_WIDTH + place * _PLOT_WIDTH / _PLACES:.1f}"
