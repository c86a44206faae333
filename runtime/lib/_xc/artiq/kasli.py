"""The crate through a Kasli's firmware. `_xc.artiq.crate` describes these functions.

The externs are in `runtime/src/kasli`. One whose syscall has raised gives -1, and `has_raised` is then true.
"""

from typing import Any, NoReturn

from _xc.artiq.timeline import cursor, move_cursor
from _xc.board import HAS_DOUBLE_UNIT
from _xc.control.unsupported import stop_unsupported
from _xc.host.calls import END_OF_CHANGES, raise_received
from _xc.host.wire import flush, surely, write_byte
from _xc.intrinsics import (
    Const,
    Memory,
    cold,
    exact_mul,
    extern,
    i32,
    i64,
    inline,
    memory_get,
    memory_length,
    memory_new,
    memory_set,
    u8,
    u32,
    volatile_get,
    volatile_set,
    wrapping_add,
    wrapping_shl,
)

EXTENSION = 5
WIDEST_OUTPUT = 16
# As in the table of `xc_kasli_on_bus`.
BUS_SYSCALLS = (
    "i2c_start",
    "i2c_restart",
    "i2c_stop",
    "i2c_write",
    "i2c_read",
    "i2c_switch_select",
    "spi_set_config",
    "spi_write",
    "spi_read",
)

# For a wide output's words, and for results of several parts.
scratch = None
cursor_register = 0


@extern("xc_kasli_open")
def open_firmware() -> u32: ...


@extern("xc_kasli_has_raised")
def has_raised() -> bool: ...


@extern("xc_kasli_send_exception")
def send_exception() -> None: ...


@extern("xc_kasli_rtio_init")
def init() -> None: ...


@extern("xc_kasli_rtio_get_counter")
def counter() -> i64: ...


@extern("xc_kasli_rtio_get_destination_status")
def destination_status(destination: i32) -> i32: ...


@extern("xc_kasli_output")
def try_output(target: i32, data: i32) -> i32: ...


@extern("xc_kasli_output_wide")
def try_output_wide(target: i32, words: Memory, count: i32) -> None: ...


@extern("xc_kasli_rtio_input_timestamp")
def try_input_timestamp(timeout: i64, channel: i32) -> i64: ...


@extern("xc_kasli_rtio_input_data")
def try_input_data(channel: i32) -> i32: ...


@extern("xc_kasli_input_both")
def try_input_both(result: Memory, timeout: i64, channel: i32) -> None: ...


@extern("xc_kasli_record_start")
def try_record_start(name: Memory, length: i32) -> None: ...


@extern("xc_kasli_dma_record_stop")
def try_record_stop(duration: i64, is_distributed: i32) -> None: ...


@extern("xc_kasli_erase")
def erase_named(name: Memory, length: i32) -> None: ...


@extern("xc_kasli_retrieve")
def try_retrieve(result: Memory, name: Memory, length: i32) -> None: ...


@extern("xc_kasli_dma_playback")
def try_playback(start: i64, address: i32, is_distributed: i32) -> None: ...


@extern("xc_kasli_find_row")
def find_row(key: Memory, length: i32) -> u32: ...


@extern("xc_kasli_put_row")
def try_put_row(key: Memory, length: i32, words: Memory, count: i32) -> None: ...


@extern("xc_kasli_log")
def log(is_timed: i32, text: Memory, length: i32) -> None: ...


@extern("xc_kasli_on_bus")
def try_on_bus(syscall: i32, bus: i32, first: i32, second: i32, third: i32, fourth: i32) -> i32: ...


def begin() -> None:
    global scratch, cursor_register
    scratch, cursor_register = memory_new(4 * WIDEST_OUTPUT), open_firmware()
    move_cursor(wrapping_shl(volatile_get(i32, cursor_register), 32) | volatile_get(u32, low_word()))


def end() -> None:
    store_cursor()


@inline
def low_word() -> int:
    """Kasli 2's bus is twice as wide."""
    return wrapping_add(cursor_register, 8 if HAS_DOUBLE_UNIT else 4)


