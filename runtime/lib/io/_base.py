"""The bases of all streams."""

from typing import Any, NoReturn

from _xc.binary.growable import Growable
from _xc.binary.octets import Span, put_span, whole
from _xc.containers.indexing import to_index
from _xc.control.iteration import stop_iteration
from _xc.control.raising import fail
from _xc.intrinsics import STOP, cold, extern, fresh, has_method, i32, inline, make, mistake, split
from _xc.text.builder import Builder


@extern("xc_heap_free")
def heap_free() -> i32: ...


def buffer_size() -> int:
    """CPython's, unless the heap is small."""
    return max(128, min(heap_free() >> 5, 8192))


class UnsupportedOperation(OSError, ValueError): ...


@cold
def refuse(operation: str) -> NoReturn:
    raise UnsupportedOperation(operation)


@inline
def size_of(size: Any) -> int:
    """Negative for no limit."""
    if size is None:
        return -1
    if not has_method(size, "__index__"):
        mistake(TypeError, "argument should be integer or None, not '{}'", size)
    return to_index(size)


@split
def room_in(buffer: Any) -> Span:
    if isinstance(buffer, bytes) or not has_method(buffer, "_span"):
        mistake(TypeError, "readinto() argument must be read-write bytes-like object, not {}", buffer)
    if not isinstance(buffer, Growable) and isinstance(buffer, memoryview) and buffer.readonly:
        fail(TypeError, "readinto() argument must be read-write bytes-like object, not memoryview")
    return buffer._span()


@inline
def no_bytes() -> Span:
    return whole(b""._data)


def bytes_of(span: Span) -> bytes:
    """For memory that will not change, which need not be copied if the span is all of it."""
    return make(bytes, span.data if span.length() == whole(span.data).length() else span.copy())


class IOBase:
    _is_closed = False
    _closed_complaint = "I/O operation on closed file."

    @property
    def closed(self) -> bool:
        return self._is_closed

    def _check_open(self) -> None:
        if self.closed:
            fail(ValueError, self._closed_complaint)

    def close(self) -> None:
        if not self._is_closed:
            try:
                self.flush()
            finally:
                self._is_closed = True

    def flush(self) -> None:
        if self._is_closed:
            fail(ValueError, "I/O operation on closed file.")

    def __enter__(self) -> Any:
        self._check_open()
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    def __iter__(self) -> Any:
        self._check_open()
        return self

    def _next(self) -> Any:
        line = self.readline()
        return line if len(line) else STOP

    def __next__(self) -> Any:
        line = self._next()
        if line is STOP:
            stop_iteration()
        return line

    def readable(self) -> bool:
        return False

    def writable(self) -> bool:
        return False

    def seekable(self) -> bool:
        return False

    def isatty(self) -> bool:
        self._check_open()
        return False

    def fileno(self) -> int:
        refuse("fileno")

    def seek(self, offset: Any, whence: Any = 0, /) -> int:
        refuse("seek")

    def tell(self) -> int:
        return self.seek(0, 1)

    def truncate(self, size: Any = None, /) -> int:
        refuse("truncate")

    def readline(self, size: Any = -1, /) -> Any:
        limit, line = size_of(size), Builder()
        while line._size != limit:
            piece = self.read(1)
            if not isinstance(piece, bytes):
                raise OSError(f"read() should have returned a bytes object, not '{type(piece).__name__}'")
            line.add_span(piece._span())
            if not piece or piece[-1] == 10:
                break
        return line.binary()

    @fresh
    def readlines(self, hint: Any = -1, /) -> Any:
        limit, lines, total = size_of(hint), [], 0
        for line in self:
            lines.append(line)
            total += len(line)
            if 0 < limit < total:
                break
        return lines

    def writelines(self, lines: Any, /) -> None:
        self._check_open()
        for line in lines:
            self.write(line)


class RawIOBase(IOBase):
    def read(self, size: Any = -1, /) -> Any:
        if to_index(size) < 0:
            return self.readall()
        buffer = bytearray(to_index(size))
        count = self.readinto(buffer)
        if count is None:
            return None
        if not 0 <= count <= len(buffer):
            fail(ValueError, f"readinto returned {count} outside buffer size {len(buffer)}")
        return make(bytes, buffer._span().part(0, count).copy())

    def readall(self) -> Any:
        result = Builder()
        while True:
            piece = self.read(buffer_size())
            if piece is None and result._size == 0:
                return None
            if piece is None or not piece:
                return result.binary()
            result.add_span(piece._span())

    def readinto(self, buffer: Any, /) -> int:
        raise NotImplementedError

    def write(self, data: Any, /) -> int:
        raise NotImplementedError


class BufferedIOBase(IOBase):
    def read(self, size: Any = -1, /) -> bytes:
        refuse("read")

    def read1(self, size: Any = -1, /) -> bytes:
        refuse("read1")

    def write(self, data: Any, /) -> int:
        refuse("write")

    def detach(self) -> Any:
        refuse("detach")

    def readinto(self, buffer: Any, /) -> int:
        return copy_into(buffer, self.read(room_in(buffer).length()))

    def readinto1(self, buffer: Any, /) -> int:
        return copy_into(buffer, self.read1(room_in(buffer).length()))


def copy_into(buffer: Any, data: bytes) -> int:
    room = room_in(buffer)
    if len(data) > room.length():
        fail(ValueError, f"read() returned too much data: {room.length()} bytes requested, {len(data)} returned")
    put_span(room.data, room.start, data._span())
    return len(data)


class TextIOBase(IOBase):
    encoding = None
    errors = None

    def read(self, size: Any = -1, /) -> str:
        refuse("read")

    def readline(self, size: Any = -1, /) -> str:
        refuse("readline")

    def write(self, text: Any, /) -> int:
        refuse("write")

    def detach(self) -> Any:
        refuse("detach")
