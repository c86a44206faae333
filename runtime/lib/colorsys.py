"""Conversions between RGB and the YIQ, HLS and HSV colour spaces. Coordinates run from 0 to 1, apart from I and Q."""

from typing import Any

ONE_THIRD = 1.0 / 3.0
ONE_SIXTH = 1.0 / 6.0
TWO_THIRD = 2.0 / 3.0


def rgb_to_yiq(r: Any, g: Any, b: Any) -> Any:
    luma = 0.30 * r + 0.59 * g + 0.11 * b
    redness, blueness = r - luma, b - luma
    return luma, 0.74 * redness - 0.27 * blueness, 0.48 * redness + 0.41 * blueness


def yiq_to_rgb(y: Any, i: Any, q: Any) -> Any:
    return (
        _clamped(y + 0.9468822170900693 * i + 0.6235565819861433 * q),
        _clamped(y - 0.27478764629897834 * i - 0.6356910791873801 * q),
        _clamped(y - 1.1085450346420322 * i + 1.7090069284064666 * q),
    )


def _clamped(level: float) -> float:
    return min(max(level, 0.0), 1.0)


def rgb_to_hls(r: Any, g: Any, b: Any) -> Any:
    brightest, darkest = max(r, g, b), min(r, g, b)
    lightness = (brightest + darkest) / 2.0
    if brightest == darkest:
        return 0.0, lightness, 0.0
    room = brightest + darkest if lightness <= 0.5 else 2.0 - brightest - darkest
    return _hue(r, g, b, brightest, darkest), lightness, (brightest - darkest) / room


def rgb_to_hsv(r: Any, g: Any, b: Any) -> Any:
    brightest, darkest = max(r, g, b), min(r, g, b)
    if brightest == darkest:
        return 0.0, 0.0, brightest
    return _hue(r, g, b, brightest, darkest), (brightest - darkest) / brightest, brightest


def _hue(r: Any, g: Any, b: Any, brightest: Any, darkest: Any) -> float:
    """The brightest primary picks a third of the wheel, and the other two lean it either way."""
    sixths, before, after = (0.0, b, g) if r == brightest else (2.0, r, b) if g == brightest else (4.0, g, r)
    chroma = brightest - darkest
    return (sixths + (brightest - before) / chroma - (brightest - after) / chroma) / 6.0 % 1.0


def hls_to_rgb(h: Any, l: Any, s: Any) -> Any:  # noqa: E741
    if s == 0.0:
        return l, l, l
    high = l * (1.0 + s) if l <= 0.5 else l + s - l * s
    low = 2.0 * l - high
    return _ramp(low, high, h + ONE_THIRD), _ramp(low, high, h), _ramp(low, high, h - ONE_THIRD)


def _ramp(low: Any, high: Any, hue: Any) -> Any:
    """Around the wheel, a primary rises, stays high, falls and stays low."""
    turn = hue % 1.0
    if turn >= TWO_THIRD:
        return low
    if ONE_SIXTH <= turn < 0.5:
        return high
    return low + (high - low) * (turn if turn < ONE_SIXTH else TWO_THIRD - turn) * 6.0


def hsv_to_rgb(h: Any, s: Any, v: Any) -> Any:
    if s == 0.0:
        return v, v, v
    sector = int(h * 6.0)
    across = h * 6.0 - sector
    low = v * (1.0 - s)
    changing = v * (1.0 - s * (across if sector & 1 else 1.0 - across))
    first, second = (changing, v) if sector & 1 else (v, changing)
    third = sector % 6 // 2
    return (first, second, low) if third == 0 else (low, first, second) if third == 1 else (second, low, first)
