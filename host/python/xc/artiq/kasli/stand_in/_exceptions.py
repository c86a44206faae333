"""The firmware's exceptions: ten buffers, and unwinding in one phase."""

import functools
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xc.artiq.kasli.stand_in._abi import BASE, Panic
from xc.artiq.kasli.stand_in._processor import A0, A1, FIRMWARE_DATA, RA, SP, Processor
from xc.artiq.kasli.stand_in._unwinder import Unwinder

# The number, the file, the line, the column, the function, the message and three parameters. Texts are slices.
RECORD = struct.Struct("<I2III2I2I4x3q")
# A text of this length is the host's, and its pointer is the host's key.
HOSTS_TEXT = 0xFFFF_FFFF
_MOST_IN_FLIGHT, _LONGEST_BACKTRACE = 10, 128
_TEXTS = FIRMWARE_DATA + 0x1000


class Raised(Exception):
    """By a function of the firmware. The exception is the latest in flight."""


class Uncaught(Exception):
    """The kernel ends."""


@dataclass
class _InFlight:
    address: int
    first_frame: int
    last_frame: int = 0
    stack: int = 0


class Exceptions:
    def __init__(self, processor: Processor) -> None:
        self._processor = processor
        self.personality = processor.add_function(self._refuse_call)
        self._in_flight: list[_InFlight] = []
        self._backtrace: list[tuple[int, int]] = []
        self._texts: dict[str, int] = {}

    def _refuse_call(self) -> None:
        raise Panic("only the unwinder may call the personality")

    @functools.cached_property
    def _unwinder(self) -> Unwinder:
        return Unwinder(self._processor, self.personality)

    def _slice_of(self, text: str) -> tuple[int, int]:
        address = self._texts.setdefault(text, _TEXTS + sum(map(len, self._texts)))
        self._processor.write(address, text.encode())
        return address, len(text)

    def _record(self, name: str, message: str, parameters: Sequence[int] = ()) -> bytes:
        file, function = self._slice_of("ksupport/lib.rs"), self._slice_of("(Rust function)")
        number = self._processor.abi.exceptions.index(name)
        return RECORD.pack(number, *file, 1, 1, *function, *self._slice_of(message), *(*parameters, 0, 0, 0)[:3])

    def new(self, name: str, message: str, *parameters: int) -> Raised:
        return self.from_record(self._record(name, message, parameters))

    def from_record(self, record: bytes) -> Raised:
        is_too_many = len(self._in_flight) == _MOST_IN_FLIGHT
        taken = {exception.address for exception in self._in_flight}
        address = next(at for at in range(FIRMWARE_DATA, _TEXTS, RECORD.size) if at not in taken)
        self._processor.write(
            address, self._record("RuntimeError", "too many nested exceptions") if is_too_many else record
        )
        self._in_flight.append(_InFlight(address, 0 if is_too_many else len(self._backtrace)))
        if is_too_many:
            raise Uncaught
        return Raised()

    def raise_at(self, address: int) -> None:
        known = [exception for exception in self._in_flight if exception.address == address]
        if not known:
            raise self.from_record(self._processor.read(address, RECORD.size))
        self._in_flight.remove(known[0])
        self._in_flight.append(known[0])
        raise Raised

    def resume(self) -> None:
        self._latest()
        raise Raised

    def _latest(self) -> _InFlight:
        if not self._in_flight:
            raise Panic("no exception is in flight")
        return self._in_flight[-1]

    def unwind(self) -> None:
        """Leaves the registers so that the firmware's return goes to the landing pad."""
        exception, processor = self._latest(), self._processor
        for registers, landing_pad in self._unwinder.frames(processor.word(exception.address)):
            if len(self._backtrace) < _LONGEST_BACKTRACE and registers[RA] > BASE:
                self._backtrace.append((registers[RA] - BASE, registers[SP]))
                exception.stack, exception.last_frame = registers[SP], len(self._backtrace)
            if landing_pad:
                for number, value in (registers | {RA: landing_pad, A0: 0, A1: exception.address}).items():
                    processor[number] = value
                return
        raise Uncaught

    def end_catch(self) -> None:
        stack = self._latest().stack
        self._in_flight.pop()
        while self._in_flight and self._in_flight[-1].stack < stack:
            self._in_flight.pop()
        del self._backtrace[self._in_flight[-1].last_frame if self._in_flight else 0 :]

    def report(self, describe_channel: Callable[[int], str]) -> bytes:
        """The body of the message for a kernel that ends with those in flight."""

        def text(address: int, length: int, channel: int | None = None) -> bytes:
            if length == HOSTS_TEXT:
                return struct.pack("<II", length, address)
            data = self._processor.read(address, length)
            if channel is not None:
                data = data.replace(b"{rtio_channel_info:0}", describe_channel(channel).encode())
            return struct.pack("<I", len(data)) + data

        report = struct.pack("<I", len(self._in_flight))
        for exception in self._in_flight:
            fields = RECORD.unpack(self._processor.read(exception.address, RECORD.size))
            report += (
                struct.pack("<I", fields[0]) + text(fields[7], fields[8], fields[9]) + struct.pack("<3q", *fields[9:])
            )
            report += text(fields[1], fields[2]) + struct.pack("<II", *fields[3:5]) + text(fields[5], fields[6])
        for exception in self._in_flight:
            report += struct.pack("<III", exception.stack, exception.first_frame, exception.last_frame)
        report += struct.pack("<I", len(self._backtrace))
        return report + b"".join(struct.pack("<II", *frame) for frame in self._backtrace)
