"""What ARTIQ's kernels take from its compiler and its firmware.

The compiler infers the widths of a kernel's integers from the `Int32` and `Int64` in these signatures.
"""

from typing import Any

from _xc.artiq.arithmetic import as_float
from _xc.artiq.crate import crate
from _xc.artiq.integers import Int32, Int64, int32_, int_, plain, wide
from _xc.artiq.timeline import cursor, move_cursor, period, rounded
from _xc.intrinsics import i32, inline, wrap, wrapping_add

__lang__ = ("syscalls",)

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


def rtio_init() -> None:
    crate().init()


@inline
def rtio_get_counter() -> Int64:
    return wide(crate().counter())


def rtio_wait_until(time: Int64) -> None:
    crate().wait_until(int_(time))


def rtio_get_destination_status(linkno: Int32) -> bool:
    return crate().is_up(word(linkno))


@inline
def rtio_output(target: Int32, data: Int32) -> None:
    crate().output(word(target), word(data))


def rtio_output_wide(target: Int32, data: list[Int32]) -> None:
    crate().output_wide(word(target), data, word)


@inline
def rtio_input_timestamp(timeout_mu: Int64, channel: Int32) -> Int64:
    return wide(crate().input_timestamp(int_(timeout_mu), word(channel)))


@inline
def rtio_input_data(channel: Int32) -> Int32:
    return crate().input_data(word(channel))


def rtio_input_timestamped_data(timeout_mu: Int64, channel: Int32) -> tuple[Int64, Int32]:
    time, data = crate().input_both(int_(timeout_mu), word(channel))
    return wide(time), data


def dma_record_start(name: str) -> None:
    crate().record_start(name)


def dma_record_stop(duration: Int64, enable_ddma: bool = False) -> None:
    crate().record_stop(int_(duration), bool(enable_ddma))


def dma_erase(name: str) -> None:
    crate().erase(name)


def dma_retrieve(name: str) -> tuple[Int64, Int32, bool]:
    duration, address, is_distributed = crate().retrieve(name)
    return wide(duration), address, is_distributed


def dma_retrieve_pair(name: str) -> tuple[Int64, Int32]:
    """ARTIQ 7 has no distributed DMA."""
    duration, pointer, _ = dma_retrieve(name)
    return duration, pointer


def dma_playback(timestamp: Int64, ptr: Int32, enable_ddma: bool = False) -> None:
    crate().playback(int_(timestamp), word(ptr), bool(enable_ddma))


def cache_get(key: str) -> list[Int32]:
    if key in held_keys:
        return held_lists[held_keys.index(key)]
    words = crate().borrow_row(key)
    if words:
        held_keys.append(key)
        held_lists.append(words)
    return words


def cache_put(key: str, value: list[Int32]) -> None:
    crate().put_row(key, value, word, key in held_keys)


def return_to_cache() -> None:
    while held_lists:
        words = held_lists.pop()
        crate().return_row(held_keys.pop(), words, word)


def rtio_log(name: str, *items: Any) -> None:
    crate().rtio_log(name, " ".join(texts_of(items)))


def core_log(*items: Any) -> None:
    crate().core_log(" ".join(texts_of(items)))


def texts_of(items: Any) -> Any:
    return (str(plain(items[0])), *texts_of(items[1:])) if len(items) else ()


def i2c_start(busno: Int32) -> None:
    crate().on_bus("i2c_start", word(busno))


def i2c_restart(busno: Int32) -> None:
    crate().on_bus("i2c_restart", word(busno))


def i2c_stop(busno: Int32) -> None:
    crate().on_bus("i2c_stop", word(busno))


def i2c_write(busno: Int32, b: Int32) -> bool:
    return crate().on_bus("i2c_write", word(busno), word(b)) & 1 != 0


def i2c_read(busno: Int32, ack: bool) -> Int32:
    return int32_(crate().on_bus("i2c_read", word(busno), int(bool(ack))))


def i2c_switch_select(busno: Int32, address: Int32, mask: Int32) -> None:
    crate().on_bus("i2c_switch_select", word(busno), word(address), word(mask))


def spi_set_config(busno: Int32, flags: Int32, length: Int32, div: Int32, cs: Int32) -> None:
    crate().on_bus("spi_set_config", word(busno), word(flags), word(length), word(div), word(cs))


def spi_write(busno: Int32, data: Int32) -> None:
    crate().on_bus("spi_write", word(busno), word(data))


def spi_read(busno: Int32) -> Int32:
    return int32_(crate().on_bus("spi_read", word(busno)))
