"""Checksums. There is no compression."""

from binascii import crc32  # noqa: F401
from typing import Any

from _xc.indexing import to_index
from _xc.octets import span_of

# The largest prime below 2**16.
MODULUS = 65_521


class error(Exception): ...


def adler32(data: Any, value: Any = 1, /) -> int:
    start, span = to_index(value), span_of(data)
    low, high = (start & 0xFFFF) % MODULUS, (start >> 16 & 0xFFFF) % MODULUS
    for index in range(span.length()):
        low = reduced(low + span.at(index))
        high = reduced(high + low)
    return high << 16 | low


def reduced(total: int) -> int:
    return (total - MODULUS if total >= MODULUS else total) & 0xFFFF
