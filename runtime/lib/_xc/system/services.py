"""What the program asks of its host. `runtime/src/protocol.rs` says what each service does."""

from _xc.binary.octets import Span, new_memory, whole
from _xc.intrinsics import Memory, extern, i32, i64, memory_get, never_inline, u32
from _xc.text.utf8 import utf8_text

REPLY = 1
TIME = 2
RANDOM = 3
ARGUMENTS = 4
FRAMES = 5
IS_TERMINAL = 6
CLOSE = 10
READ = 11
WRITE = 12
# From the start. The next two are from here and from the end.
SEEK = 13
TRUNCATE = 16
FILE_STATUS = 17
SYNC = 18
OPEN = 20
STATUS = 21
LINK_STATUS = 22
LIST = 23
MAKE_FOLDER = 24
REMOVE_FOLDER = 25
REMOVE = 26
RENAME = 27
CHANGE_FOLDER = 28
REAL_PATH = 29
VOLUME = 30


@extern("xc_service")
def xc_service(service: u32, handle: u32, number: i64, data: Memory, start: i32, length: i32) -> i64: ...


@never_inline
def exchange(service: int, handle: int, number: int, data: Span) -> int:
    """A negative result is an error's number."""
    return xc_service(service, handle, number, data.data, data.start, data.length())


def ask(service: int, handle: int = 0, number: int = 0) -> int:
    return exchange(service, handle, number, whole(b""._data))


def fill(service: int, room: Span) -> bool:
    """Whether the host stayed to fill all of it."""
    done = 0
    while done < room.length():
        count = exchange(service, 0, done, room.part(done, room.length()))
        if count <= 0:
            return False
        done += count
    return True


def reply(length: int) -> Memory:
    """What the last service replied, whose result this was. It is empty after an error."""
    data = new_memory(max(length, 0))
    return data if fill(REPLY, whole(data)) else b""._data


def names_in(data: Memory) -> list[str]:
    names = utf8_text(data).split("\0")
    names.pop()
    return names


def ten_numbers_in(data: Memory) -> tuple:
    def at(index: int) -> int:
        return memory_get(data, i64, index * 8)

    return (at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8), at(9))
