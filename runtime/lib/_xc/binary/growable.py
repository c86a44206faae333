"""The storage of `bytearray` and `array`."""

from typing import Any

from _xc.binary.octets import LARGEST_SIZE, Span, byte_at, enlarged, put_span, repeated, set_byte, whole
from _xc.control.raising import fail
from _xc.intrinsics import (
    Memory,
    address_of,
    assume,
    exact_add,
    exact_sub,
    inline,
    memory_length,
    memory_move,
    never_inline,
    size,
)


class Growable:
    """The first `_size` bytes of `_data` are in use. While `_views` is not 0, neither of the two may change."""

    _data: Memory
    _size: size
    _views: size

    @inline
    def _hold(self, data: Memory) -> None:
        self._data = data
        self._size = memory_length(data)
        self._views = 0

    @inline
    def _span(self) -> Span:
        return Span(self._data, 0, self._size)

    @inline
    def _push(self, count: int) -> int:
        """Appends room for that many bytes, and gives its offset."""
        start = self._size
        if self._views != 0 and count != 0:
            self._check_resizable()
        if count > exact_sub(memory_length(self._data), start):
            self._data = enlarged(self._data, start, exact_add(start, count))
        self._size = exact_add(start, count)
        return start

    @never_inline
    def _splice(self, start: int, removed: int, added: int) -> None:
        """Makes room for `added` bytes in place of `removed` ones."""
        if added == removed:
            return
        self._check_resizable()
        data, tail, end = self._data, assume(exact_add(start, removed), 0, LARGEST_SIZE), self._size
        needed = exact_add(exact_sub(end, removed), added)
        if needed > memory_length(data):
            self._data = enlarged(data, end, needed)
        memory_move(self._data, exact_add(start, added), data, tail, exact_sub(end, tail))
        self._size = needed

    @inline
    def _check_resizable(self) -> None:
        if self._views != 0:
            fail(BufferError, self._locked_complaint)

    def _add(self, source: Span) -> None:
        start = self._push(source.length())
        memory_move(self._data, start, source.data, source.start, source.length())

    def _overwrite(self, start: int, removed: int, source: Span) -> None:
        if source.length() == removed:
            return memory_move(self._data, start, source.data, source.start, removed)
        if address_of(source.data) == address_of(self._data):
            source = whole(source.copy())
        self._splice(start, removed, source.length())
        put_span(self._data, start, source)

    def _overwrite_apart(self, start: int, step: int, source: Span, width: int) -> None:
        """The start and the step count items of that width."""
        items = source.copy()
        for index in range(source.length() // width):
            memory_move(self._data, (start + index * step) * width, items, index * width, width)

    def _delete(self, span: Any, width: int) -> None:
        doomed, step, count = span
        if count == 0:
            return
        self._check_resizable()
        if step < 0:
            doomed, step = doomed + step * (count - 1), -step
        target = doomed
        if step > 1:
            # Each run of survivors slides down, which leaves one gap.
            for _ in range(count - 1):
                memory_move(self._data, target * width, self._data, (doomed + 1) * width, (step - 1) * width)
                target, doomed = target + step - 1, doomed + step
        self._splice(target * width, count * width, 0)

    def _repeat(self, times: int) -> None:
        self._overwrite(0, self._size, whole(repeated(self._span(), times)))


def reverse_bytes(data: Memory, low: int, end: int) -> None:
    high = exact_sub(end, 1)
    while low < high:
        byte = byte_at(data, low)
        set_byte(data, low, byte_at(data, high))
        set_byte(data, high, byte)
        low, high = exact_add(low, 1), exact_sub(high, 1)
