"""One image that runs on a device, and the frames that it sends, which `runtime/src/pipe.rs` describes."""

import abc
import codecs
import collections
import json
import struct
import sys
from collections.abc import Callable, Iterable
from typing import NoReturn

from xc._errors import DeviceError
from xc._tracebacks import Frames, with_frames
from xc._transport.compiler import Image, inspect_snapshot

_STDOUT, _STDERR, _DATA, _FRAMES, _SNAPSHOT = 1, 2, 3, 4, 5
_HEADER = struct.Struct("<II")
_KEPT_ERROR_TEXT = 4000
_UNKNOWN_KIND = "the device sent a frame of an unknown kind"
# What a program sends first: a zero, and the address of its flags.
GREETING_SIZE = 9


class Link(abc.ABC):
    def __init__(self, image: Image, is_real_time: bool) -> None:
        self.image, self.is_real_time = image, is_real_time
        # What to do while waiting for the device. It gives the seconds until it is to be done again.
        self.meanwhile: Callable[[], float] | None = None
        self._incoming, self._data, self._position = bytearray(), bytearray(), 0
        self._stream, self._left_in_frame = 0, 0
        self._frames: collections.deque[Frames] = collections.deque()
        self._decoders = {stream: codecs.getincrementaldecoder("utf-8")("replace") for stream in (_STDOUT, _STDERR)}
        self._error_text = ""
        self.has_printed = False

    @abc.abstractmethod
    def send(self, pieces: Iterable[bytes | bytearray | memoryview]) -> None: ...

    @abc.abstractmethod
    def close(self) -> None: ...

    @abc.abstractmethod
    def _read(self) -> bytes:
        """Waits for more of the frames."""

    def is_alive(self) -> bool:
        """Whether it can take another call."""
        return False

    def ask_for_attention(self, interrupts: bool = False) -> None:
        raise DeviceError("this device cannot be interrupted")

    def take(self, count: int) -> bytearray:
        """The next bytes for the script. Text that comes before them is printed."""
        while self._position + count > len(self._data):
            del self._data[: self._position]
            self._position = 0
            self._receive()
        self._position += count
        return self._data[self._position - count : self._position]

    def take_frames(self) -> Frames:
        while not self._frames:
            self._receive()
        return self._frames.popleft()

    def _receive(self) -> None:
        """Handles one frame, or as much of a long one as has come."""
        incoming = self._incoming
        if not self._left_in_frame:
            self._fill(_HEADER.size)
            self._stream, self._left_in_frame = _HEADER.unpack_from(incoming)
            del incoming[: _HEADER.size]
            if not _STDOUT <= self._stream <= _SNAPSHOT:
                raise DeviceError(_UNKNOWN_KIND)
        self._fill(self._left_in_frame if self._stream >= _FRAMES else min(1, self._left_in_frame))
        piece = incoming[: self._left_in_frame]
        del incoming[: len(piece)]
        self._left_in_frame -= len(piece)
        if self._stream == _DATA:
            self._data += piece
        elif self._stream == _STDOUT:
            self.has_printed = True
            print(end=self._decoders[_STDOUT].decode(piece))
        elif self._stream == _STDERR:
            self._error_text = (self._error_text + self._decoders[_STDERR].decode(piece))[-_KEPT_ERROR_TEXT:]
            self._show_notes()
        elif self._stream == _FRAMES:
            self._frames.append(_frames_in(piece))
        else:
            incoming[:0] = inspect_snapshot(self.image, piece)

    def _show_notes(self) -> None:
        """What has no line's end, or is the report of a fault, belongs to the error that follows."""
        if self._error_text.endswith("\n") and not self._error_text.startswith(("Traceback", "Unsupported: ")):
            print(end=self._error_text, file=sys.stderr)
            self._error_text = ""

    def _fill(self, count: int) -> None:
        while len(self._incoming) < count:
            self._incoming += self._read()

    def _fail(self, more_reason: str = "") -> NoReturn:
        """The program has ended before its time."""
        if self._error_text == "MemoryError":
            raise MemoryError("the device's heap is too small for what the kernel was given")
        if self._error_text == "RecursionError":
            raise RecursionError("a value is nested too deeply to cross between host and device")
        reason = (self._error_text + more_reason).strip() or "the device stopped"
        raise with_frames(DeviceError(reason), self._frames[-1] if self._frames else [])


def _frames_in(text: bytearray) -> Frames:
    try:
        return [(str(file), int(line), str(name)) for file, line, name in json.loads(text)]
    except (ValueError, TypeError):
        raise DeviceError(_UNKNOWN_KIND) from None
