"""`FileIO`: a file or a standard stream, with no buffer."""

from io._base import RawIOBase, buffer_size, bytes_of, refuse, room_in, size_of
from time._clocks import rest
from typing import Any

from _xc.binary.octets import Span, new_memory, span_of, whole
from _xc.board import FILES_DRIVER
from _xc.containers.indexing import to_index
from _xc.control import reporting
from _xc.control.raising import fail
from _xc.files import storage
from _xc.files.errors import checked, raise_error
from _xc.files.flags import APPEND, CREATE, EXCLUSIVE, FIRST_FILE, READ, TRUNCATE, WRITE
from _xc.files.paths import fspath
from _xc.intrinsics import Const, allocate, extern, keep_alive, mistake
from _xc.system import services
from _xc.system.printing import xc_write
from _xc.system.terminal import note_binary_use
from _xc.text.builder import Builder

TRY_AGAIN = -11
NO_HOST = -19
# Of stdin, as from a pipe on Linux.
LARGEST_READ = 65536
STDIN_POLL_NS = 5_000_000


@extern("xc_is_ending")
def is_ending() -> bool: ...


class FileIO(RawIOBase):
    _closed_complaint = "I/O operation on closed file"
    # Garbage is finalized in any order, so a buffer that has yet to be flushed keeps the file open.
    _has_buffer = False
    _is_dropped = False
    # For one that failed to open.
    _handle = 0

    def __init__(self, file: Any, mode: Const = "r", closefd: Any = True) -> None:
        self._owns_handle = False
        if not isinstance(mode, str):
            mistake(TypeError, "FileIO() argument 'mode' must be str, not {}", mode)
        self._flags = flags_of(mode)
        if isinstance(file, int):
            if file < 0:
                fail(ValueError, "negative file descriptor")
            if file >= FIRST_FILE:
                storage().file_status(file)
            self._handle = to_index(file)
            self.name = file
        else:
            if not closefd:
                fail(ValueError, "Cannot use closefd=False with file name")
            path = fspath(file)
            self._handle = storage().open_file(path, self._flags)
            self.name = path
        self._owns_handle = bool(closefd)
        if "a" in mode and self._handle >= FIRST_FILE:
            self._after(storage().seek(self._handle, 0, 2))

    def _after(self, result: Any) -> Any:
        """Wraps each use of the handle. The file would otherwise be freed, and so closed, once that had been read."""
        keep_alive(self)
        return result

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            if self._owns_handle and self._handle >= FIRST_FILE:
                storage().close(self._handle)

    def _finalize(self) -> None:
        """At the program's end the file stays open, since another finalizer may yet write to it."""
        self._is_dropped = True
        try:
            if is_ending():
                self._commit()
            elif not self._has_buffer:
                FileIO.close(self)
        except OSError as error:
            # Only in flash does closing write anything.
            if FILES_DRIVER != "":
                report_ignored(error)

    def flush(self) -> None:
        self._check_open()
        self._commit()

    def _commit(self) -> None:
        if FILES_DRIVER != "" and not self._is_closed and self._handle >= FIRST_FILE:
            self._after(storage().commit(self._handle))

    @property
    def closefd(self) -> bool:
        return self._owns_handle

    @property
    def mode(self) -> str:
        flags = self._flags
        plus = "+" if flags & READ and flags & WRITE else ""
        if flags & (EXCLUSIVE | APPEND):
            return ("xb" if flags & EXCLUSIVE else "ab") + plus
        return "rb" + plus if flags & READ else "wb"

    def __repr__(self) -> str:
        if self._is_closed:
            return "<_io.FileIO [closed]>"
        return f"<_io.FileIO name={self.name!r} mode='{self.mode}' closefd={self._owns_handle}>"

    def fileno(self) -> int:
        self._check_open()
        return self._handle

    def isatty(self) -> bool:
        return is_terminal(self.fileno())

    def readable(self) -> bool:
        self._check_open()
        return self._flags & READ != 0

    def writable(self) -> bool:
        self._check_open()
        return self._flags & WRITE != 0

    def seekable(self) -> bool:
        return self.fileno() >= FIRST_FILE

    def seek(self, offset: Any, whence: Any = 0, /) -> int:
        if not self.seekable():
            raise_error(29)
        if not 0 <= to_index(whence) <= 2:
            raise_error(22)
        return self._after(storage().seek(self._handle, to_index(offset), to_index(whence)))

    def truncate(self, size: Any = None, /) -> int:
        if not self.writable():
            refuse("File not open for writing")
        length = self.tell() if size is None else to_index(size)
        self._after(storage().truncate(self._handle, length))
        return length

    def _fill(self, room: Span) -> int:
        if not self.readable():
            refuse("File not open for reading")
        return self._after(read_handle(self._handle, room))

    def _bytes_left(self) -> int:
        return max(storage().file_status(self._handle)[6] - self.tell(), 0)

    def _read_up_to(self, count: int) -> bytes:
        room = whole(new_memory(count))
        return bytes_of(room.part(0, self._fill(room)))

    def read(self, size: Any = -1, /) -> bytes:
        count = size_of(size)
        if count < 0:
            return self.readall()
        if count > 8192:
            count = min(count, self._bytes_left() if self.seekable() else LARGEST_READ)
        return self._read_up_to(count)

    def readall(self) -> bytes:
        if self.seekable():
            return self._read_up_to(self._bytes_left())
        result = Builder()
        while piece := self._read_up_to(buffer_size()):
            result.add_span(piece._span())
        return result.binary()

    def readinto(self, buffer: Any, /) -> int:
        return self._fill(room_in(buffer))

    def write(self, data: Any, /) -> int:
        count = self._put(span_of(data))
        self._commit()
        return count

    def _put(self, span: Span) -> int:
        if not self.writable():
            refuse("File not open for writing")
        return self._after(write_handle(self._handle, span))


