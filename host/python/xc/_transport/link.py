"""One image that runs on a device, and the pipes to it. `runtime/src/pipe.rs` describes the frames."""

import codecs
import collections
import contextlib
import fcntl
import json
import os
import select
import struct
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn

from xc._errors import DeviceError
from xc._tracebacks import Frames, with_frames
from xc._transport.compiler import Image, find_binary

_STDOUT, _STDERR, _DATA, _FRAMES = 1, 2, 3, 4
_HEADER = struct.Struct("<II")
_PIPE_SIZE = 1 << 20
_LARGEST_JOINED = 1 << 14
_KEPT_ERROR_TEXT = 4000
_SECONDS_TO_STOP = 5

_open_links: "weakref.WeakSet[Link]" = weakref.WeakSet()


class Link:
    def __init__(self, image: Image, flags: list[str]) -> None:
        self.key, self.is_real_time = image.key, "--probe" in flags
        # What to do while waiting for the device. It gives the seconds until it is to be done again.
        self.meanwhile: Callable[[], float] | None = None
        self._incoming, self._data, self._position = bytearray(), bytearray(), 0
        self._stream, self._left_in_frame = 0, 0
        self._frames: collections.deque[Frames] = collections.deque()
        self._decoders = {stream: codecs.getincrementaldecoder("utf-8")("replace") for stream in (_STDOUT, _STDERR)}
        self._error_text = ""
        self.has_printed = False
        self._files = contextlib.ExitStack()
        self._process: subprocess.Popen[bytes] | None = None
        _open_links.add(self)
        try:
            with tempfile.TemporaryDirectory(prefix="xc-") as folder:
                self._start(image, flags, Path(folder))
        except BaseException:
            self.close()
            raise

    def _start(self, image: Image, flags: list[str], folder: Path) -> None:
        (folder / "image.elf").write_bytes(image.elf)
        for name in ("in", "out", "bell"):
            os.mkfifo(folder / name, 0o600)
        self._reading = self._open(folder / "out", os.O_RDONLY | os.O_NONBLOCK)
        self._messages = self._files.enter_context(tempfile.TemporaryFile())
        # Holding both ends lets either side open its own first.
        with open(folder / "in", "r+b", buffering=0):
            command = [str(find_binary()), "attach", str(folder), *flags]
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=self._messages, start_new_session=True
            )
            watched = select.poll()
            for file in (self._reading, self._process.stdout):
                watched.register(file or 0, select.POLLIN)
            if self._reading not in dict(watched.poll()):
                self._fail()
            os.set_blocking(self._reading, True)
            self._flags_address = int.from_bytes(self.take(9)[1:5], "little")
            self._waiting = select.poll()
            self._waiting.register(self._reading, select.POLLIN)
            self._writing = self._open(folder / "in", os.O_WRONLY)

    def _open(self, path: Path, flags: int) -> int:
        descriptor = os.open(path, flags)
        self._files.callback(os.close, descriptor)
        with contextlib.suppress(OSError, AttributeError):
            fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
        return descriptor

    def is_alive(self) -> bool:
        """For a link between calls, which has nothing to read unless it has ended."""
        return self._process is not None and not self._waiting.poll(0)

    def ask_for_attention(self, interrupts: bool = False) -> None:
        """Raises one or both of the flags of `runtime/lib/_xc/host/attention.py`."""
        addresses = [self._flags_address + offset for offset in ((4, 0) if interrupts else (0,))]
        if self._process and self._process.stdin:
            with contextlib.suppress(BrokenPipeError):
                os.write(self._process.stdin.fileno(), struct.pack(f"<{len(addresses)}I", *addresses))

    def send(self, pieces: Iterable[bytes | bytearray | memoryview]) -> None:
        try:
            for piece in _joined(list(pieces)):
                written = os.write(self._writing, piece)
                while written < len(piece):
                    written += os.write(self._writing, memoryview(piece)[written:])
        except BrokenPipeError:
            while True:
                self._receive()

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
        self._fill(self._left_in_frame if self._stream == _FRAMES else min(1, self._left_in_frame))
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
            self._frames.append([(str(file), int(line), str(name)) for file, line, name in json.loads(piece)])
        else:
            raise DeviceError("the device sent a frame of an unknown kind")

    def _show_notes(self) -> None:
        """What has no line's end, or is the report of a fault, belongs to the error that follows."""
        if self._error_text.endswith("\n") and not self._error_text.startswith(("Traceback", "Unsupported: ")):
            print(end=self._error_text, file=sys.stderr)
            self._error_text = ""

    def _fill(self, count: int) -> None:
        while len(self._incoming) < count:
            if self.meanwhile and not self._waiting.poll(1000 * self.meanwhile()):
                continue
            received = os.read(self._reading, 1 << 16)
            if not received:
                self._fail()
            self._incoming += received

    def _fail(self) -> NoReturn:
        self._stop_process()
        if self._error_text == "MemoryError":
            raise MemoryError("the device's heap is too small for what the kernel was given")
        if self._error_text == "RecursionError":
            raise RecursionError("a value is nested too deeply to cross between host and device")
        self._messages.seek(0)
        reason = self._error_text + self._messages.read().decode(errors="replace").removeprefix("error: ")
        raise with_frames(DeviceError(reason.strip() or "the device stopped"), self._frames[-1] if self._frames else [])

    def _stop_process(self) -> None:
        process, self._process = self._process, None
        if process:
            try:
                process.communicate(timeout=_SECONDS_TO_STOP)
            except subprocess.TimeoutExpired:
                process.kill()
                process.communicate()

    def close(self) -> None:
        self._files.close()
        self._stop_process()

    def abandon(self) -> None:
        """In a forked child, whose copies of the pipes would keep the parent's device from ever ending."""
        self._files.close()
        process, self._process = self._process, None
        if process and process.stdin and process.stdout:
            process.stdin.close()
            process.stdout.close()
            process.returncode = 0


def _joined(pieces: list[bytes | bytearray | memoryview]) -> list[bytes | bytearray | memoryview]:
    """Each write wakes the emulator, which costs more than copying a little."""
    return [b"".join(pieces)] if len(pieces) > 1 and sum(map(len, pieces)) <= _LARGEST_JOINED else pieces


def _abandon_all() -> None:
    for link in list(_open_links):
        link.abandon()


os.register_at_fork(after_in_child=_abandon_all)
