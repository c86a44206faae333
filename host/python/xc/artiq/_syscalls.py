"""Answers the requests of `runtime/lib/_xc/artiq/model`. The cursor, DMA and the cache outlive a kernel here."""

import array
import math
import os
import struct
from collections.abc import Callable, Iterable
from typing import Any

from xc._errors import DeviceError, Error
from xc._transport.link import Link
from xc.artiq._events import Message
from xc.artiq._installed import exception_class
from xc.artiq._rtio import NoAnswer, Port, Rtio, logger
from xc.artiq._spi import SpiMaster

_REQUEST = struct.Struct("<Bqqqq")
_OUTPUT = struct.Struct("<qqII")
_ANSWER = struct.Struct("<qIB3xq")
_DONE, _RAISES, _WHERE = range(3)
_BATCH, _MOST_IN_BATCH = 20, 256
# What the kernel may assume of a channel's further outputs, as `runtime/lib/_xc/artiq/model/outputs.py` describes.
_UNFORESEEABLE, _PLAIN, _REPLACES, _SPI, _RECORDED, _DROPPED = range(6)
_FAR_FUTURE = 1 << 62
_WORD = 0xFFFF_FFFF
_DRIVERS = os.path.join("artiq", "coredevice", "")


class TimeIsUp(BaseException):
    """No `except Exception` of an experiment's may catch it."""

    __module__ = "xc.artiq"


