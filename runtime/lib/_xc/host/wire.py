"""Numbers and text on the channel, little-endian and with no padding."""

from typing import Any

from _xc.control.reporting import exit_program, write_bytes
from _xc.intrinsics import (
    Memory,
    buffer_set,
    exact_add,
    exact_mul,
    extern,
    f64,
    i32,
    i64,
    inline,
    lang,
    make,
    memory_get,
    memory_length,
    memory_new,
    memory_set,
    never_inline,
    u8,
)

DATA = 3
# A row of numbers crosses in pieces of this many.
ROW = 32

scratch = None


def open_wire() -> None:
    global scratch
    scratch = memory_new(8 * ROW)


@inline
def surely(subject: Any) -> Any:
    """For what is `None` only if xc is at fault. An exception would add code to every caller, and to theirs."""
    if subject is None:
        exit_program(1)
    return subject


@inline
def the_scratch() -> Memory:
    return surely(scratch)


@extern("xc_receive")
def receive_bytes(data: Memory, start: i32, length: i32) -> None: ...


@extern("xc_flush")
def flush() -> None: ...


@inline
def read_number(kind: Any, size: int) -> Any:
    memory = the_scratch()
    receive_bytes(memory, 0, size)
    return memory_get(memory, kind, 0)


@lang("read_byte")
@never_inline
def read_byte() -> int:
    return read_number(u8, 1)


@lang("read_size")
@never_inline
def read_size() -> int:
    return read_number(i32, 4)


@lang("read_int")
@never_inline
def read_int() -> int:
    return read_number(i64, 8)


@lang("read_float")
@never_inline
def read_float() -> float:
    return read_number(f64, 8)


@lang("read_bool")
def read_bool() -> bool:
    return read_byte() != 0


@never_inline
def read_memory() -> Memory:
    data = memory_new(read_size())
    receive_bytes(data, 0, memory_length(data))
    return data


@lang("read_bytes")
def read_bytes() -> bytes:
    return make(bytes, read_memory())


@lang("read_str")
@never_inline
def read_str() -> str:
    return make(str, read_memory(), read_size())


@inline
def add_item(target: Any, item: Any) -> None:
    """To a list that has room for it."""
    buffer_set(target._items, target._size, item)
    target._size = exact_add(target._size, 1)


@lang("read_row")
@never_inline
def read_row(target: Any, kind: Any, count: int) -> None:
    """Appends numbers of 8 bytes to a list. A shorter kind reads the low part of each."""
    memory = the_scratch()
    at = filled = 0
    while count:
        if at == filled:
            at, filled = 0, exact_mul(8, min(ROW, count))
            receive_bytes(memory, 0, filled)
        add_item(target, memory_get(memory, kind, at))
        at, count = exact_add(at, 8), exact_add(count, -1)


@inline
def write_number(kind: Any, size: int, number: Any) -> None:
    memory = the_scratch()
    memory_set(memory, kind, 0, number)
    write_bytes(DATA, memory, 0, size)


@never_inline
def write_byte(number: int) -> None:
    write_number(u8, 1, number)


@never_inline
def write_size(number: int) -> None:
    write_number(i32, 4, number)


@never_inline
def write_int(number: int) -> None:
    write_number(i64, 8, number)


@never_inline
def write_float(number: float) -> None:
    write_number(f64, 8, number)


@never_inline
def write_memory(data: Memory, start: int, length: int) -> None:
    write_size(length)
    write_bytes(DATA, data, start, length)


@never_inline
def write_str(text: str) -> None:
    write_memory(text._data, 0, memory_length(text._data))


@never_inline
def write_row(source: Any, start: int, stop: int, cls: Any, kind: Any) -> None:
    """The items of a list, which are all of this class."""
    memory, filled = the_scratch(), 0
    for index in range(start, stop):
        item = source[index]
        if isinstance(item, cls):
            memory_set(memory, kind, filled, item)
            filled = exact_add(filled, 8)
        if filled == 8 * ROW or index == stop - 1:
            write_bytes(DATA, memory, 0, filled)
            filled = 0
