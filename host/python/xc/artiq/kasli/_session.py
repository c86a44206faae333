"""The host's end of a session with the firmware, as far as xc's images use one. It takes nothing on trust."""

import contextlib
import logging
import select
import socket
import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from xc._errors import DeviceError
from xc.artiq._installed import exception_class
from xc.artiq.kasli._firmware import Firmware, firmware_of

_SYNC = b"\x5a" * 4
# What the host sends, and what the device does.
_ASK_FOR_INFO, _LOAD, _RUN, _RPC_REPLY = 3, 5, 6, 7
_INFO, _LOADED, _LOAD_FAILED, _FINISHED, _STARTUP_FAILED, _EXCEPTION, _RPC, _CLOCK_FAILURE = 2, 5, 6, 7, 8, 9, 10, 15
# How the two RPCs of `runtime/src/kasli/link.rs` begin and end.
_WRITE, _WRITE_END = b"\1\1\0\0\0B", b"\0\1\0\0\0n"
_READ, _READ_END = b"\0\2\0\0\0i", b"\0\1\0\0\0B"
_RTIO_ERRORS = ("collision(s)", "busy error(s)", "sequence error(s)")
_LONGEST_TEXT, _LONGEST_WRITE = 1 << 12, 16 << 20
# For anything but a running kernel, which may be silent for days.
SECONDS_TO_ANSWER = 30
# A cable that is pulled out is noticed after 25 s.
_KEEP_ALIVE = {socket.TCP_KEEPIDLE: 10, socket.TCP_KEEPINTVL: 5, socket.TCP_KEEPCNT: 3, socket.TCP_NODELAY: 1}

logger = logging.getLogger("xc.artiq")


class Wish(NamedTuple):
    """The kernel waits for bytes."""

    most: int


class Session:
    """Closing it ends the kernel. So does any error, and `open` then starts afresh."""

    def __init__(self) -> None:
        self._firmware: Firmware | None = None
        self._closing, self._name = contextlib.ExitStack(), ""

    def open(self, host: str, port: int) -> Firmware:
        if self._firmware and not self._has_ended():
            return self._firmware
        self.close()
        self._name = f"the Kasli at {host}"
        with self._guarded():
            self._socket: socket.socket = self._closing.enter_context(
                socket.create_connection((host, port), SECONDS_TO_ANSWER)
            )
            self._file: BinaryIO = self._closing.enter_context(self._socket.makefile("rb"))
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            for option, value in _KEEP_ALIVE.items():
                self._socket.setsockopt(socket.IPPROTO_TCP, option, value)
            self._firmware = self._identify()
        return self._firmware

    def _has_ended(self) -> bool:
        """Between kernels there is nothing to read, unless another host has taken the device over."""
        return bool(select.select([self._socket], [], [], 0)[0])

    def close(self) -> None:
        self._firmware = None
        self._closing.close()

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise DeviceError(f"the connection to {self._name} failed: {error}") from None
            raise

    def _identify(self) -> Firmware:
        self._socket.sendall(b"ARTIQ coredev\n")
        self._expect(b"e")
        self._send(_ASK_FOR_INFO)
        self._expect(_SYNC + bytes([_INFO]))
        runtime = self._read(4)
        if runtime == b"ARZQ":
            raise DeviceError(f"{self._name} is a Kasli-SoC, which xc does not support. Nothing was loaded")
        self._require(runtime == b"AROR")
        firmware = firmware_of(self._read_text().partition(";")[0])
        if self._read(1) == b"\0":
            logger.warning("Previous kernel did not cleanly finish")
        return firmware

    def start(self, library: bytes) -> None:
        with self._guarded():
            self._socket.settimeout(SECONDS_TO_ANSWER)
            self._send(_LOAD, _with_length(library))
            kind = self._read_kind()
            if kind == _LOAD_FAILED:
                raise DeviceError(
                    f"{self._name} refused the kernel: {self._read_text()}. Is the core's `target` right?"
                )
            self._require(kind == _LOADED)
            self._send(_RUN)
            self._socket.settimeout(None)

    def receive(self) -> bytes | Wish | None:
        """What the running kernel does next: it writes, it reads or it ends."""
        if not self._firmware:
            raise DeviceError(f"the connection to {self._name} was closed while the kernel ran")
        with self._guarded():
            kind = self._read_kind()
            if kind == _RPC:
                return self._read_rpc()
            if kind == _CLOCK_FAILURE:
                raise exception_class("ClockFailure")()
            if kind == _STARTUP_FAILED:
                raise DeviceError(f"{self._name} could not start the kernel")
            if kind == _EXCEPTION:
                raise DeviceError(f"the firmware of {self._name} raised an exception that the kernel could not take")
            self._require(kind == _FINISHED)
            errors = self._read(1)[0]
        if errors:
            names = [name for bit, name in enumerate(_RTIO_ERRORS) if errors >> bit & 1]
            logger.warning("%s reported during kernel execution", " and ".join(names))
        return None

    def _read_rpc(self) -> bytes | Wish:
        beginning, number = struct.unpack("<6sI", self._read(10))
        self._require(beginning in (_READ, _WRITE) and number <= _LONGEST_WRITE)
        request = Wish(number) if beginning == _READ else self._read(number)
        self._expect(_READ_END if beginning == _READ else _WRITE_END)
        return request

    def grant(self, data: bytes | bytearray) -> None:
        with self._guarded():
            self._send(_RPC_REPLY, _with_length(b"B") + _with_length(data))

    def _send(self, kind: int, body: bytes = b"") -> None:
        self._socket.sendall(_SYNC + bytes([kind]) + body)

    def _read(self, count: int) -> bytes:
        data = self._file.read(count)
        if len(data) < count:
            causes = "another host connected, or it restarted or faulted: see `artiq_coremgmt log`"
            raise DeviceError(f"{self._name} closed the connection. Perhaps {causes}")
        return data

    def _read_kind(self) -> int:
        self._expect(_SYNC)
        return self._read(1)[0]

    def _read_text(self) -> str:
        length = int.from_bytes(self._read(4), "little")
        self._require(length <= _LONGEST_TEXT)
        return self._read(length).decode(errors="replace")

    def _expect(self, expected: bytes) -> None:
        self._require(self._read(len(expected)) == expected)

    def _require(self, holds: bool) -> None:
        if not holds:
            raise DeviceError(f"{self._name} sent something that makes no sense")


def _with_length(data: bytes | bytearray) -> bytes:
    return len(data).to_bytes(4, "little") + data
