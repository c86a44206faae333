"""Text or bytes that are put together piece by piece."""

from _xc.binary.octets import Span, enlarged, set_byte, whole
from _xc.intrinsics import (
    Memory,
    exact_add,
    exact_sub,
    inline,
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

    @inline
    def claim(self, count: int) -> int:
        """Appends room for that many bytes, and gives the offset of the first."""
        start = self._size
        if count > exact_sub(memory_length(self._data), start):
            self._data = enlarged(self._data, start, exact_add(start, count))
        self._size = exact_add(start, count)
        return start

    def add(self, text: str) -> None:
        self.add_span(whole(text._data))

    @never_inline
    def add_span(self, span: Span) -> None:
        start = self.claim(span.length())
        memory_move(self._data, start, span.data, span.start, span.length())

    def add_byte(self, byte: int) -> None:
        offset = self._size
        if offset == memory_length(self._data):
            self._data = enlarged(self._data, offset, exact_add(offset, 1))
        self._size = exact_add(offset, 1)
        set_byte(self._data, offset, byte)

    def add_code(self, code: int) -> None:
        if code < ASCII_END:
            self.add_byte(code)
        else:
            self._add_wide(code)

    @never_inline
    def _add_wide(self, code: int) -> None:
        start = self.claim(encoded_size(code))
        put_code(self._data, start, code)

    def memory(self) -> Memory:
        return Span(self._data, 0, self._size).copy()

    @never_inline
    def text(self) -> str:
        return rearranged_text(self.memory())

    def binary(self) -> bytes:
        return make(bytes, self.memory())
