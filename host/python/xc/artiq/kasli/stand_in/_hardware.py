"""The syscalls that reach the crate, and what the firmware keeps from one kernel to the next."""

import collections
import itertools
import math
import struct
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from xc.artiq._events import Message
from xc.artiq._installed import exception_class
from xc.artiq._rtio import NoAnswer, Rtio
from xc.artiq._syscalls import TimeIsUp
from xc.artiq.kasli.stand_in._abi import Panic
from xc.artiq.kasli.stand_in._c_library import Exports, printf
from xc.artiq.kasli.stand_in._calls import Arguments
from xc.artiq.kasli.stand_in._exceptions import Exceptions
from xc.artiq.kasli.stand_in._processor import KEPT_REGISTERS, MEMORY_START, RA, SP, Processor

_CHANNEL = "channel {rtio_channel_info:0}"
_WIDEST_OUTPUT = 16
_TRACE_ALIGNMENT = 64
# Reading the counter more often than this from one place, with nothing between, is waiting.
_PATIENT_POLLS = 8


@dataclass
class Lasting:
    rtio: Rtio
    # What each instruction of a kernel's adds to the clock. The firmware's own take no time.
    instruction_mu: float
    buses: dict[tuple[str, int], Callable[..., Any]]
    unreachable: Collection[int] = ()
    # A kernel is stopped when the clock passes this.
    deadline_mu: float = math.inf
    cursor: int = 0
    cache: dict[str, Sequence[int]] = field(default_factory=dict)
    borrowed: set[str] = field(default_factory=set)
    # Each name's duration and address, and the events at each address.
    traces: dict[str, tuple[int, int]] = field(default_factory=dict)
    recordings: dict[int, list[tuple[int, int, int]]] = field(default_factory=dict)
    core_log: list[str] = field(default_factory=list)
    # How often each function was called, and how many instructions all kernels have run.
    calls: collections.Counter[str] = field(default_factory=collections.Counter)
    instructions: int = 0


