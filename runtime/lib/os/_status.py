"""What is known of a file, and of its volume."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.files import storage
from _xc.files.paths import path_for
from _xc.intrinsics import allocate, tuple_concat

KIND_BITS = 0xF000
FOLDER = 0x4000
FILE = 0x8000
LINK = 0xA000
BILLION = 1_000_000_000


def stat(path: Any, *, follow_symlinks: Any = True) -> Any:
    if isinstance(path, int):
        return fstat(path)
    return status_from(storage().status(path_for("stat", path), bool(follow_symlinks)))


def lstat(path: Any) -> Any:
    return status_from(storage().status(path_for("lstat", path), False))


def fstat(fd: Any) -> Any:
    return status_from(storage().file_status(to_index(fd)))


def status_from(fields: Any) -> Any:
    result = allocate(stat_result)
    result._contents = tuple_concat(fields[:7], (fields[7] // BILLION, fields[8] // BILLION, fields[9] // BILLION))
    result._nanoseconds = fields[7:]
    return result


def statvfs(path: Any) -> Any:
    result = allocate(statvfs_result)
    result._contents = storage().volume(path_for("statvfs", path))
    return result


def kind_of(path: Any, follows_link: bool) -> int:
    """Zero if it cannot be reached."""
    try:
        return storage().status(path_for("stat", path), follows_link)[0] & KIND_BITS
    except (OSError, ValueError):
        return 0


def seconds(nanoseconds: int) -> float:
    return nanoseconds // BILLION + nanoseconds % BILLION * 1e-9


def described(name: str, fields: str, numbers: Any) -> str:
    return name + "(" + ", ".join(f"{field}={number}" for field, number in zip(fields.split(" "), numbers)) + ")"


class stat_result(tuple):
    @property
    def st_mode(self) -> int:
        return self._contents[0]

    @property
    def st_ino(self) -> int:
        return self._contents[1]

    @property
    def st_dev(self) -> int:
        return self._contents[2]

    @property
    def st_nlink(self) -> int:
        return self._contents[3]

    @property
    def st_uid(self) -> int:
        return self._contents[4]

    @property
    def st_gid(self) -> int:
        return self._contents[5]

    @property
    def st_size(self) -> int:
        return self._contents[6]

    @property
    def st_atime(self) -> float:
        return seconds(self._nanoseconds[0])

    @property
    def st_mtime(self) -> float:
        return seconds(self._nanoseconds[1])

    @property
    def st_ctime(self) -> float:
        return seconds(self._nanoseconds[2])

    @property
    def st_atime_ns(self) -> int:
        return self._nanoseconds[0]

    @property
    def st_mtime_ns(self) -> int:
        return self._nanoseconds[1]

    @property
    def st_ctime_ns(self) -> int:
        return self._nanoseconds[2]

    def __repr__(self) -> str:
        fields = "st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime"
        return described("os.stat_result", fields, self._contents)


class statvfs_result(tuple):
    @property
    def f_bsize(self) -> int:
        return self._contents[0]

    @property
    def f_frsize(self) -> int:
        return self._contents[1]

    @property
    def f_blocks(self) -> int:
        return self._contents[2]

    @property
    def f_bfree(self) -> int:
        return self._contents[3]

    @property
    def f_bavail(self) -> int:
        return self._contents[4]

    @property
    def f_files(self) -> int:
        return self._contents[5]

    @property
    def f_ffree(self) -> int:
        return self._contents[6]

    @property
    def f_favail(self) -> int:
        return self._contents[7]

    @property
    def f_flag(self) -> int:
        return self._contents[8]

    @property
    def f_namemax(self) -> int:
        return self._contents[9]

    def __repr__(self) -> str:
        fields = "f_bsize f_frsize f_blocks f_bfree f_bavail f_files f_ffree f_favail f_flag f_namemax"
        return described("os.statvfs_result", fields, self._contents)
