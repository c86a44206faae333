"""The device's end of a session's socket."""

import contextlib
import select
import socket

# What a host sends, and what the device does.
SYSTEM_INFO, LOAD, RUN, RPC_REPLY, RPC_EXCEPTION, UPLOAD_SUBKERNEL = 3, 5, 6, 7, 8, 9
INFO, LOADED, LOAD_FAILED, FINISHED, STARTUP_FAILED, EXCEPTION, RPC_REQUEST = 2, 5, 6, 7, 8, 9, 10
_SYNC = b"\x5a" * 4


class Connection:
    """Whatever ends it raises `ConnectionError`."""

    def __init__(self, accepted: socket.socket) -> None:
        accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket, self._file = accepted, accepted.makefile("rb")

    def greet(self) -> None:
        if self.read(14) != b"ARTIQ coredev\n":
            raise ConnectionAbortedError("the host's greeting is wrong")
        self._socket.sendall(b"e")

    def read(self, count: int) -> bytes:
        data = self._file.read(count)
        if len(data) < count:
            raise ConnectionResetError("the host has gone")
        return data

    def read_bytes(self) -> bytes:
        return self.read(int.from_bytes(self.read(4), "little"))

    def read_kind(self) -> int:
        if self.read(4) != _SYNC:
            raise ConnectionAbortedError("a message does not begin where the last one ended")
        return self.read(1)[0]

    def send(self, kind: int, body: bytes = b"") -> None:
        self._socket.sendall(_SYNC + bytes([kind]) + body)

    def require_host(self) -> None:
        if select.select([self._socket], [], [], 0)[0] and not self._socket.recv(1, socket.MSG_PEEK):
            raise ConnectionResetError("the host has gone")

    def cut(self) -> None:
        """From any thread."""
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._file.close()
        self._socket.close()


def with_length(data: bytes) -> bytes:
    return len(data).to_bytes(4, "little") + data
