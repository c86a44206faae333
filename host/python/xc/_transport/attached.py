"""A link through `xc attach` and named pipes, to an emulator or a probe."""

import contextlib
import fcntl
import os
import select
import struct
import subprocess
import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from xc._transport.compiler import Image, find_binary
from xc._transport.link import GREETING_SIZE, Link

_PIPE_SIZE = 1 << 20
_LARGEST_JOINED = 1 << 14
_SECONDS_TO_STOP = 5

_open_links: "weakref.WeakSet[AttachedLink]" = weakref.WeakSet()


class AttachedLink(Link):
    def __init__(self, image: Image, flags: list[str]) -> None:
        super().__init__(image, is_real_time="--probe" in flags)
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
                self._fail_with_process()
            os.set_blocking(self._reading, True)
            self._flags_address = int.from_bytes(self.take(GREETING_SIZE)[1:5], "little")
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
        """Between calls it has nothing to read unless it has ended."""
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

    def _read(self) -> bytes:
        while self.meanwhile and not self._waiting.poll(1000 * self.meanwhile()):
            pass
        return os.read(self._reading, 1 << 16) or self._fail_with_process()

    def _fail_with_process(self) -> NoReturn:
        self._stop_process()
        self._messages.seek(0)
        self._fail(self._messages.read().decode(errors="replace").removeprefix("error: "))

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
