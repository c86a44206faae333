"""`I2C`, as the controller."""

from typing import Any

from _xc.intrinsics import i32

from machine._common import NO_DEVICE, TIMED_OUT, bus_port, require
from machine._octets import readable, writable
from machine._pin import optional_pin


class I2C:
    _id: i32

    def __init__(self, id: int, *, scl: Any = None, sda: Any = None, freq: int = 400_000) -> None:
        require(bus_port().FIRST_BUS <= id <= bus_port().LAST_BUS, "the chip has no such I2C")
        require(freq >= 100_000, "the frequency is at least 100000")
        self._id = id
        bus_port().i2c_start(id, freq, optional_pin(scl), optional_pin(sda))

    def scan(self) -> list[int]:
        found = []
        for address in range(0x08, 0x78):
            status = bus_port().i2c_write(self._id, address, readable(b""), True)
            if status != NO_DEVICE:
                check(status)
                found.append(address)
        return found

    def writeto(self, address: int, data: Any, stop: bool = True, /) -> int:
        octets = readable(data)
        check(bus_port().i2c_write(self._id, seven_bits(address), octets, stop))
        return len(octets)

    def readfrom(self, address: int, count: int, /) -> bytes:
        received = bytearray(count)
        self.readfrom_into(address, received)
        return bytes(received)

    def readfrom_into(self, address: int, buffer: Any, /) -> None:
        octets = writable(buffer)
        require(len(octets) > 0, "a read takes at least one byte")
        check(bus_port().i2c_read(self._id, seven_bits(address), octets))

    def writeto_mem(self, address: int, register: int, data: Any, /, *, addrsize: int = 8) -> None:
        self.writeto(
            address,
            register_bytes(register, addrsize) + (data.encode() if isinstance(data, str) else bytes(memoryview(data))),
        )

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
