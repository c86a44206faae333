"""CircuitPython's count of milliseconds."""

from time import monotonic_ns

__all__ = ["ticks_ms"]

_PERIOD = 1 << 29
# As in CircuitPython the first wrap comes after about a minute, so that code which mishandles it shows that early.
_FIRST_WRAP = 65_536


def ticks_ms() -> int:
    return (monotonic_ns() // 1_000_000 - _FIRST_WRAP) % _PERIOD
