"""The arrays that the kernel made and the host has a copy of. No write to one is noticed, so each message has them all.

A *window* is the bytes of one array or view. Its key is a row of words: the address of its memory, an offset, the size
of a run of bytes, and then a length and a stride for each axis along which runs repeat.
"""

from typing import Any

from _xc.control.raising import fail
from _xc.control.reporting import write_bytes
from _xc.host import kept
from _xc.host.watching import WatchedMemory
from _xc.host.wire import DATA, read_byte, read_bytes, receive_bytes, write_byte, write_memory, write_size
from _xc.intrinsics import (
    Memory,
    address_of,
    cold,
    i32,
    inline,
    make,
    memory_get,
    memory_length,
    memory_new,
    memory_set,
    shared,
    u32,
    volatile_get,
    wrap,
)

RESENT = 5
RELEASED = 6
# What the host says of a window.
REWRITTEN = 1
LAST_DROPPED = 3
AXES_START = 12
# From a memory's count of owners to its first byte.
HEADER_SIZE = 12

# It stays `None` in a kernel that sends no array of its own, which then has none of this code.
current = None


@shared
class Windows:
    def __init__(self) -> None:
        self._keys = {}
        # By address. This is the one owner that a memory has here.
        self._memories = {}


def send_window(array: Any, keeps: bool) -> None:
    data = array._data
    data = data._memory if isinstance(data, WatchedMemory) else data
    key = key_of(data, array)
    write_memory(key._data, 0, len(key))
    write_size(memory_length(data))
    is_new = not keeps or keep(key, data)
    write_byte(is_new)
    if is_new:
        transfer(data, key._data, True)


def key_of(data: Memory, array: Any) -> bytes:
    is_one_run = array._is_contiguous()
    words = memory_new(AXES_START + (0 if is_one_run else 8 * len(array._axes)))
    memory_set(words, i32, 0, address_of(data))
    memory_set(words, i32, 4, array._offset)
    memory_set(words, i32, 8, array.nbytes if is_one_run else array._type._size)
    if not is_one_run:
        write_axes(words, AXES_START, array._axes)
    return make(bytes, words)


@inline
def write_axes(words: Memory, start: int, axes: Any) -> None:
    if len(axes):
        memory_set(words, i32, start, axes[0].length)
        memory_set(words, i32, start + 4, axes[0].stride)
        write_axes(words, start + 8, axes[1:])


def keep(key: bytes, data: Memory) -> bool:
    """Gives whether the window is new."""
    global current
    windows = current = current or Windows()
    if key in windows._keys:
        return False
    windows._keys[key] = True
    windows._memories[address_in(key)] = data
    return True


@inline
def address_in(key: bytes) -> int:
    return memory_get(key._data, u32, 0)


def memory_at(address: int) -> Memory:
    windows = current
    if windows is None:
        fail(SystemError, "the host named an array that it was not sent")
    return windows._memories[wrap(u32, address)]


def transfer(data: Memory, key: Memory, is_sending: bool) -> None:
    transfer_runs(data, key, AXES_START, memory_get(key, i32, 4), is_sending)


def transfer_runs(data: Memory, key: Memory, axis: int, offset: int, is_sending: bool) -> None:
    if axis < memory_length(key):
        for index in range(memory_get(key, i32, axis)):
            transfer_runs(data, key, axis + 8, offset + index * memory_get(key, i32, axis + 4), is_sending)
    elif is_sending:
        write_bytes(DATA, data, offset, memory_get(key, i32, 8))
        kept.note_cost(memory_get(key, i32, 8))
    else:
        receive_bytes(data, offset, memory_get(key, i32, 8))


@cold
def resend(key: bytes) -> None:
    write_byte(RESENT)
    write_memory(key._data, 0, len(key))
    transfer(memory_at(address_in(key)), key._data, True)


def send_changes() -> None:
    windows = current
    if windows is None:
        return
    dead = []
    for key in windows._keys:
        resend(key)
        if volatile_get(u32, address_in(key) - HEADER_SIZE) == 1:
            dead.append(key)
    for key in dead:
        del windows._keys[key]
        if address_in(key) in windows._memories:
            del windows._memories[address_in(key)]
            write_byte(RELEASED)
            write_size(address_in(key))


def receive_review() -> None:
    while verdict := read_byte():
        windows = current
        if windows is None:
            continue
        key = read_bytes()
        if verdict == REWRITTEN:
            transfer(memory_at(address_in(key)), key._data, False)
            continue
        del windows._keys[key]
        if verdict == LAST_DROPPED:
            del windows._memories[address_in(key)]


def forget_all() -> None:
    global current
    current = None
