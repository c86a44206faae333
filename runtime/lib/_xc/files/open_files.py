"""The files in flash that are open.

littlefs would give each opening of a file a version of its own. Here they share one, as they do on Linux.
"""

from time._clocks import time_ns
from typing import Any

from _xc.binary.octets import new_memory
from _xc.files import littlefs
from _xc.files.errors import BAD_HANDLE, BUSY, checked, raise_error
from _xc.files.flags import FIRST_FILE
from _xc.intrinsics import i32, never_inline, shared

# By handle, from the first file's. littlefs points into them, so one is freed only after it is closed.
openings = list()


@shared
class File:
    """Its `_path` is `None` once it has been removed. `_error` is not zero if littlefs no longer has it open."""

    _error: i32
    _failures: i32
    _last_failure: i32

    def __init__(self, path: str, modified: int) -> None:
        self._path = path
        self._modified = modified
        self._memory = new_memory(littlefs.file_memory())
        self._error = self._failures = self._last_failure = 0

    @never_inline
    def _open(self, creates: bool) -> int:
        path = self._path
        result = (
            -self._last_failure if path is None else littlefs.open_file(self._memory, littlefs.c_path(path), creates)
        )
        self._error = -result
        return result

    def _close(self) -> None:
        if not self._error:
            littlefs.close(self._memory)
            self._error = BAD_HANDLE

    def _touch(self) -> None:
        self._modified = time_ns()
        littlefs.touch(self._memory, self._modified)

    def _lose_name(self) -> None:
        self._path = None
        if not self._error:
            self._touch()

    def _commit(self) -> None:
        if not self._error:
            self._after_change(littlefs.commit(self._memory))

    @never_inline
    def _after_change(self, result: int) -> None:
        """littlefs leaves a file in no known state after a failure, so it goes back to what was last committed."""
        if result < 0 and result != -BUSY:
            self._failures += 1
            self._last_failure = -result
            self._close()
            self._open(False)
        checked(result)


@shared
class Opening:
    _flags: i32
    _failures: i32

    def __init__(self, file: File, flags: int) -> None:
        self._file = file
        self._flags = flags
        self._failures = file._failures
        self._position = 0


def add(opening: Opening) -> int:
    index = 0
    while index < len(openings) and openings[index] is not None:
        index += 1
    if index == len(openings):
        openings.append(None)
    openings[index] = opening
    return FIRST_FILE + index


@never_inline
def opening_of(handle: int) -> Any:
    opening = openings[handle - FIRST_FILE] if FIRST_FILE <= handle < FIRST_FILE + len(openings) else None
    if opening is None:
        raise_error(BAD_HANDLE)
    return opening


def release(handle: int) -> None:
    file = opening_of(handle)._file
    openings[handle - FIRST_FILE] = None
    for other in openings:
        if other is not None and other._file is file:
            return
    file._close()


@never_inline
def file_at(path: str) -> Any:
    for opening in openings:
        if opening is not None and opening._file._path == path:
            return opening._file
    return None
