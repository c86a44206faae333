"""Listing, making and removing files and folders."""

from io._base import bytes_of
from io._raw import LARGEST_READ, read_handle, write_handle
from os._status import FILE, FOLDER, KIND_BITS, LINK, kind_of, stat
from os._system import fsdecode
from os.path import join, split
from typing import Any

from _xc.binary.octets import new_memory, span_of, whole
from _xc.containers.indexing import to_index
from _xc.control.iteration import Iterator
from _xc.files import storage
from _xc.files.errors import raise_error
from _xc.files.paths import fspath, path_for
from _xc.intrinsics import ABSENT, STOP, fresh, unsupported
from _xc.system.terminal import note_binary_use


def getcwd() -> str:
    return storage().real_path(".")


def chdir(path: Any) -> None:
    storage().change_folder(path_for("chdir", path))


@fresh
def listdir(path: Any = None) -> Any:
    folder = "." if path is None else path_for("listdir", path)
    return [name.encode() if isinstance(folder, bytes) else name for name in storage().list_folder(folder)]


def ilistdir(path: Any = "", /) -> Any:
    """MicroPython's: each name, with its kind, its inode and its size."""
    folder = fsdecode(path) or "."

    def entry(name: str) -> Any:
        fields = storage().status(join(folder, name), False)
        return (name, fields[0] & KIND_BITS, fields[1], fields[6])

    return map(entry, storage().list_folder(folder))


def mkdir(path: Any, mode: Any = ABSENT) -> None:
    check_mode(mode)
    storage().make_folder(path_for("mkdir", path))


def check_mode(mode: Any) -> None:
    if mode is not ABSENT:
        unsupported("a new folder cannot be given a mode", "leave the mode out")


def makedirs(name: Any, mode: Any = ABSENT, exist_ok: Any = False) -> None:
    check_mode(mode)
    path = fspath(name)
    parent, last = split(path.rstrip("/"))
    if parent and last and not kind_of(parent, True):
        try:
            makedirs(parent, exist_ok=exist_ok)
        except FileExistsError:
            pass
        if last == ".":
            return
    try:
        storage().make_folder(path)
    except OSError:
        if not exist_ok or kind_of(path, True) != FOLDER:
            raise


def rmdir(path: Any) -> None:
    storage().remove_folder(path_for("rmdir", path))


def removedirs(name: Any) -> None:
    path = fspath(name)
    storage().remove_folder(path)
    try:
        while path := split(path.rstrip("/"))[0]:
            storage().remove_folder(path)
    except OSError:
        pass


def remove(path: Any) -> None:
    storage().remove(path_for("remove", path))


def unlink(path: Any) -> None:
    storage().remove(path_for("unlink", path))


def rename(src: Any, dst: Any) -> None:
    storage().rename(path_for("rename", src), path_for("rename", dst))


def replace(src: Any, dst: Any) -> None:
    storage().rename(path_for("replace", src), path_for("replace", dst))


def sync() -> None:
    storage().sync()


def fsync(fd: Any) -> None:
    """It covers every open file."""
    storage().sync()


def read(fd: Any, length: Any, /) -> bytes:
    if to_index(length) < 0:
        raise_error(22)
    if fd == 0:
        note_binary_use(0)
    room = whole(new_memory(min(to_index(length), LARGEST_READ) if fd == 0 else to_index(length)))
    return bytes_of(room.part(0, read_handle(to_index(fd), room)))


def write(fd: Any, data: Any, /) -> int:
    return write_handle(to_index(fd), span_of(data))


def walk(top: Any, topdown: Any = True, onerror: Any = None, followlinks: Any = False) -> Any:
    root = fspath(top)
    try:
        names = storage().list_folder(root)
    except OSError as error:
        if onerror is not None:
            onerror(error)
        return
    folders, files = [], []
    for name in names:
        if kind_of(join(root, name), True) == FOLDER:
            folders.append(name)
        else:
            files.append(name)
    if topdown:
        yield root, folders, files
    for name in folders:
        path = join(root, name)
        if followlinks or kind_of(path, False) != LINK:
            yield from walk(path, topdown, onerror, followlinks)
    if not topdown:
        yield root, folders, files


def scandir(path: Any = None) -> Any:
    return ScandirIterator("." if path is None else path_for("scandir", path))


class ScandirIterator(Iterator):
    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._names = storage().list_folder(folder)
        self._names.reverse()

    def _next(self) -> Any:
        return DirEntry(self._folder, self._names.pop()) if self._names else STOP

    def close(self) -> None:
        self._names.clear()

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()


class DirEntry:
    def __init__(self, folder: str, name: str) -> None:
        self.name = name
        self.path = join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def is_dir(self, *, follow_symlinks: Any = True) -> bool:
        return kind_of(self.path, bool(follow_symlinks)) == FOLDER

    def is_file(self, *, follow_symlinks: Any = True) -> bool:
        return kind_of(self.path, bool(follow_symlinks)) == FILE

    def is_symlink(self) -> bool:
        return kind_of(self.path, False) == LINK

    def stat(self, *, follow_symlinks: Any = True) -> Any:
        return stat(self.path, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return storage().status(self.path, False)[1]
