"""The files in the board's flash, with the rules and the errors of Linux where littlefs has its own."""

from typing import Any

from _xc.binary.octets import Span, new_memory
from _xc.board import FILES_SIZE
from _xc.files import flags, littlefs, open_files
from _xc.files.errors import (
    BAD_HANDLE,
    BUSY,
    EXISTS,
    INVALID,
    IS_FOLDER,
    MISSING,
    NAME_TOO_LONG,
    NOT_FOLDER,
    TOO_LARGE,
    checked,
    raise_error,
)
from _xc.files.littlefs import BLOCK_SIZE, LARGEST_FILE, LONGEST_NAME, c_path
from _xc.files.open_files import File, Opening, file_at, opening_of
from _xc.files.paths import path_bytes
from _xc.intrinsics import extern, memory_length, never_inline
from _xc.system.services import names_in

# The modes that MicroPython gives, which have no permissions.
FILE_MODE = 0x8000
FOLDER_MODE = 0x4000

# Like every path that has been resolved, it has a slash before each name, so the root is empty.
working_folder = ""


@extern("xc_is_ending")
def is_ending() -> bool: ...


def text_of(path: Any) -> str:
    path_bytes(path)
    return path if isinstance(path, str) else path.decode()


@never_inline
def resolve(text: str) -> tuple[int, str]:
    """Gives zero or an error, and the whole path. What it names need not exist."""
    littlefs.mount()
    result = "" if text.startswith("/") else working_folder
    for name in text.split("/"):
        if name == "." or name == "..":
            if (kind := littlefs.status(result)[0]) != 1:
                return kind or -NOT_FOLDER, result
            if name == "..":
                result = result.rpartition("/")[0]
        elif memory_length(name._data) > LONGEST_NAME:
            return -NAME_TOO_LONG, result
        elif name:
            result += "/" + name
    if text.endswith("/") and littlefs.status(result)[0] == 0:
        return -NOT_FOLDER, result
    return (0 if text else -MISSING), result


def resolved(path: Any) -> str:
    error, result = resolve(text_of(path))
    checked(error, path)
    return result


def open_file(path: Any, how: int) -> int:
    if how & flags.CREATE and text_of(path).endswith("/"):
        raise_error(IS_FOLDER, path)
    name = resolved(path)
    kind, _, modified = littlefs.status(name)
    if kind >= 0 and how & flags.EXCLUSIVE:
        raise_error(EXISTS, path)
    known = file_at(name)
    file = File(name, modified) if known is None else known
    # Nothing allocates between opening the file and holding on to it.
    handle = open_files.add(Opening(file, how))
    try:
        if known is None or file._error:
            checked(file._open(how & flags.CREATE != 0), path)
        if how & flags.TRUNCATE:
            truncate(handle, 0)
        elif kind < 0:
            file._touch()
    except BaseException:
        open_files.release(handle)
        raise
    return handle


def close(handle: int) -> None:
    try:
        commit(handle)
    finally:
        open_files.release(handle)


@never_inline
def commit(handle: int) -> None:
    """What has been written will outlast a power cut."""
    opening = opening_of(handle)
    if opening._flags & flags.WRITE:
        opening._file._commit()


def sync() -> None:
    for opening in open_files.openings:
        if opening is not None:
            opening._file._commit()


@never_inline
def usable(handle: int, purpose: int) -> Any:
    opening = opening_of(handle)
    file = opening._file
    checked(-file._error if opening._flags & purpose else -BAD_HANDLE)
    # The file has gone back to an earlier state, in which this opening's position means nothing.
    if purpose == flags.WRITE and opening._failures != file._failures and not opening._flags & flags.APPEND:
        raise_error(file._last_failure)
    return opening


def read(handle: int, room: Span) -> int:
    opening = usable(handle, flags.READ)
    position = min(opening._position, LARGEST_FILE)
    count = checked(littlefs.read(opening._file._memory, position, room.data, room.start, room.length()))
    opening._position += count
    return count


def write(handle: int, data: Span) -> None:
    opening = usable(handle, flags.WRITE)
    file = opening._file
    if data.length() == 0:
        return
    position = littlefs.size(file._memory) if opening._flags & flags.APPEND else opening._position
    checked(-TOO_LARGE if position > LARGEST_FILE - data.length() else 0)
    file._touch()
    file._after_change(littlefs.write(file._memory, position, data.data, data.start, data.length()))
    opening._position = position + data.length()
    if is_ending():
        file._commit()


def seek(handle: int, offset: int, whence: int) -> int:
    opening = usable(handle, flags.READ | flags.WRITE)
    position = offset + (
        0 if whence == 0 else opening._position if whence == 1 else littlefs.size(opening._file._memory)
    )
    checked(-INVALID if position < 0 else 0)
    opening._position = position
    return position


