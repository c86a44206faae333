"""Binary files with a buffer."""

from io._base import BufferedIOBase, RawIOBase, bytes_of, no_bytes, refuse, size_of
from io._raw import FileIO, report_ignored
from typing import Any

from _xc.binary.octets import Span, concatenated, find_byte, span_of
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import keep_alive, make
from _xc.text.builder import Builder


class Buffered(BufferedIOBase):
    """`_ahead` has been read from the raw stream but not taken. It is empty while anything waits to be written."""

    _is_detached = False

    def _attach(self, raw: Any, buffer_size: Any) -> None:
        self._raw = raw
        self._ahead = no_bytes()
        self._capacity = to_index(buffer_size)
        if self._capacity <= 0:
            fail(ValueError, "buffer size must be strictly positive")

    @property
    def raw(self) -> Any:
        if self._is_detached:
            fail(ValueError, "raw stream has been detached")
        return self._raw

    @property
    def closed(self) -> bool:
        return self.raw.closed

    @property
    def name(self) -> Any:
        return self.raw.name

    @property
    def mode(self) -> Any:
        return self.raw.mode

    def __repr__(self) -> str:
        name = f" name={self._raw.name!r}" if hasattr(self._raw, "name") else ""
        return f"<_io.{type(self).__name__}{name}>"

    def _require_open(self, operation: str) -> None:
        if self.closed:
            fail(ValueError, operation + " of closed file")

    def _drain(self) -> None:
        """Writes what waits."""

    def _give_back(self) -> None:
        """Puts the raw stream where the program believes it is."""
        self._drain()
        if self._ahead.length():
            self._raw.seek(-self._ahead.length(), 1)
            self._ahead = no_bytes()

    def flush(self) -> None:
        self.raw.flush()

    def close(self) -> None:
        if not self.closed:
            try:
                self.flush()
            finally:
                self._raw.close()

    def detach(self) -> Any:
        self.flush()
        self._is_detached = True
        return self._raw

    def fileno(self) -> int:
        return self.raw.fileno()

    def isatty(self) -> bool:
        return self.raw.isatty()

    def seekable(self) -> bool:
        return self.raw.seekable()

    def tell(self) -> int:
        return self.raw.tell() - self._ahead.length()

    def seek(self, offset: Any, whence: Any = 0, /) -> int:
        origin = to_index(whence)
        if not 0 <= origin <= 2:
            fail(ValueError, f"whence value {origin} unsupported")
        self._require_open("seek")
        if not self._raw.seekable():
            refuse("File or stream is not seekable.")
        self._drain()
        position = self._raw.seek(to_index(offset) - (self._ahead.length() if origin == 1 else 0), origin)
        self._ahead = no_bytes()
        return position

    def truncate(self, size: Any = None, /) -> int:
        self._require_open("truncate")
        if not self.writable():
            refuse("truncate")
        self._give_back()
        return self._raw.truncate(size)


class Reading(Buffered):
    def readable(self) -> bool:
        return self.raw.readable()

    def _fetch(self, count: int) -> Span:
        """One read of the raw stream."""
        self._drain()
        raw = self._raw
        data = raw.read(count) if isinstance(raw, FileIO) else RawIOBase.read(raw, count)
        if data is None:
            stop_unsupported("a buffer needs a raw stream that blocks")
        return data._span()

    def _take(self, count: int) -> Span:
        ahead = self._ahead
        count = min(count, ahead.length())
        self._ahead = ahead.part(count, ahead.length())
        return ahead.part(0, count)

    def _has_more(self) -> bool:
        if self._ahead.length() == 0:
            self._ahead = self._fetch(max(self._capacity, 1))
        return self._ahead.length() != 0

    def read(self, size: Any = -1, /) -> bytes:
        count = size_of(size)
        if count < -1:
            fail(ValueError, "read length must be non-negative or -1")
        self._require_open("read")
        if count < 0:
            first, rest = self._take(self._ahead.length()), self._fetch(-1)
            return make(bytes, concatenated(first, rest)) if first.length() else bytes_of(rest)
        piece = self._piece(count)
        if piece.length() == count or piece.length() == 0:
            return bytes_of(piece)
        result = Builder()
        while piece.length():
            result.add_span(piece)
            piece = self._piece(count - result._size)
        return result.binary()

    def _piece(self, count: int) -> Span:
        if self._ahead.length() == 0 and count >= self._capacity:
            return self._fetch(count)
        return self._take(count) if count and self._has_more() else no_bytes()

    def read1(self, size: Any = -1, /) -> bytes:
        count = self._capacity if to_index(size) < 0 else to_index(size)
        self._require_open("read")
        return bytes_of(self._take(count) if self._ahead.length() or count == 0 else self._fetch(count))

    def peek(self, size: Any = 0, /) -> bytes:
        self._require_open("peek")
        self._has_more()
        return bytes_of(self._ahead)

    def readline(self, size: Any = -1, /) -> bytes:
        limit, line = size_of(size), Builder()
        self._require_open("readline")
        while line._size != limit and self._has_more():
            count = self._ahead.length() if limit < 0 else min(limit - line._size, self._ahead.length())
            end = find_byte(self._ahead.part(0, count), 10)
            line.add_span(self._take(count if end < 0 else end + 1))
            if end >= 0:
                break
        return line.binary()


