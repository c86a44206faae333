"""The files of the host, under `xc run`."""

from typing import Any

from _xc.binary.octets import Span, concatenated, whole
from _xc.files.errors import checked, raise_error
from _xc.files.paths import path_bytes
from _xc.intrinsics import Memory, memory_length
from _xc.system import services
from _xc.system.services import ask, exchange, names_in, reply, ten_numbers_in
from _xc.text.utf8 import utf8_text


def open_file(path: Any, flags: int) -> int:
    return about_path(services.OPEN, path, flags)


def close(handle: int) -> None:
    checked(ask(services.CLOSE, handle))


def commit(handle: int) -> None:
    """The host's own system has all that was written."""


def read(handle: int, room: Span) -> int:
    """Fills all the room, unless the file ends first, and gives the count."""
    done = 0
    while done < room.length():
        count = checked(exchange(services.READ, handle, 0, room.part(done, room.length())))
        if count == 0:
            break
        done += count
    return done


def write(handle: int, data: Span) -> None:
    done = 0
    while done < data.length():
        done += checked(exchange(services.WRITE, handle, 0, data.part(done, data.length())))


def seek(handle: int, offset: int, whence: int) -> int:
    return checked(ask(services.SEEK + whence, handle, offset))


def truncate(handle: int, size: int) -> None:
    checked(ask(services.TRUNCATE, handle, size))


def sync() -> None:
    checked(ask(services.SYNC))


def file_status(handle: int) -> tuple:
    """The fields of `os.stat_result`, with the times in nanoseconds."""
    return ten_numbers_in(whole_reply(checked(ask(services.FILE_STATUS, handle))))


def status(path: Any, follows_link: bool) -> tuple:
    return ten_numbers_in(whole_reply(about_path(services.STATUS if follows_link else services.LINK_STATUS, path)))


def volume(path: Any) -> tuple:
    """The fields of `os.statvfs_result`."""
    return ten_numbers_in(whole_reply(about_path(services.VOLUME, path)))


def list_folder(path: Any) -> list[str]:
    return names_in(whole_reply(about_path(services.LIST, path)))


def make_folder(path: Any) -> None:
    about_path(services.MAKE_FOLDER, path)


def remove_folder(path: Any) -> None:
    about_path(services.REMOVE_FOLDER, path)


def remove(path: Any) -> None:
    about_path(services.REMOVE, path)


def rename(old: Any, new: Any) -> None:
    both = whole(concatenated(path_bytes(old), path_bytes(new)))
    checked(exchange(services.RENAME, 0, memory_length(old._data), both), old, new)


def change_folder(path: Any) -> None:
    about_path(services.CHANGE_FOLDER, path)


def real_path(path: Any) -> str:
    return utf8_text(whole_reply(about_path(services.REAL_PATH, path)))


def about_path(service: int, path: Any, number: int = 0) -> int:
    return checked(exchange(service, 0, number, path_bytes(path)), path)


def whole_reply(length: int) -> Memory:
    data = reply(length)
    if memory_length(data) != length:
        raise_error(19)
    return data