@never_inline
def truncate(handle: int, size: int) -> None:
    file = usable(handle, flags.WRITE)._file
    checked(-INVALID if size < 0 else -TOO_LARGE if size > LARGEST_FILE else 0)
    file._touch()
    file._after_change(littlefs.truncate(file._memory, size))


def status_fields(is_folder: int, size: int, modified: int) -> tuple:
    return (FOLDER_MODE if is_folder else FILE_MODE, 0, 0, 1, 0, 0, size, modified, modified, modified)


def file_status(handle: int) -> tuple:
    file = usable(handle, flags.READ | flags.WRITE)._file
    return status_fields(0, littlefs.size(file._memory), file._modified)


def status(path: Any, follows_link: bool) -> tuple:
    name = resolved(path)
    kind, size, modified = littlefs.status(name)
    file = file_at(name)
    if file is not None and not file._error:
        size, modified = littlefs.size(file._memory), file._modified
    return status_fields(checked(kind, path), size, modified)


def volume(path: Any) -> tuple:
    real_path(path)
    blocks = FILES_SIZE // BLOCK_SIZE
    free = max(blocks - checked(littlefs.used_blocks(), path), 0)
    return (BLOCK_SIZE, BLOCK_SIZE, blocks, free, free, 0, 0, 0, 0, LONGEST_NAME)


def list_folder(path: Any) -> list[str]:
    name, names = c_path(resolved(path)), b""._data
    while (length := checked(littlefs.list_names(name, names, memory_length(names)), path)) != memory_length(names):
        names = new_memory(length)
    return names_in(names)


def make_folder(path: Any) -> None:
    error, name = resolve(text_of(path))
    is_file = error == -NOT_FOLDER and littlefs.status(name)[0] == 0 and text_of(path).endswith("/")
    checked(-EXISTS if is_file else error or littlefs.make_folder(c_path(name)), path)


def is_special(path: Any, name: str) -> bool:
    """Whether it is the root, or ends in `.` or `..`."""
    last = text_of(path).rstrip("/").rpartition("/")[2]
    return not name or last == "." or last == ".."


def remove_folder(path: Any) -> None:
    name = resolved(path)
    checked(-NOT_FOLDER if checked(littlefs.status(name)[0], path) == 0 else 0, path)
    checked(-INVALID if is_special(path, name) else littlefs.remove(c_path(name), True), path)


def remove(path: Any) -> None:
    name = resolved(path)
    checked(-IS_FOLDER if littlefs.status(name)[0] == 1 else littlefs.remove(c_path(name), False), path)
    if (file := file_at(name)) is not None:
        file._lose_name()


def rename(old: Any, new: Any) -> None:
    (first_error, old_name), (second_error, new_name) = resolve(text_of(old)), resolve(text_of(new))
    is_folder = checked(first_error or second_error or littlefs.status(old_name)[0], old, new)
    if is_special(old, old_name) or is_special(new, new_name):
        raise_error(BUSY, old, new)
    if not is_folder and text_of(new).endswith("/"):
        raise_error(NOT_FOLDER, old, new)
    # littlefs would allow it, and lose the folder.
    if is_folder and new_name.startswith(old_name + "/"):
        raise_error(INVALID, old, new)
    if old_name != new_name:
        checked(move(old_name, new_name, is_folder), old, new)


def move(old: str, new: str, is_folder: int) -> int:
    """littlefs takes an open file that is renamed for one that was removed, so it is closed meanwhile."""
    global working_folder
    moved, replaced, old_path, new_path = file_at(old), file_at(new), c_path(old), c_path(new)
    if moved is not None:
        moved._commit()
        moved._close()
    result = littlefs.rename(old_path, new_path, is_folder)
    if result == 0:
        if replaced is not None:
            replaced._lose_name()
        working_folder = after_move(working_folder, old, new)
        for opening in open_files.openings:
            if opening is not None and (path := opening._file._path) is not None:
                opening._file._path = after_move(path, old, new)
    if moved is not None:
        moved._open(False)
    return result


def after_move(path: str, old: str, new: str) -> str:
    return new + path[len(old) :] if (path + "/").startswith(old + "/") else path


def change_folder(path: Any) -> None:
    global working_folder
    name = resolved(path)
    checked(-NOT_FOLDER if checked(littlefs.status(name)[0], path) == 0 else 0, path)
    working_folder = name


def real_path(path: Any) -> str:
    name = resolved(path)
    checked(littlefs.status(name)[0], path)
    return name or "/"