class Writing(Buffered):
    _unwritten = None

    def _begin_writing(self) -> None:
        self._unwritten = Builder()
        if isinstance(self._raw, FileIO):
            self._raw._has_buffer = True

    def writable(self) -> bool:
        return self.raw.writable()

    def write(self, data: Any, /) -> int:
        span, unwritten = span_of(data), self._unwritten
        if self.closed or unwritten is None:
            fail(ValueError, "write to closed file")
        if self._ahead.length() or unwritten._size + span.length() > self._capacity:
            self._give_back()
        if span.length() > self._capacity:
            self._send(span)
        else:
            unwritten.add_span(span)
        keep_alive(self)
        return span.length()

    def _drain(self) -> None:
        unwritten = self._unwritten
        if unwritten is not None and unwritten._size:
            self._send(Span(unwritten._data, 0, unwritten._size))
            unwritten._size = 0
            keep_alive(self)

    def _send(self, span: Span) -> None:
        raw = self._raw
        while span.length():
            count = raw._put(span) if type(raw) is FileIO else raw.write(make(bytes, span.copy()))
            if count is None:
                stop_unsupported("a buffer needs a raw stream that blocks")
            if not 0 <= count <= span.length():
                raise OSError(
                    f"raw write() returned invalid length {count} (should have been between 0 and {span.length()})"
                )
            span = span.part(count, span.length())

    def flush(self) -> None:
        self._require_open("flush")
        self._give_back()
        if isinstance(raw := self._raw, FileIO):
            raw._commit()

    def tell(self) -> int:
        unwritten = self._unwritten
        return Buffered.tell(self) + (0 if unwritten is None else unwritten._size)

    def _finalize(self) -> None:
        """At the program's end, another finalizer may write later. That then goes straight through."""
        if self._unwritten is None:
            return
        raw = self._raw
        try:
            if not raw.closed:
                self._drain()
        except Exception as error:
            report_ignored(error)
        self._capacity = 0
        if isinstance(raw, FileIO):
            raw._has_buffer = False
            if raw._is_dropped:
                raw._finalize()


class BufferedReader(Reading):
    def __init__(self, raw: Any, buffer_size: Any = 8192) -> None:
        self._attach(raw, buffer_size)
        if not raw.readable():
            refuse("File or stream is not readable.")


class BufferedWriter(Writing):
    def __init__(self, raw: Any, buffer_size: Any = 8192) -> None:
        self._attach(raw, buffer_size)
        if not raw.writable():
            refuse("File or stream is not writable.")
        self._begin_writing()


class BufferedRandom(Writing, Reading):
    def __init__(self, raw: Any, buffer_size: Any = 8192) -> None:
        self._attach(raw, buffer_size)
        if not raw.seekable():
            refuse("File or stream is not seekable.")
        if not raw.readable():
            refuse("File or stream is not readable.")
        if not raw.writable():
            refuse("File or stream is not writable.")
        self._begin_writing()
