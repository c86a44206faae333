"""Checksums and decompression. There is no compression."""

from binascii import crc32
from typing import Any
from zlib._inflating import Bits, error, inflated, refuse

from _xc.binary.octets import span_of
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import make

MAX_WBITS = 15
DEFLATED = 8
DEF_BUF_SIZE = 16_384
# The largest prime below 2**16.
MODULUS = 65_521


def decompress(data: Any, /, wbits: Any = MAX_WBITS, bufsize: Any = DEF_BUF_SIZE) -> bytes:
    span, window = span_of(data), to_index(wbits)
    if to_index(bufsize) < 0:
        fail(ValueError, "bufsize must be non-negative")
    if not -15 <= window < 48 or 0 < abs(window) & 15 < 8:
        fail(error, "Error -2 while preparing to decompress data: inconsistent stream state")
    bits = Bits(span)
    if window < 0:
        return inflated(bits)
    first, second = bits.take(8), bits.take(8)
    if window >= 16 and first == 0x1F and second == 0x8B:
        return gzip_member(bits)
    if 16 <= window < 32 or (first << 8 | second) % 31 != 0:
        refuse("incorrect header check")
    if first & 15 != DEFLATED:
        refuse("unknown compression method")
    if (first >> 4) + 8 > (window & 15 or MAX_WBITS):
        refuse("invalid window size")
    if second & 0x20:
        bits.take(32)
        fail(error, "Error 2 while decompressing data")
    result, expected = inflated(bits), 0
    for _ in range(4):
        expected = expected << 8 | bits.take(8)
    if adler32(result) != expected:
        refuse("incorrect data check")
    return result


def gzip_member(bits: Bits) -> bytes:
    """As in RFC 1952, after the two bytes that mark it."""
    method, flags = bits.take(8), bits.take(8)
    if method != DEFLATED or flags & 0xE0:
        refuse("unknown compression method" if method != DEFLATED else "unknown header flags set")
    bits.take_bytes(6)
    if flags & 4:
        bits.take_bytes(bits.take(16))
    # The file's name, and a comment.
    for flag in 8, 16:
        while flags & flag and bits.take(8) != 0:
            pass
    if flags & 2 and crc32(make(bytes, bits.taken().copy())) & 0xFFFF != bits.take(16):
        refuse("header crc mismatch")
    result = inflated(bits)
    if crc32(result) != bits.take(32):
        refuse("incorrect data check")
    if len(result) != bits.take(32):
        refuse("incorrect length check")
    return result


def adler32(data: Any, value: Any = 1, /) -> int:
    start, span = to_index(value), span_of(data)
    low, high = (start & 0xFFFF) % MODULUS, (start >> 16 & 0xFFFF) % MODULUS
    for index in range(span.length()):
        low = reduced(low + span.at(index))
        high = reduced(high + low)
    return high << 16 | low


def reduced(total: int) -> int:
    return (total - MODULUS if total >= MODULUS else total) & 0xFFFF
