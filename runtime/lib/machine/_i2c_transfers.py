"""What `I2C` and `SoftI2C` have in common."""

from typing import Any

from _xc.intrinsics import cold, i32, inline, make, value
from _xc.micropython.lenient_buffers import readable_span

from machine._common import DATA_REFUSED, NO_DEVICE, TIMED_OUT, require
from machine._octets import Octets, readable, writable


class Transfers:
    """A subclass has `_send`, which gives how many bytes were acknowledged, and `_receive`. An error is negative."""

    _no_device_errno = NO_DEVICE

    def scan(self) -> list[int]:
        return [address for address in range(0x08, 0x78) if self._answers(address)]

    def _answers(self, address: int) -> bool:
        result = self._send(seven_bits(address), Message(0, 0, readable(b"")), True)
        return result != -NO_DEVICE and checked(result) == 0

    def writeto(self, address: int, data: Any, stop: bool = True, /) -> int:
        return self._write(address, Message(0, 0, readable(data)), bool(stop))

    def writevto(self, address: int, parts: Any, stop: bool = True, /) -> int:
        # Displays send a control byte and a whole frame this way, which is not worth a copy.
        if len(parts) == 2 and len(head := readable(parts[0])) == 1:
            return self._write(address, Message(head[0], 1, readable(parts[-1])), bool(stop))
        joined = bytearray()
        for part in parts:
            joined._overwrite(len(joined), 0, readable_span(part))
        return Transfers.writeto(self, address, joined, stop)

    def readfrom(self, address: int, count: int, stop: bool = True, /) -> bytes:
        received = bytearray(count)
        Transfers.readfrom_into(self, address, received, stop)
        return bytes(received)

    def readfrom_into(self, address: int, buffer: Any, stop: bool = True, /) -> None:
        octets = writable(buffer)
        require(len(octets) > 0, "a read takes at least one byte")
        checked(self._receive(seven_bits(address), octets, bool(stop)), self._no_device_errno)

    def writeto_mem(self, addr: int, memaddr: int, arg: Any, *, addrsize: int = 8) -> None:
        self._write(addr, Message(memaddr, register_size(addrsize), readable(arg)), True)

    def readfrom_mem(self, addr: int, memaddr: int, arg: int, *, addrsize: int = 8) -> bytes:
        received = bytearray(arg)
        Transfers.readfrom_mem_into(self, addr, memaddr, received, addrsize=addrsize)
        return bytes(received)

    def readfrom_mem_into(self, addr: int, memaddr: int, arg: Any, *, addrsize: int = 8) -> None:
        require(len(writable(arg)) > 0, "a read takes at least one byte")
        register = Message(memaddr, register_size(addrsize), readable(b""))
        if self._write(addr, register, False) != len(register):
            self._send(addr, Message(0, 0, readable(b"")), True)
            complain(DATA_REFUSED, NO_DEVICE)
        Transfers.readfrom_into(self, addr, arg)

    def _write(self, address: int, message: Any, stop: bool) -> int:
        return checked(self._send(seven_bits(address), message, stop), self._no_device_errno)


@value
class Message:
    """The low bytes of a number, from the highest, and then a buffer's."""

    _head: int
    _head_size: i32
    _body: Octets

    def __new__(cls, head: int, head_size: int, body: Octets) -> Any:
        return make(cls, head, head_size, body)

    def __len__(self) -> int:
        return self._head_size + len(self._body)

    def __getitem__(self, index: int) -> int:
        beyond = index - self._head_size
        return self._body[beyond] if beyond >= 0 else self._head >> (-8 - 8 * beyond & 31) & 0xFF


def seven_bits(address: int) -> int:
    require(0 <= address < 0x80, "an I2C address has 7 bits")
    return address


def register_size(bits: int) -> int:
    require(0 <= bits <= 32 and bits % 8 == 0, "addrsize is 0, 8, 16, 24 or 32")
    return bits // 8


@inline
def checked(result: int, no_device_errno: int = NO_DEVICE) -> int:
    if result < 0:
        complain(-result, no_device_errno)
    return result


@cold
def complain(error: int, no_device_errno: int) -> None:
    if error == NO_DEVICE:
        raise OSError(no_device_errno, "no I2C device answered")
    if error == TIMED_OUT:
        raise OSError(error, "the I2C bus is stuck")
    raise OSError(error, "the I2C device refused a byte")
