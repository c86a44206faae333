"""Streams in memory."""

from io._base import BufferedIOBase, IOBase, TextIOBase, size_of
from io._lines import LINE_FEED, as_written, is_legal, line_end, with_line_feeds
from typing import Any

from _xc.binary.octets import Span, find_byte, new_memory, span_of, whole
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import fresh, make, mistake
from _xc.text.utf8 import count_characters, skip_characters, utf8_text


class InMemory(IOBase):
    def readable(self) -> bool:
        self._check_open()
        return True

    writable = readable
    seekable = readable

    def close(self) -> None:
        self._store.clear()
        self._is_closed = True

    def tell(self) -> int:
        self._check_open()
        return self._position

    def _pad(self, count: int) -> None:
        if count > 0:
            self._store._overwrite(len(self._store), 0, whole(new_memory(count)))


class BytesIO(InMemory, BufferedIOBase):
    def __init__(self, initial_bytes: Any = None) -> None:
        self._store = bytearray()
        self._position = 0
        if initial_bytes is not None:
            self._store._hold(span_of(initial_bytes).copy())

    def getvalue(self) -> bytes:
        self._check_open()
        return make(bytes, self._store._span().copy())

    @fresh
    def getbuffer(self) -> Any:
        self._check_open()
        return memoryview(self._store)

    def _next_bytes(self, limit: int) -> Span:
        self._check_open()
        span = self._store._span()
        start = min(self._position, span.length())
        return span.part(start, span.length() if limit < 0 else start + min(limit, span.length() - start))

    def _take(self, span: Span) -> bytes:
        self._position += span.length()
        return make(bytes, span.copy())

    def read(self, size: Any = -1, /) -> bytes:
        return self._take(self._next_bytes(size_of(size)))

    read1 = read

    def readline(self, size: Any = -1, /) -> bytes:
        span = self._next_bytes(size_of(size))
        end = find_byte(span, LINE_FEED)
        return self._take(span if end < 0 else span.part(0, end + 1))

    @fresh
    def readlines(self, size: Any = None, /) -> Any:
        """Unlike other streams, it stops on reaching the size."""
        limit, lines, total = size_of(size), [], 0
        while not 0 < limit <= total and (line := BytesIO.readline(self)):
            lines.append(line)
            total += len(line)
        return lines

    def write(self, data: Any, /) -> int:
        self._check_open()
        store, span = self._store, span_of(data)
        store._check_resizable()
        if span.length():
            self._pad(self._position - len(store))
            store._overwrite(self._position, min(span.length(), len(store) - self._position), span)
            self._position += span.length()
        return span.length()

    def seek(self, pos: Any, whence: Any = 0, /) -> int:
        offset, origin = to_index(pos), to_index(whence)
        self._check_open()
        if origin == 0 and offset < 0:
            fail(ValueError, f"negative seek value {offset}")
        if not 0 <= origin <= 2:
            fail(ValueError, f"invalid whence ({origin}, should be 0, 1 or 2)")
        self._position = max(offset + (0 if origin == 0 else self._position if origin == 1 else len(self._store)), 0)
        return self._position

    def truncate(self, size: Any = None, /) -> int:
        length, store = self._position if size is None else size_of(size), self._store
        self._check_open()
        store._check_resizable()
        if length < 0:
            fail(ValueError, f"negative size value {length}")
        if length < len(store):
            store._splice(length, len(store) - length, 0)
        return length


class StringIO(InMemory, TextIOBase):
    """The store is UTF-8. `_offset` is the byte at `_position`, or the end if that lies beyond the text."""

    _closed_complaint = "I/O operation on closed file"
    line_buffering = False

    def __init__(self, initial_value: Any = "", newline: Any = "\n") -> None:
        if newline is not None and not isinstance(newline, str):
            mistake(TypeError, "newline must be str or None, not {}", newline)
        if not is_legal(newline):
            fail(ValueError, f"illegal newline value: {newline!r}")
        self._store = bytearray()
        self._newline = newline
        self._characters = self._position = self._offset = 0
        if isinstance(initial_value, str):
            StringIO.write(self, initial_value)
            self._position = self._offset = 0
        elif initial_value is not None:
            mistake(TypeError, "initial_value must be str or None, not {}", initial_value)

    def flush(self) -> None:
        """Nothing is held back."""

    def getvalue(self) -> str:
        self._check_open()
        return make(str, self._store._span().copy(), self._characters)

    def _offset_after(self, offset: int, count: int) -> int:
        """That many characters follow the offset."""
        store = self._store
        return offset + count if len(store) == self._characters else skip_characters(store._data, offset, count)

    def _next_bytes(self, limit: int) -> Span:
        self._check_open()
        store = self._store
        is_limited = 0 <= limit < self._characters - self._position
        return Span(store._data, self._offset, self._offset_after(self._offset, limit) if is_limited else len(store))

    def _take(self, span: Span) -> str:
        text = utf8_text(span.copy())
        self._offset = span.end
        self._position += len(text)
        return text

    def read(self, size: Any = -1, /) -> str:
        return self._take(self._next_bytes(size_of(size)))

    def readline(self, size: Any = -1, /) -> str:
        span = self._next_bytes(size_of(size))
        end = line_end(span, 0, self._newline)
        return self._take(span if end < 0 else span.part(0, end))

    def write(self, text: Any, /) -> int:
        if not isinstance(text, str):
            mistake(TypeError, "string argument expected, got '{}'", text)
        self._check_open()
        span = whole(as_written(text._plain(), self._newline)._data)
        if self._newline is None:
            span = with_line_feeds(span)
        count = count_characters(span)
        if count:
            if self._position > self._characters:
                self._pad(self._position - self._characters)
                self._characters, self._offset = self._position, len(self._store)
            self._store._overwrite(self._offset, self._next_bytes(count).length(), span)
            self._offset += span.length()
            self._position += count
            self._characters = max(self._characters, self._position)
        return len(text)

    def seek(self, pos: Any, whence: Any = 0, /) -> int:
        position, origin = to_index(pos), to_index(whence)
        self._check_open()
        if not 0 <= origin <= 2:
            fail(ValueError, f"Invalid whence ({origin}, should be 0, 1 or 2)")
        if origin == 0 and position < 0:
            fail(ValueError, f"Negative seek position {position}")
        if origin != 0 and position != 0:
            raise OSError("Can't do nonzero cur-relative seeks")
        if origin != 1:
            self._position = self._characters if origin == 2 else position
            self._offset = self._offset_of(self._position)
        return self._position

    def _offset_of(self, position: int) -> int:
        return len(self._store) if position >= self._characters else self._offset_after(0, position)

    def truncate(self, pos: Any = None, /) -> int:
        length = self._position if pos is None else size_of(pos)
        self._check_open()
        if length < 0:
            fail(ValueError, f"Negative size value {length}")
        end = self._offset_of(length)
        self._store._splice(end, len(self._store) - end, 0)
        self._characters = min(self._characters, length)
        self._offset = min(self._offset, end)
        return length