class Hardware:
    """For one kernel."""

    def __init__(
        self, lasting: Lasting, processor: Processor, exceptions: Exceptions, set_recording: Callable[[bool], None]
    ) -> None:
        self._lasting, self._rtio, self._processor = lasting, lasting.rtio, processor
        self._new_exception, self._set_recording = exceptions.new, set_recording
        self._timed_instructions = 0
        self._recording: tuple[str, list[tuple[int, int, int]]] | None = None
        self._lent: dict[str, int] = {}
        self._free = MEMORY_START
        self._log_text = ""
        self._polled_at, self._polls, self._wait_began = (0, 0, 0), 0, 0

    def exports(self) -> Exports:
        return {
            "rtio_init": (":", self._rtio.reset),
            "rtio_get_counter": (":I", self._counter),
            "rtio_get_destination_status": ("i:b", lambda it: 0 <= it < 256 and it not in self._lasting.unreachable),
            "rtio_output": ("uu:", self._output),
            "rtio_output_wide": ("uw:", lambda target, words: self._output(target, _joined(words))),
            "rtio_input_timestamp": ("Iu:I", lambda timeout, channel: self._input(timeout, channel)[0]),
            "rtio_input_data": ("u:u", lambda channel: self._input(-1, channel)[1]),
            "rtio_input_timestamped_data": ("Iu:Iu", self._input),
            "rtio_log": ("u.:", self._log),
            "core_log": ("u.:", lambda *given: self._lasting.core_log.append(printf(self._processor, *given))),
            "dma_record_start": ("n:", self._record_start),
            "dma_record_stop": ("Ib:", self._record_stop),
            "dma_erase": ("n:", self._erase),
            "dma_retrieve": ("n:Iub", self._retrieve),
            "dma_playback": ("Iub:", self._playback),
            "cache_get": ("n:u", self._cache_get),
            "cache_put": ("nw:", self._cache_put),
            **{f"i2c_{name}": self._bus("i2c", name, "i:") for name in ("start", "restart", "stop")},
            "i2c_write": self._bus("i2c", "write", "ii:b"),
            "i2c_read": self._bus("i2c", "read", "ib:i"),
            "i2c_switch_select": self._bus("i2c", "switch_select", "iii:"),
            "spi_set_config": self._bus("spi", "set_config", "iiiii:"),
            "spi_write": self._bus("spi", "write", "ii:"),
            "spi_read": self._bus("spi", "read", "i:i"),
        }

    def recorders(self) -> Exports:
        """What the outputs are bound to while a trace is recorded."""
        return {
            "rtio_output": ("uu:", self._record),
            "rtio_output_wide": ("uw:", lambda target, words: self._record(target, _joined(words))),
        }

    def keep_time(self) -> None:
        cost, instructions = self._lasting.instruction_mu, self._processor.instructions
        self._rtio.counter += int(instructions * cost) - int(self._timed_instructions * cost)
        self._lasting.instructions += instructions - self._timed_instructions
        self._timed_instructions = instructions
        if self._rtio.counter > self._lasting.deadline_mu:
            raise TimeIsUp

    def end_kernel(self) -> None:
        self._lasting.cursor = self._processor.cursor
        for key, address in self._lent.items():
            self._lasting.cache[key] = self._processor.words(address + 8, len(self._lasting.cache[key]))

    def _counter(self) -> int:
        processor, calls = self._processor, self._lasting.calls
        place = processor[RA], processor[SP], calls.total() - calls["rtio_get_counter"]
        if place != self._polled_at:
            self._polled_at, self._polls, self._wait_began = place, 0, self._rtio.counter
        self._polls += 1
        if self._polls > _PATIENT_POLLS:
            self._skip_ahead()
        return self._rtio.counter

    def _skip_ahead(self) -> None:
        """A wait takes ever longer steps, but passes no time that the kernel has at hand and so may be waiting for."""
        processor, counter = self._processor, self._rtio.counter
        words = {*(processor[number] for number in KEPT_REGISTERS), *processor.words(processor[SP], 16)}
        furthest = counter + 1 + (counter - self._wait_began) // 4
        times = (high << 32 | low for high in words if high <= furthest >> 32 for low in words)
        self._rtio.counter = min(time for time in (furthest, *times) if time > counter)

    def _require_reachable(self, channel: int, message: str, time: int) -> None:
        if channel >> 16 in self._lasting.unreachable:
            raise self._new_exception(
                "RTIODestinationUnreachable", f"RTIO destination unreachable, {message}", channel, time
            )

    def _submit(self, time: int, target: int, data: int, underflow: str) -> None:
        self._require_reachable(target >> 8, f"output, at {_CHANNEL}, {{1}} mu", time)
        try:
            self._rtio.submit([(0, time, target, data)])
        except exception_class("RTIOUnderflow"):
            raise self._new_exception(
                "RTIOUnderflow", underflow, target >> 8, time, time - self._rtio.counter
            ) from None

    def _output(self, target: int, data: int) -> None:
        self._submit(self._processor.cursor, target, data, f"RTIO underflow at {_CHANNEL}, {{1}} mu, slack {{2}} mu")

    def _input(self, timeout: int, channel: int) -> tuple[int, int]:
        self._require_reachable(channel, f"input, on {_CHANNEL}", 0)
        try:
            time, data = self._rtio.read(channel, None if timeout == -1 else timeout) or (-1, 0)
        except exception_class("RTIOOverflow"):
            raise self._new_exception("RTIOOverflow", f"RTIO input overflow on {_CHANNEL}", channel) from None
        return time, data & 0xFFFF_FFFF

    def _log(self, template: int, arguments: Arguments) -> None:
        *entries, self._log_text = (self._log_text + printf(self._processor, template, arguments)).split("\x1d")
        for entry in entries:
            name, _, text = entry.partition("\x1e")
            self._rtio.log.add_message(Message(self._processor.cursor, name, text), self._rtio.counter)

    def _record_start(self, name: str) -> None:
        if self._recording:
            raise self._new_exception("DMAError", "DMA is already recording")
        self._erase(name)
        self._recording = name, []
        self._set_recording(True)

    def _record(self, target: int, data: int) -> None:
        if not self._recording:
            raise Panic("the kernel kept the recorder's address after the recording")
        self._recording[1].append((self._processor.cursor, target, data))

    def _record_stop(self, duration: int, _: bool) -> None:
        if not self._recording:
            raise self._new_exception("DMAError", "DMA is not recording")
        (name, events), self._recording, recordings = self._recording, None, self._lasting.recordings
        address = next(at for at in itertools.count(MEMORY_START, _TRACE_ALIGNMENT) if at not in recordings)
        self._lasting.traces[name], recordings[address] = (duration, address), events
        self._set_recording(False)

    def _erase(self, name: str) -> None:
        self._lasting.recordings.pop(self._lasting.traces.pop(name, (0, 0))[1], None)

    def _retrieve(self, name: str) -> tuple[int, int, bool]:
        if name not in self._lasting.traces:
            raise self._new_exception("DMAError", "DMA trace not found")
        return *self._lasting.traces[name], False

    def _playback(self, start: int, address: int, _: bool) -> None:
        if address not in self._lasting.recordings:
            raise Panic(f"there is no DMA trace at {address:#010x}")
        for offset, target, data in self._lasting.recordings[address]:
            self._submit(start + offset, target, data, f"RTIO underflow at {_CHANNEL}, {{1}} mu")

    def _cache_get(self, key: str) -> int:
        """The kernel gets the row itself."""
        if key in self._lent:
            return self._lent[key]
        address, words = self._free, self._lasting.cache.get(key, ())
        self._processor.put_words(address, address + 8, len(words), *words)
        self._free += 8 + 4 * len(words)
        if key in self._lasting.cache:
            self._lent[key] = address
            self._lasting.borrowed.add(key)
        return address

    def _cache_put(self, key: str, words: Sequence[int]) -> None:
        if key in self._lasting.borrowed:
            raise self._new_exception("CacheError", "cannot put into a busy cache row")
        self._lasting.cache[key] = words

    def _bus(self, kind: str, action: str, signature: str) -> tuple[str, Callable[..., int]]:
        def call(number: int, *arguments: int) -> int:
            try:
                return int(self._lasting.buses[kind, number](action, *arguments) or 0)
            except (KeyError, NoAnswer):
                raise self._new_exception(f"{kind.upper()}Error", f"{kind.upper()} bus could not be accessed") from None

        return signature, call


def _joined(words: Sequence[int]) -> int:
    if len(words) > _WIDEST_OUTPUT:
        raise Panic(f"an output has {len(words)} words")
    return int.from_bytes(struct.pack(f"<{len(words)}I", *words), "little")