@inline
def store_cursor() -> None:
    """The low word makes both take effect."""
    volatile_set(i32, cursor_register, cursor() >> 32)
    volatile_set(i32, low_word(), cursor())


@inline
def leave() -> None:
    """Time goes on."""


@inline
def resume() -> None:
    """The same."""


@cold
def raise_caught() -> NoReturn:
    """The host knows the exception's class and the channel's name, and sends it back as an RPC's would come."""
    write_byte(EXTENSION)
    write_byte(END_OF_CHANGES)
    send_exception()
    flush()
    raise_received()


@inline
def check() -> None:
    if has_raised():
        raise_caught()


def wait_until(time: int) -> None:
    while counter() < time:
        pass


def is_up(destination: int) -> bool:
    return destination_status(destination) & 1 != 0


@inline
def output(target: int, data: int) -> None:
    store_cursor()
    if try_output(target, data):
        raise_caught()


@inline
def pack(memory: Memory, words: Any, word: Any) -> Memory:
    offset = 0
    for item in words:
        memory_set(memory, i32, offset, word(item))
        offset = wrapping_add(offset, 4)
    return memory


def output_wide(target: int, words: Any, word: Any) -> None:
    if len(words) > WIDEST_OUTPUT:
        raise ValueError("an RTIO output has at most 16 words")
    store_cursor()
    try_output_wide(target, pack(surely(scratch), words, word), len(words))
    check()


@inline
def input_timestamp(timeout: int, channel: int) -> int:
    time = try_input_timestamp(timeout, channel)
    if time < 0:
        check()
    return time


@inline
def input_data(channel: int) -> int:
    data = try_input_data(channel)
    if data == -1:
        check()
    return data


def input_both(timeout: int, channel: int) -> tuple[int, int]:
    result = surely(scratch)
    try_input_both(result, timeout, channel)
    check()
    return memory_get(result, i64, 0), memory_get(result, i32, 8)


def record_start(name: str) -> None:
    try_record_start(name._data, memory_length(name._data))
    check()


def record_stop(duration: int, is_distributed: bool) -> None:
    try_record_stop(duration, int(is_distributed))
    check()


def erase(name: str) -> None:
    erase_named(name._data, memory_length(name._data))


def retrieve(name: str) -> tuple[int, int, bool]:
    result = surely(scratch)
    try_retrieve(result, name._data, memory_length(name._data))
    check()
    return memory_get(result, i64, 0), memory_get(result, i32, 8), memory_get(result, u8, 12) & 1 != 0


def playback(start: int, address: int, is_distributed: bool) -> None:
    try_playback(start, address, int(is_distributed))
    check()


def row_of(key: str) -> range:
    """The addresses of its words, in the firmware's own memory."""
    row = find_row(key._data, memory_length(key._data))
    start = volatile_get(u32, row)
    return range(start, start + 4 * volatile_get(u32, row + 4), 4)


def borrow_row(key: str) -> list[int]:
    return [volatile_get(i32, address) for address in row_of(key)]


def put_row(key: str, words: Any, word: Any, is_borrowed: bool) -> None:
    try_put_row(
        key._data, memory_length(key._data), pack(memory_new(exact_mul(4, len(words))), words, word), len(words)
    )
    check()


def return_row(key: str, words: Any, word: Any) -> None:
    """The firmware takes no `put` of a row that it has lent."""
    row = row_of(key)
    if len(row) != len(words):
        stop_unsupported(
            "a Kasli cannot change the length of the cache's row '" + key + "': put a copy under a new key"
        )
    for address, item in zip(row, words):
        volatile_set(i32, address, word(item))


def rtio_log(name: str, text: str) -> None:
    entry = name + "\x1e" + text + "\x1d"
    store_cursor()
    log(1, entry._data, memory_length(entry._data))


def core_log(text: str) -> None:
    line = text + "\n"
    log(0, line._data, memory_length(line._data))


def on_bus(syscall: Const, bus: int, first: int = 0, second: int = 0, third: int = 0, fourth: int = 0) -> int:
    result = try_on_bus(BUS_SYSCALLS.index(syscall), bus, first, second, third, fourth)
    check()
    return result
