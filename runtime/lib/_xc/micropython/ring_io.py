"""`micropython.RingIO`."""

from typing import Any

from _xc.binary.octets import Span, new_memory, set_byte, whole
from _xc.containers.indexing import to_index
from _xc.intrinsics import has_method, make, memory_new, size
from _xc.micropython.lenient_buffers import readable_span, writable_span


class RingIO:
    """The writer moves only `_head` and the reader only `_tail`, so one of them may be an interrupt handler."""

    _head: size
    _tail: size

    def __init__(self, storage: Any, /) -> None:
        if has_method(storage, "__index__"):
            self._ring = whole(new_memory(max(to_index(storage), 0) + 1))
        else:
            self._ring = writable_span(storage)
        if self._ring.length() < 2:
            raise ValueError
        self._head = 0
        self._tail = 0

    def any(self) -> int:
        return (self._head - self._tail) % self._ring.length()

    _waiting = any

    def write(self, data: Any, /) -> int:
        source, ring = readable_span(data), self._ring
        count = min(source.length(), ring.length() - 1 - self._waiting())
        for index in range(count):
            set_byte(ring.data, ring.start + self._head, source.at(index))
            self._head = (self._head + 1) % ring.length()
        return count

    def read(self, count: Any = -1, /) -> bytes:
        return self._take(self._at_most(count))

    def readline(self, count: Any = -1, /) -> bytes:
        limit = self._at_most(count)
        for index in range(limit):
            if self._ring.at((self._tail + index) % self._ring.length()) == ord("\n"):
                return self._take(index + 1)
        return self._take(limit)

    def readinto(self, buffer: Any, count: Any = -1, /) -> int:
        target = writable_span(buffer)
        moved = min(self._at_most(count), target.length())
        self._move_to(target.part(0, moved))
        return moved

    def close(self) -> None:
        pass

    def _at_most(self, count: Any) -> int:
        limit = -1 if count is None else to_index(count)
        return self._waiting() if limit < 0 else min(limit, self._waiting())

    def _take(self, count: int) -> bytes:
        data = memory_new(count)
        self._move_to(whole(data))
        return make(bytes, data)

    def _move_to(self, target: Span) -> None:
        for offset in range(target.start, target.end):
            set_byte(target.data, offset, self._ring.at(self._tail))
            self._tail = (self._tail + 1) % self._ring.length()
