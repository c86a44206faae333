"""Text or bytes that are put together piece by piece."""

from _xc.binary.octets import Span, new_memory, set_byte, whole
from _xc.intrinsics import (
    Memory,
    exact_add,
    make,
    memory_length,
    memory_move,
    never_inline,
    shared,
    size,
)
from _xc.text.characters import ASCII_END
from _xc.text.utf8 import encoded_size, put_code, rearranged_text


@shared
class Builder:
    _data: Memory
    _size: size

    def __init__(self) -> None:
        self._data = b""._data
        self._size = 0

    @never_inline
    def claim(self, count: int) -> int:
        """Appends that many zero bytes, and gives the offset of the first."""
        start = self._size
        end = start + count
        if end > memory_length(self._data):
            data = new_memory(end + (start >> 1) + 24)
            memory_move(data, 0, self._data, 0, start)
            self._data = data
        self._size = end
        return start

    @never_inline
    def add(self, text: str) -> None:
        self.add_span(whole(text._data))

    def add_span(self, span: Span) -> None:
        start = self.claim(span.length())
        memory_move(self._data, start, span.data, span.start, span.length())

    def add_byte(self, byte: int) -> None:
        offset = self._size
        if offset < memory_length(self._data):
            self._size = exact_add(offset, 1)
        else:
            self.claim(1)
        set_byte(self._data, offset, byte)

    def add_code(self, code: int) -> None:
        if code < ASCII_END:
            self.add_byte(code)
        else:
            start = self.claim(encoded_size(code))
            put_code(self._data, start, code)

    def memory(self) -> Memory:
        return Span(self._data, 0, self._size).copy()

    @never_inline
    def text(self) -> str:
        return rearranged_text(self.memory())

    def binary(self) -> bytes:
        return make(bytes, self.memory())
