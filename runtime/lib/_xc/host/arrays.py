"""numpy's values, and bytes that can change."""

from typing import Any

from _xc.control.reporting import write_bytes
from _xc.host import sending, windows
from _xc.host.watching import WatchedMemory, written_start, written_stop
from _xc.host.wire import (
    DATA,
    read_size,
    receive_bytes,
    the_scratch,
    write_byte,
    write_memory,
    write_size,
    write_str,
)
from _xc.intrinsics import Memory, class_of, get_attribute, has_method, lang, memory_length, memory_new

SCALAR = 0
MADE = 1
VIEW = 2


@lang("read_scalar")
def read_scalar(cls: Any) -> Any:
    receive_bytes(the_scratch(), 0, cls._size)
    return cls._load(the_scratch(), 0)


@lang("new_watched")
def new_watched() -> WatchedMemory:
    length = read_size()
    return WatchedMemory(memory_new(length) if length >= 0 else windows.memory_at(read_size()))


@lang("fill_watched")
def fill_watched(data: WatchedMemory) -> None:
    receive_bytes(data, 0, memory_length(data))


def send_numpy(subject: Any) -> None:
    write_str(subject.dtype.name)
    if not has_method(subject, "reshape"):
        write_byte(SCALAR)
        write_size(class_of(subject)._size)
        subject._store(the_scratch(), 0)
        write_bytes(DATA, the_scratch(), 0, class_of(subject)._size)
        return
    handle = None if sending.copies else get_attribute(subject._data, "_host_handle", None)
    write_byte(MADE if handle is None else VIEW)
    sending.send(subject.shape)
    if handle is None:
        sending.send((subject.strides, subject._depth, bool(subject._writeable)))
        if subject.size:
            windows.send_window(subject, sending.is_keeping())
    else:
        write_size(handle)
        sending.send((subject._offset, subject.strides, subject._depth == 0))


def send_written_bytes(data: Memory, length: int, is_whole: bool) -> None:
    stop = length if is_whole else min(written_stop(data), length)
    start = 0 if is_whole else min(written_start(data), stop)
    write_size(length)
    write_size(start)
    write_memory(data, start, stop - start)
