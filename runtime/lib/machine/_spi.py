"""`SPI`, as the controller. The program selects a device with a `Pin`."""

from typing import Any

from _xc.intrinsics import i32

from machine._common import bus_port, require
from machine._octets import readable, writable
from machine._pin import optional_pin


class SPI:
    _id: i32

    MSB = 0
    LSB = 1

    def __init__(self, id: int, baudrate: int = 1_000_000, **settings: Any) -> None:
        require(bus_port().FIRST_BUS <= id <= bus_port().LAST_BUS, "the chip has no such SPI")
        self._id = id
        self.init(baudrate, **settings)

    def init(
        self,
        baudrate: int = 1_000_000,
        *,
        polarity: int = 0,
        phase: int = 0,
        bits: int = 8,
        firstbit: int = 0,
        sck: Any = None,
        mosi: Any = None,
        miso: Any = None,
    ) -> None:
        require(bits == 8, "a transfer has 8 bits")
        require(0 <= polarity | phase | firstbit <= 1, "polarity, phase and firstbit are 0 or 1")
        pins = optional_pin(sck), optional_pin(mosi), optional_pin(miso)
        bus_port().spi_start(self._id, baudrate, polarity, phase, firstbit, *pins)

    def write(self, data: Any, /) -> None:
        octets = readable(data)
        for index in range(len(octets)):
            bus_port().spi_exchange(self._id, octets[index])

    def read(self, count: int, write: int = 0, /) -> bytes:
        received = bytearray(count)
        self.readinto(received, write)
        return bytes(received)

    def readinto(self, buffer: Any, write: int = 0, /) -> None:
        octets = writable(buffer)
        for index in range(len(octets)):
            octets[index] = bus_port().spi_exchange(self._id, write & 0xFF)

    def write_readinto(self, data: Any, buffer: Any, /) -> None:
        sent, received = readable(data), writable(buffer)
        require(len(sent) == len(received), "the two buffers differ in length")
        for index in range(len(sent)):
            received[index] = bus_port().spi_exchange(self._id, sent[index])