class Syscalls:
    lasting = ("cursor", "cache", "_traces", "_recordings", "_pointers")

    def __init__(self, rtio: Rtio, instruction_mu: float) -> None:
        self.cursor = 0
        # How much longer the clock may run.
        self.time_left: float = math.inf
        self.cache: dict[str, list[int]] = {}
        # For the buses that are not real-time: a function of the syscall's name and its other arguments.
        self.buses: dict[tuple[str, int], Callable[..., Any]] = {}
        self._rtio, self._instruction_mu = rtio, instruction_mu
        self._is_asked = False
        self._recording: tuple[str, list[tuple[int, int, int]]] | None = None
        self._traces: dict[str, tuple[int, int]] = {}
        self._recordings: dict[int, list[tuple[int, int, int]]] = {}
        self._pointers = 0
        self._differences: set[tuple[str, int]] = set()
        self._operations: list[Callable[[int, int], Any]] = [
            *(
                self._begin,
                lambda *_: 0,
                self._difference,
                lambda *_: rtio.reset(),
                lambda *_: rtio.counter,
                self._wait,
            ),
            *(self._output, self._output_wide, self._input, self._input_data, self._input),
            *(self._record_start, self._record_stop, self._erase, self._retrieve, self._playback),
            *(self._cache_get, self._cache_put, self._log, self._bus),
        ]
        rtio.locate = self._locate

    def serve(self, link: Link, raise_on_device: Callable[[bytes, BaseException], None]) -> None:
        start = self._rtio.counter
        self._serve(link, raise_on_device)
        self.time_left -= self._rtio.counter - start
        if self.time_left < 0:
            raise TimeIsUp

    def _serve(self, link: Link, raise_on_device: Callable[[bytes, BaseException], None]) -> None:
        operation, elapsed, cursor, first, second = _REQUEST.unpack(link.take(_REQUEST.size))
        self._link, self._following, self._is_asked = link, b"", operation != _BATCH
        if operation == _BATCH and 0 < first <= _MOST_IN_BATCH:
            return self._take_batch(first)
        if operation >= len(self._operations) or elapsed < 0:
            raise DeviceError("the device sent a syscall that makes no sense")
        if operation:
            self.cursor = cursor
            self._rtio.counter += elapsed
        try:
            result = self._operations[operation](first, second)
        except Exception as error:
            if isinstance(error, Error) and not isinstance(error, NoAnswer):
                raise
            return raise_on_device(self._answer(_RAISES), error.with_traceback(None) if _is_expected(error) else error)
        number, data = result if isinstance(result, tuple) else (result or 0, 0)
        link.send([self._answer(_DONE, number, data) + self._following])

    def _answer(self, status: int, number: int = 0, data: int = 0) -> bytes:
        return _ANSWER.pack(number, data & _WORD, status, min(self._rtio.counter, _FAR_FUTURE))

    def _take_batch(self, count: int) -> None:
        """The kernel has made sure that these outputs succeed, and waits for no answer."""
        outputs = _OUTPUT.iter_unpack(self._link.take(count * _OUTPUT.size))
        if self._recording:
            self._record(outputs)
        else:
            self._rtio.submit(outputs)

    def _record(self, outputs: Iterable[tuple[int, int, int, int]]) -> None:
        assert self._recording
        for elapsed, timestamp, target, data in outputs:
            self._rtio.counter += elapsed
            self._recording[1].append((timestamp, target, data))

    def _locate(self) -> tuple[str, int]:
        """The innermost line that is not in one of ARTIQ's drivers."""
        if not self._is_asked:
            return "", 0
        self._link.send([self._answer(_WHERE)])
        frames = self._link.take_frames()
        file, line, _ = next((frame for frame in (*frames, ("", 0, "")) if _DRIVERS not in frame[0]))
        return file, line

    def _size(self) -> int:
        return int.from_bytes(self._link.take(4), "little")

    def _text(self) -> str:
        return self._link.take(self._size()).decode(errors="replace")

    def _text_and_words(self) -> tuple[str, list[int]]:
        return self._text(), array.array("i", self._link.take(4 * self._size())).tolist()

    def _begin(self, *_: int) -> int:
        self._recording = None
        cost = round(self._instruction_mu * (1 << 16))
        self._following = struct.pack("<qqq", cost, self._rtio.coarse_period_mu, self._rtio.spreads)
        return self.cursor

    def _difference(self, *_: int) -> None:
        place = self._locate()
        if place not in self._differences:
            self._differences.add(place)
            self._rtio.note("difference", "the result here is not what CPython would give")

    def _wait(self, time: int, _: int) -> None:
        self._rtio.counter = max(self._rtio.counter, time)

    def _output(self, target: int, data: int) -> tuple[int, int]:
        """Gives when the channel is free again, and its kind. The state of the lanes follows."""
        rtio, problems = self._rtio, len(self._rtio.problems)
        self._submit(target, data & _WORD)
        port = rtio.ports.get((target & _WORD) >> 8)
        if self._recording or port is None:
            self._following = bytes(24)
            return 0, _RECORDED
        free_at, latest, last = (
            min((cycle + 1) * rtio.coarse_period_mu, _FAR_FUTURE)
            for cycle in (port.latest_cycle, rtio.latest_cycle, rtio.last_cycle)
        )
        configuration = port.model.submitted_configuration if isinstance(port.model, SpiMaster) else 0
        self._following = struct.pack("<qqq", latest, last, configuration)
        kind = _DROPPED if len(rtio.problems) > problems else _UNFORESEEABLE if rtio.tracks_slack else _kind_of(port)
        return min(max(free_at, port.busy_until), _FAR_FUTURE), kind

    def _output_wide(self, target: int, _: int) -> None:
        self._submit(target, sum((word & _WORD) << 32 * index for index, word in enumerate(self._text_and_words()[1])))

    def _submit(self, target: int, data: int) -> None:
        if self._recording:
            self._record([(0, self.cursor, target & _WORD, data)])
        else:
            self._rtio.submit([(0, self.cursor, target & _WORD, data)])

    def _input(self, timeout: int, channel: int) -> tuple[int, int]:
        return self._rtio.read(channel, None if timeout == -1 else timeout) or (-1, 0)

    def _input_data(self, _: int, channel: int) -> tuple[int, int]:
        return self._input(-1, channel)

    def _record_start(self, *_: int) -> None:
        name = self._text()
        if self._recording:
            raise exception_class("DMAError")("DMA is already recording")
        self._forget(name)
        self._recording = name, []

    def _record_stop(self, duration: int, _: int) -> None:
        if not self._recording:
            raise exception_class("DMAError")("DMA is not recording")
        self._pointers += 1
        self._traces[self._recording[0]] = duration, self._pointers
        self._recordings[self._pointers], self._recording = self._recording[1], None

    def _erase(self, *_: int) -> None:
        self._forget(self._text())

    def _forget(self, name: str) -> None:
        self._recordings.pop(self._traces.pop(name, (0, 0))[1], None)

    def _retrieve(self, *_: int) -> tuple[int, int]:
        name = self._text()
        if name not in self._traces:
            raise exception_class("DMAError")(f"DMA trace '{name}' not found")
        return self._traces[name]

    def _playback(self, start: int, pointer: int) -> None:
        if pointer not in self._recordings:
            raise exception_class("DMAError")("this DMA trace has been erased")
        self._rtio.submit((0, start + offset, target, data) for offset, target, data in self._recordings[pointer])

    def _cache_get(self, *_: int) -> int:
        words = self.cache.get(self._text(), [])
        self._following = array.array("i", words).tobytes()
        return len(words)

    def _cache_put(self, is_held: int, _: int) -> None:
        key, words = self._text_and_words()
        if is_held:
            raise exception_class("CacheError")("cannot put into a busy cache row")
        self.cache[key] = words

    def _log(self, *_: int) -> None:
        name, separator, text = self._text().partition("\x1e")
        if separator:
            self._rtio.log.add_message(Message(self.cursor, name, text), self._rtio.counter)
        else:
            logger.info("%s", name)

    def _bus(self, *_: int) -> int:
        syscall, (number, *arguments) = self._text_and_words()
        kind, _separator, action = syscall.partition("_")
        if (kind, number) not in self.buses:
            raise NoAnswer(f"the kernel calls {syscall} on bus {number}, which has no model")
        return int(self.buses[kind, number](action, *arguments) or 0)


def _kind_of(port: Port) -> int:
    if port.can_be_busy:
        return _SPI if type(port.model) is SpiMaster else _UNFORESEEABLE
    return _REPLACES if port.model.replaces else _PLAIN


def _is_expected(error: Exception) -> bool:
    """As opposed to a fault in a model, whose frames are worth showing."""
    return type(error).__module__.startswith(("artiq.", "xc.artiq"))
