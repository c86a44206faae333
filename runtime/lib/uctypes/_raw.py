"""Memory by its address."""

from typing import Any, NoReturn

from _xc.binary.octets import Span, new_memory, outside_address, set_byte
from _xc.containers.indexing import locate, to_index
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    address_of,
    cold,
    has_method,
    make,
    memory_length,
    size,
    split,
    u8,
    u16,
    u32,
    value,
    volatile_get,
    volatile_set,
    wrapping_shl,
)
from _xc.micropython.lenient_buffers import readable_span
from machine._ownership import note_own_drivers

# An object is freed at its last use, and a use of its address does not count. So these are never freed.
addressed: Any = []


@split
def addressof(buffer: Any, /) -> int:
    if has_method(buffer, "_where"):
        return buffer._where()
    span = readable_span(buffer)
    address = outside_address(span)
    if known_span(address, span.length()) is None:
        addressed.append(span.data)
    return address


def known_span(address: int, count: int) -> Any:
    for data in reversed(addressed):
        start = address - address_of(data)
        if 0 <= start <= memory_length(data) - count:
            return Span(data, start, start + count)
    return None


def span_at(address: int, count: int) -> Span:
    span = known_span(address, count)
    if span is None:
        stop_unsupported("only memory that came from addressof can serve as a buffer; bytes_at copies any other")
    return span


def bytes_at(address: Any, count: Any, /) -> bytes:
    start, data = to_index(address), new_memory(to_index(count))
    for offset in range(memory_length(data)):
        set_byte(data, offset, volatile_get(u8, start + offset))
    return make(bytes, data)


def load(address: int, width: int, is_big: bool) -> int:
    """In one access where it can be, as a register needs. Only 8 bytes can give a negative number."""
    if not is_big and not address & (width - 1):
        if width == 4:
            return volatile_get(u32, address)
        if width == 2:
            return volatile_get(u16, address)
    bits = 0
    for index in range(width):
        bits = wrapping_shl(bits, 8) | volatile_get(u8, address + (index if is_big else width - 1 - index))
    return bits


def store(address: int, width: int, is_big: bool, bits: int) -> None:
    note_own_drivers()
    is_whole = not is_big and not address & (width - 1)
    if is_whole and width == 4:
        volatile_set(u32, address, bits)
    elif is_whole and width == 2:
        volatile_set(u16, address, bits)
    else:
        for index in range(width):
            volatile_set(u8, address + (width - 1 - index if is_big else index), bits >> 8 * index)


@value
class bytearray_at:
    """What a `bytearray` of a fixed size does, in memory that it does not own."""

    _address: u32
    _size: size
    __hash__ = None

    def __new__(cls, address: Any, count: Any, /) -> Any:
        return make(cls, to_index(address), to_index(count))

    def _where(self) -> int:
        return self._address

    def _span(self) -> Span:
        return span_at(self._address, self._size)

    def __len__(self) -> int:
        return self._size

    def __bytes__(self) -> bytes:
        return bytes_at(self._address, self._size)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return bytearray(volatile_get(u8, self._address + offset) for offset in range(self._size)[index])
        return volatile_get(u8, self._address + locate(to_index(index), self._size, refuse_index))

    def __setitem__(self, index: Any, item: Any) -> None:
        if not isinstance(index, slice):
            volatile_set(u8, self._address + locate(to_index(index), self._size, refuse_index), to_index(item))
            return
        offsets, items = range(self._size)[index], bytes(item)
        if len(offsets) != len(items):
            stop_unsupported("the result of bytearray_at cannot change its size")
        for offset, byte in zip(offsets, items):
            volatile_set(u8, self._address + offset, byte)

    def __eq__(self, other: Any) -> Any:
        return self.__bytes__() == (other.__bytes__() if isinstance(other, bytearray_at) else other)

    def __repr__(self) -> str:
        return f"bytearray({self.__bytes__()!r})"

    def decode(self, *arguments: Any) -> str:
        return self.__bytes__().decode(*arguments)

    def hex(self, *arguments: Any) -> str:
        return self.__bytes__().hex(*arguments)


@cold
def refuse_index() -> NoReturn:
    fail(IndexError, "bytearray index out of range")
