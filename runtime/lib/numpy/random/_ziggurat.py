"""Marsaglia and Tsang's ziggurats. A sample is a random point of a random layer, nearly always under the curve."""

from typing import Any

from _xc.intrinsics import f64, inline, memory_get, unsigned_shr
from _xc.numbers.libm import c_exp, c_log1p

from numpy.random._edges import EXPONENTIAL, NORMAL

# The base is layer 0, and the others are numbered from the top.
ABOVE_BASE = 255


@inline
def edge(table: bytes, layer: int) -> float:
    return memory_get(table._data, f64, layer * 8)


@inline
def edge_above(table: bytes, layer: int) -> float:
    """All that is short of it lies under the curve."""
    return 0.0 if layer == 1 else edge(table, (layer - 1) & ABOVE_BASE)


@inline
def is_under(curve: Any, table: bytes, layer: int, x: float, fraction: float) -> bool:
    top, bottom = curve(edge_above(table, layer)), curve(edge(table, layer))
    return (top - bottom) * fraction + bottom < curve(x)


def normal(source: Any) -> float:
    while True:
        bits = source._bits()
        layer, across = bits & 0xFF, (bits >> 9) & ((1 << 52) - 1)
        x = across * edge(NORMAL, layer) * 2.0**-52
        if x >= edge_above(NORMAL, layer):
            if layer == 0:
                return -normal_tail(source) if across & 0x100 else normal_tail(source)
            if not is_under(bell, NORMAL, layer, x, source._float()):
                continue
        return -x if bits & 0x100 else x


def bell(x: float) -> float:
    return c_exp(-0.5 * x * x)


def normal_tail(source: Any) -> float:
    start = edge(NORMAL, ABOVE_BASE)
    while True:
        beyond = -(1.0 / start) * c_log1p(-source._float())
        if -2.0 * c_log1p(-source._float()) > beyond * beyond:
            return start + beyond


def exponential(source: Any) -> float:
    while True:
        bits = source._bits()
        layer = (bits >> 3) & 0xFF
        x = unsigned_shr(bits, 11) * edge(EXPONENTIAL, layer) * 2.0**-53
        if x < edge_above(EXPONENTIAL, layer):
            return x
        if layer == 0:
            return edge(EXPONENTIAL, ABOVE_BASE) - c_log1p(-source._float())
        if is_under(decay, EXPONENTIAL, layer, x, source._float()):
            return x


def decay(x: float) -> float:
    return c_exp(-x)
