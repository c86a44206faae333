"""`UART`. An interrupt puts what arrives in a ring, so that nothing is lost while the program is busy."""

from time import monotonic_ns
from typing import Any

from _xc.intrinsics import address_of, i32, memory_length, memory_new, u8, volatile_get, volatile_set

from machine._common import port, require
from machine._interrupts import attach
from machine._octets import readable, writable
from machine._pin import optional_pin

NO_PARITY = -1


class UART:
    _id: i32
    _written: i32
    _taken: i32
    _tx: i32
    _rx: i32

    def __init__(
        self,
        id: Any = None,
        baudrate: int = 115_200,
        bits: int = 8,
        parity: Any = None,
        stop: int = 1,
        *,
        tx: Any = None,
        rx: Any = None,
        rxbuf: int = 64,
        timeout: int = 0,
        timeout_char: int = 0,
    ) -> None:
        id = port().FIRST_UART if id is None else id
        require(port().FIRST_UART <= id <= port().LAST_UART, "the chip has no such UART")
        require(0 < rxbuf < 65536, "rxbuf is from 1 to 65535")
        self._id = id
        self._ring = memory_new(rxbuf + 1)
        self._written = self._taken = 0
        self._timeout = self._timeout_char = 0
        self._tx = self._rx = -1
        attach(port().uart_interrupt(id), self._serve)
        self.init(baudrate, bits, parity, stop, tx=tx, rx=rx, timeout=timeout, timeout_char=timeout_char)

    def init(
        self,
        baudrate: int = 115_200,
        bits: int = 8,
        parity: Any = None,
        stop: int = 1,
        *,
        tx: Any = None,
        rx: Any = None,
        timeout: int = 0,
        timeout_char: int = 0,
    ) -> None:
        require(1200 <= baudrate <= 1_000_000, "the baud rate is from 1200 to 1000000")
        require(bits == 8, "a character has 8 bits")
        require(parity is None or 0 <= parity <= 1, "parity is None, 0 for even or 1 for odd")
        require(1 <= stop <= 2, "there are 1 or 2 stop bits")
        self._timeout = timeout
        # At least as long as a character takes to arrive.
        self._timeout_char = max(timeout_char, 13_000 // baudrate + 2)
        parity = NO_PARITY if parity is None else parity
        self._tx, self._rx = optional_pin(tx, self._tx), optional_pin(rx, self._rx)
        port().uart_start(self._id, baudrate, parity, stop, self._tx, self._rx)

    def any(self) -> int:
        return (self._written - self._taken) % memory_length(self._ring)

    def write(self, data: Any, /) -> int:
        octets = readable(data)
        for index in range(len(octets)):
            port().uart_send(self._id, octets[index])
        return len(octets)

    def read(self, count: int = -1, /) -> bytes | None:
        return self._read_until(count, -1)

    def readline(self) -> bytes | None:
        return self._read_until(-1, ord("\n"))

    def readinto(self, buffer: Any, count: int = -1, /) -> int | None:
        octets = writable(buffer)
        wanted = len(octets) if count < 0 else min(count, len(octets))
        filled = 0
        while filled < wanted and self._wait(filled):
            octets[filled] = self._take()
            filled += 1
        return filled if filled or not wanted else None

    def _read_until(self, count: int, last: int) -> bytes | None:
        received = bytearray()
        while len(received) != count and self._wait(len(received)):
            received.append(self._take())
            if received[-1] == last:
                break
        return bytes(received) if received or count == 0 else None

    def _wait(self, received: int) -> bool:
        deadline = monotonic_ns() + (self._timeout_char if received else self._timeout) * 1_000_000
        while self._written == self._taken:
            if monotonic_ns() >= deadline:
                return False
        return True

    # The ring is reached by its address, so that the compiler need not treat all of the program's bytes as shared.
    def _take(self) -> int:
        byte = volatile_get(u8, address_of(self._ring) + self._taken)
        self._taken = self._after(self._taken)
        return byte

    def _serve(self) -> None:
        while (byte := port().uart_receive(self._id)) >= 0:
            following = self._after(self._written)
            if following != self._taken:
                volatile_set(u8, address_of(self._ring) + self._written, byte)
                self._written = following

    def _after(self, offset: int) -> int:
        return 0 if offset + 1 == memory_length(self._ring) else offset + 1
