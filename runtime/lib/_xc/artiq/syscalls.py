"""What ARTIQ's kernels take from its compiler and its firmware.

The compiler infers the widths of a kernel's integers from the `Int32` and `Int64` in these signatures.
"""

from typing import Any

from _xc.artiq.arithmetic import as_float
from _xc.artiq.integers import Int32, Int64, int32_, int_, plain, wide
from _xc.artiq.outputs import forget_outputs, output
from _xc.artiq.timeline import (
    answer,
    answered_data,
    ask,
    cursor,
    leave,
    move_cursor,
    period,
    put_request,
    resume,
    rounded,
)
from _xc.host.wire import read_size, write_size, write_str
from _xc.intrinsics import i32, inline, wrap, wrapping_add

__lang__ = ("syscalls",)

INIT = 3
COUNTER = 4
WAIT = 5
OUTPUT_WIDE = 7
INPUT_TIMESTAMP = 8
INPUT_DATA = 9
INPUT_BOTH = 10
RECORD_START = 11
RECORD_STOP = 12
ERASE = 13
RETRIEVE = 14
PLAYBACK = 15
CACHE_GET = 16
CACHE_PUT = 17
LOG = 18
BUS = 19

# The lists that this kernel has taken from the cache, which it may go on to change.
held_keys = []
held_lists = []


@inline
def word(subject: Any) -> int:
    """A register takes the low bits whatever their sign, so this is no difference from CPython."""
    return wrap(i32, int_(subject))


@inline
def now_mu() -> Int64:
    return wide(cursor())


@inline
def at_mu(time: Int64) -> None:
    move_cursor(int_(time))


@inline
def delay_mu(duration: Int64) -> None:
    move_cursor(wrapping_add(cursor(), int_(duration)))


@inline
def delay(duration: Any) -> None:
    delay_mu(rounded(as_float(duration) / period()))


def ask_with_text(operation: int, text: str) -> int:
    leave()
    put_request(operation, 0, 0)
    write_str(text)
    return answer()


def ask_with_words(operation: int, first: int, text: str, words: Any) -> int:
    leave()
    put_request(operation, first, 0)
    write_str(text)
    write_size(len(words))
    for item in words:
        write_size(word(item))
    return answer()


def rtio_init() -> None:
    forget_outputs()
    ask(INIT, 0, 0)


def rtio_get_counter() -> Int64:
    return wide(ask(COUNTER, 0, 0))


def rtio_wait_until(time: Int64) -> None:
    ask(WAIT, int_(time), 0)


def rtio_get_destination_status(linkno: Int32) -> bool:
    return True


@inline
def rtio_output(target: Int32, data: Int32) -> None:
    output(word(target), word(data))


def rtio_output_wide(target: Int32, data: list[Int32]) -> None:
    forget_outputs()
    ask_with_words(OUTPUT_WIDE, word(target), "", data)


def rtio_input_timestamp(timeout_mu: Int64, channel: Int32) -> Int64:
    return wide(ask(INPUT_TIMESTAMP, int_(timeout_mu), word(channel)))


def rtio_input_data(channel: Int32) -> Int32:
    ask(INPUT_DATA, 0, word(channel))
    return answered_data()


def rtio_input_timestamped_data(timeout_mu: Int64, channel: Int32) -> tuple[Int64, Int32]:
    return wide(ask(INPUT_BOTH, int_(timeout_mu), word(channel))), answered_data()


def dma_record_start(name: str) -> None:
    forget_outputs()
    ask_with_text(RECORD_START, name)


def dma_record_stop(duration: Int64, enable_ddma: bool = False) -> None:
    forget_outputs()
    ask(RECORD_STOP, int_(duration), 0)


def dma_erase(name: str) -> None:
    ask_with_text(ERASE, name)


def dma_retrieve(name: str) -> tuple[Int64, Int32, bool]:
    return wide(ask_with_text(RETRIEVE, name)), answered_data(), False


def dma_retrieve_pair(name: str) -> tuple[Int64, Int32]:
    """ARTIQ 7 has no distributed DMA."""
    duration, pointer, _ = dma_retrieve(name)
    return duration, pointer


def dma_playback(timestamp: Int64, ptr: Int32, enable_ddma: bool = False) -> None:
    forget_outputs()
    ask(PLAYBACK, int_(timestamp), word(ptr))


def cache_get(key: str) -> list[Int32]:
    if key in held_keys:
        return held_lists[held_keys.index(key)]
    count = ask_with_text(CACHE_GET, key)
    leave()
    words = [read_size() for _ in range(count)]
    resume()
    if count:
        held_keys.append(key)
        held_lists.append(words)
    return words


def cache_put(key: str, value: list[Int32]) -> None:
    ask_with_words(CACHE_PUT, int(key in held_keys), key, value)


def return_to_cache() -> None:
    while held_lists:
        words = held_lists.pop()
        ask_with_words(CACHE_PUT, 0, held_keys.pop(), words)


def rtio_log(name: str, *items: Any) -> None:
    ask_with_text(LOG, name + "\x1e" + " ".join(texts_of(items)))


def core_log(*items: Any) -> None:
    ask_with_text(LOG, " ".join(texts_of(items)))


def texts_of(items: Any) -> Any:
    return (str(plain(items[0])), *texts_of(items[1:])) if len(items) else ()


def on_bus(name: str, *arguments: Any) -> int:
    return ask_with_words(BUS, 0, name, arguments)


def i2c_start(busno: Int32) -> None:
    on_bus("i2c_start", busno)


def i2c_restart(busno: Int32) -> None:
    on_bus("i2c_restart", busno)


def i2c_stop(busno: Int32) -> None:
    on_bus("i2c_stop", busno)


def i2c_write(busno: Int32, b: Int32) -> bool:
    return on_bus("i2c_write", busno, b) != 0


def i2c_read(busno: Int32, ack: bool) -> Int32:
    return int32_(on_bus("i2c_read", busno, ack))


def i2c_switch_select(busno: Int32, address: Int32, mask: Int32) -> None:
    on_bus("i2c_switch_select", busno, address, mask)


def spi_set_config(busno: Int32, flags: Int32, length: Int32, div: Int32, cs: Int32) -> None:
    on_bus("spi_set_config", busno, flags, length, div, cs)


def spi_write(busno: Int32, data: Int32) -> None:
    on_bus("spi_write", busno, data)


def spi_read(busno: Int32) -> Int32:
    return int32_(on_bus("spi_read", busno))
