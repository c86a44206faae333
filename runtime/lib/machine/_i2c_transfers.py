"""What `I2C` and `SoftI2C` have in common."""

from typing import Any

from _xc.micropython.lenient_buffers import readable_span

from machine._common import NO_DEVICE, TIMED_OUT, require
from machine._octets import readable, writable


class Transfers:
    """A subclass has `_send` and `_receive`, which give 0 or the number of an error."""

    def scan(self) -> list[int]:
        found = []
        for address in range(0x08, 0x78):
            status = self._send(address, readable(b""), True)
            if status != NO_DEVICE:
                check(status)
                found.append(address)
        return found

    def writeto(self, address: int, data: Any, stop: bool = True, /) -> int:
        octets = readable(data)
        check(self._send(seven_bits(address), octets, bool(stop)))
        return len(octets)

    def writevto(self, address: int, parts: Any, stop: bool = True, /) -> int:
        joined = bytearray()
        for part in parts:
            joined._overwrite(len(joined), 0, readable_span(part))
        return self.writeto(address, joined, stop)

    def readfrom(self, address: int, count: int, stop: bool = True, /) -> bytes:
        received = bytearray(count)
        self.readfrom_into(address, received, stop)
        return bytes(received)

    def readfrom_into(self, address: int, buffer: Any, stop: bool = True, /) -> None:
        octets = writable(buffer)
        require(len(octets) > 0, "a read takes at least one byte")
        check(self._receive(seven_bits(address), octets, bool(stop)))

    def writeto_mem(self, address: int, register: int, data: Any, /, *, addrsize: int = 8) -> None:
        self.writevto(address, (register_bytes(register, addrsize), data))

    def readfrom_mem(self, address: int, register: int, count: int, /, *, addrsize: int = 8) -> bytes:
        received = bytearray(count)
        self.readfrom_mem_into(address, register, received, addrsize=addrsize)
        return bytes(received)

    def readfrom_mem_into(self, address: int, register: int, buffer: Any, /, *, addrsize: int = 8) -> None:
        require(len(buffer) > 0, "a read takes at least one byte")
        self.writeto(address, register_bytes(register, addrsize), False)
        self.readfrom_into(address, buffer)


def seven_bits(address: int) -> int:
    require(0 <= address < 0x80, "an I2C address has 7 bits")
    return address


def register_bytes(register: int, bits: int) -> bytes:
    require(0 < bits <= 32 and bits % 8 == 0, "addrsize is 8, 16, 24 or 32")
    return register.to_bytes(bits // 8, "big")


def check(status: int) -> None:
    if status == NO_DEVICE:
        raise OSError(status, "no I2C device answered")
    if status == TIMED_OUT:
        raise OSError(status, "the I2C bus is stuck")
    if status:
        raise OSError(status, "the I2C device refused a byte")