def report_ignored(error: Any) -> None:
    reporting.write_error("Exception ignored in a file that was being freed:\n")
    reporting.describe(error)


def flags_of(mode: str) -> int:
    flags = kinds = pluses = 0
    for letter in mode.encode():
        if letter == ord("+"):
            flags |= READ | WRITE
            pluses += 1
        elif letter != ord("b"):
            flags |= flags_of_kind(letter, mode)
            kinds += 1
    if kinds != 1 or pluses > 1:
        fail(ValueError, "Must have exactly one of create/read/write/append mode and at most one plus")
    return flags


def flags_of_kind(letter: int, mode: str) -> int:
    if letter == ord("r"):
        return READ
    if letter == ord("w"):
        return WRITE | CREATE | TRUNCATE
    if letter == ord("a"):
        return WRITE | CREATE | APPEND
    if letter == ord("x"):
        return WRITE | CREATE | EXCLUSIVE
    fail(ValueError, "invalid mode: " + mode)


def standard_file(handle: int) -> Any:
    file = allocate(FileIO)
    file._owns_handle = False
    file._flags = WRITE if handle else READ
    file._handle = handle
    file.name = "<stdin>" if handle == 0 else "<stdout>" if handle == 1 else "<stderr>"
    return file


def is_terminal(handle: int) -> bool:
    return services.ask(services.IS_TERMINAL, handle) > 0


def read_handle(handle: int, room: Span) -> int:
    return read_stdin(room) if handle == 0 else storage().read(handle, room)


def write_handle(handle: int, data: Span) -> int:
    if 0 < handle < FIRST_FILE:
        note_binary_use(handle)
        xc_write(handle, data.data, data.start, data.length())
    else:
        storage().write(handle, data)
    return data.length()


def read_stdin(room: Span) -> int:
    """Waits for at least one byte. With no host, stdin is empty."""
    while room.length() and (count := services.exchange(services.READ, 0, 0, room)) != NO_HOST:
        if count != TRY_AGAIN:
            return checked(count)
        rest(STDIN_POLL_NS)
    return 0
