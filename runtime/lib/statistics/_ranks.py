"""What follows from sorting or counting the data."""

from bisect import bisect_left, bisect_right
from collections import Counter
from statistics._exact import StatisticsError
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import fresh


def _in_order(data: Any) -> Any:
    ordered = sorted(data)
    if not ordered:
        raise StatisticsError("no median for empty data")
    return ordered


def median(data: Any) -> Any:
    ordered = _in_order(data)
    middle = len(ordered) // 2
    return ordered[middle] if len(ordered) % 2 else (ordered[middle - 1] + ordered[middle]) / 2


def median_low(data: Any) -> Any:
    ordered = _in_order(data)
    return ordered[(len(ordered) - 1) // 2]


def median_high(data: Any) -> Any:
    ordered = _in_order(data)
    return ordered[len(ordered) // 2]


def median_grouped(data: Any, interval: Any = 1.0) -> float:
    ordered = _in_order(data)
    centre = ordered[len(ordered) // 2]
    below = bisect_left(ordered, centre)
    within = bisect_right(ordered, centre) - below
    width = float(interval)
    return float(centre) - width / 2.0 + width * (len(ordered) / 2 - below) / within


def mode(data: Any) -> Any:
    counts = Counter(iter(data))
    if not counts:
        raise StatisticsError("no mode for empty data")
    return max(counts, key=lambda item: counts[item])


@fresh
def multimode(data: Any) -> Any:
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]


@fresh
def quantiles(data: Any, *, n: int = 4, method: str = "exclusive") -> Any:
    if n < 1:
        raise StatisticsError("n must be at least 1")
    ordered = sorted(data)
    last = len(ordered) - 1
    if last < 1:
        raise StatisticsError("must have at least two data points")
    if method != "inclusive" and method != "exclusive":
        fail(ValueError, f"Unknown method: {method!r}")
    cuts = []
    for cut in range(1, n):
        # In n-ths of the step from one point to the next.
        position = cut * last if method == "inclusive" else cut * (last + 2) - n
        index = min(max(position // n, 0), last - 1)
        beyond = position - index * n
        cuts.append((ordered[index] * (n - beyond) + ordered[index + 1] * beyond) / n)
    return cuts
