"""MicroPython's streams, over a UART or an object with `ioctl`."""

from asyncio import _polls
from asyncio._sleeps import sleep
from asyncio.exceptions import IncompleteReadError
from typing import Any, NoReturn

from _xc.intrinsics import has_method, make, unsupported, value

POLL = 3
READABLE = 1
WRITABLE = 4


@value
class Readiness:
    _stream: Any
    _event: int

    @property
    def _interrupts(self) -> bool:
        return not has_method(self._stream, "ioctl")

    def _is_ready(self) -> bool:
        if has_method(self._stream, "ioctl"):
            answer = self._stream.ioctl(POLL, self._event)
            return answer > 0 and answer & self._event != 0
        return self._event == WRITABLE or self._stream.any() > 0


class Stream:
    def __init__(self, s: Any, e: Any = None) -> None:
        if not has_method(s, "ioctl") and not has_method(s, "any"):
            unsupported("a stream must be a UART, or have the method `ioctl`", "")
        self.s = s
        self.e = e
        self.out_buf = b""

    def _until(self, event: int) -> Any:
        return _polls.when_ready(make(Readiness, self.s, event))

    def _limited(self, count: int) -> int:
        """A UART would wait for more than it has."""
        if has_method(self.s, "ioctl"):
            return count
        return self.s.any() if count < 0 else min(count, self.s.any())

    def get_extra_info(self, name: Any) -> Any:
        return self.e[name]

    def close(self) -> None:
        pass

    async def wait_closed(self) -> None:
        if has_method(self.s, "close"):
            self.s.close()

    aclose = wait_closed

    async def read(self, n: int = -1) -> bytes:
        whole = b""
        while True:
            await self._until(READABLE)
            part = self.s.read(self._limited(n))
            if part is not None:
                if n >= 0 or not part:
                    return whole + part
                whole += part

    async def readinto(self, buffer: Any) -> Any:
        await self._until(READABLE)
        if has_method(self.s, "ioctl"):
            return self.s.readinto(buffer)
        return self.s.readinto(buffer, self._limited(-1))

    async def readexactly(self, n: int) -> bytes:
        whole = b""
        while len(whole) < n:
            part = await self.read(n - len(whole))
            if not part:
                raise IncompleteReadError(whole, n)
            whole += part
        return whole

    async def readline(self) -> bytes:
        line = bytearray()
        while not line.endswith(b"\n"):
            await self._until(READABLE)
            if not has_method(self.s, "ioctl"):
                while self.s.any() and not line.endswith(b"\n"):
                    line += self.s.read(1) or b""
            elif (part := self.s.readline()) is not None:
                if not part:
                    break
                line += part
        return bytes(line)

    def write(self, data: Any) -> None:
        octets = data.encode() if isinstance(data, str) else bytes(data)
        self.out_buf += octets if self.out_buf else octets[self.s.write(octets) or 0 :]

    async def drain(self) -> None:
        if not self.out_buf:
            await sleep(0)
        while self.out_buf:
            await self._until(WRITABLE)
            self.out_buf = self.out_buf[self.s.write(self.out_buf) or 0 :]

    async def awrite(self, data: Any, off: int = 0, sz: int = -1) -> None:
        self.write(data[off:] if sz < 0 else data[off : off + sz])
        await self.drain()

    awritestr = awrite


StreamReader = Stream
StreamWriter = Stream


def open_connection(*arguments: Any, **keywords: Any) -> NoReturn:
    unsupported("xc has no drivers for radios or networks", "a stream can be a UART")


start_server = open_connection
