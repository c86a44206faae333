"""The part of `os` that touches no file."""

from abc import abstractmethod
from io._base import bytes_of
from typing import Any

from _xc import board
from _xc.binary.octets import new_memory, whole
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.files.errors import words_for
from _xc.files.paths import fspath
from _xc.intrinsics import allocate, structural
from _xc.system.versions import RELEASE
from machine._entropy import fill_securely

# It starts empty: the host's variables may hold secrets, and a board would not have them.
environ = dict()


def getenv(key: str, default: Any = None) -> Any:
    return environ.get(key, default)


@structural("__fspath__")
class PathLike:
    @abstractmethod
    def __fspath__(self) -> Any:
        raise NotImplementedError


def fsencode(filename: Any) -> bytes:
    path = fspath(filename)
    return path.encode() if isinstance(path, str) else path


def fsdecode(filename: Any) -> str:
    path = fspath(filename)
    return path if isinstance(path, str) else path.decode()


def strerror(code: Any, /) -> str:
    words = words_for(to_index(code))
    if not words:
        stop_unsupported("`os.strerror` has words only for the errors of files")
    return words


def urandom(size: Any, /) -> bytes:
    if to_index(size) < 0:
        fail(ValueError, "negative argument not allowed")
    room = whole(new_memory(to_index(size)))
    if not fill_securely(room):
        fail(NotImplementedError, "this chip has no source of randomness, and there is no host")
    return bytes_of(room)


class uname_result(tuple):
    @property
    def sysname(self) -> str:
        return self._contents[0]

    @property
    def nodename(self) -> str:
        return self._contents[1]

    @property
    def release(self) -> str:
        return self._contents[2]

    @property
    def version(self) -> str:
        return self._contents[3]

    @property
    def machine(self) -> str:
        return self._contents[4]

    def __repr__(self) -> str:
        fields = "sysname={!r}, nodename={!r}, release={!r}, version={!r}, machine={!r}"
        return "posix.uname_result(" + fields.format(*self._contents) + ")"


def uname() -> Any:
    """The machine is the family of the board's chip, or nothing on a bare processor."""
    result = allocate(uname_result)
    result._contents = ("xc", "xc", RELEASE, "xc " + RELEASE, board.FAMILY)
    return result
