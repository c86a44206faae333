"""`SPI` and `SoftSPI`, as the controller. The program selects a device with a `Pin`."""

from typing import Any

from _xc.intrinsics import i32

from machine._common import IN, OUT, bus_port, require
from machine._octets import readable, writable
from machine._pin import optional_pin, pin_like
from machine._pulses import spin


class Exchanges:
    """A subclass has `_start`, which takes the pins and applies the settings, and `_exchange`."""

    _baudrate: i32
    _polarity: i32
    _phase: i32
    _firstbit: i32

    MSB = 0
    LSB = 1

    def init(
        self,
        baudrate: Any = None,
        *,
        polarity: Any = None,
        phase: Any = None,
        bits: int = 8,
        firstbit: Any = None,
        sck: Any = None,
        mosi: Any = None,
        miso: Any = None,
    ) -> None:
        """What is left out stays as it was."""
        rate = self._baudrate if baudrate is None else min(baudrate, 0x7FFF_FFFF)
        idle = self._polarity if polarity is None else polarity
        edge = self._phase if phase is None else phase
        order = self._firstbit if firstbit is None else firstbit
        require(rate > 0, "the baud rate is positive")
        require(bits == 8, "a transfer has 8 bits")
        require(0 <= idle | edge | order <= 1, "polarity, phase and firstbit are 0 or 1")
        self._baudrate, self._polarity, self._phase, self._firstbit = rate, idle, edge, order
        self._start(sck, mosi, miso)

    def deinit(self) -> None:
        """As on MicroPython's RP2 port, the pins stay as they are."""

    def write(self, data: Any, /) -> None:
        octets = readable(data)
        for index in range(len(octets)):
            self._exchange(octets[index])

    def read(self, count: int, write: int = 0, /) -> bytes:
        received = bytearray(count)
        self.readinto(received, write)
        return bytes(received)

    def readinto(self, buffer: Any, write: int = 0, /) -> None:
        octets = writable(buffer)
        for index in range(len(octets)):
            octets[index] = self._exchange(write & 0xFF)

    def write_readinto(self, data: Any, buffer: Any, /) -> None:
        sent, received = readable(data), writable(buffer)
        require(len(sent) == len(received), "the two buffers differ in length")
        for index in range(len(sent)):
            received[index] = self._exchange(sent[index])


class SPI(Exchanges):
    _id: i32
    _sck: i32
    _mosi: i32
    _miso: i32

    def __init__(self, id: int, baudrate: int = 1_000_000, **settings: Any) -> None:
        require(bus_port().FIRST_BUS <= id <= bus_port().LAST_BUS, "the chip has no such SPI")
        self._id = id
        self._baudrate = self._polarity = self._phase = self._firstbit = 0
        self._sck = self._mosi = self._miso = -1
        Exchanges.init(self, baudrate, **settings)

    def _start(self, sck: Any, mosi: Any, miso: Any) -> None:
        pins = optional_pin(sck, self._sck), optional_pin(mosi, self._mosi), optional_pin(miso, self._miso)
        self._sck, self._mosi, self._miso = pins
        bus_port().spi_start(self._id, self._baudrate, self._polarity, self._phase, self._firstbit, *pins)

    def _exchange(self, byte: int) -> int:
        return bus_port().spi_exchange(self._id, byte)


class SoftSPI(Exchanges):
    _half_period: i32

    def __init__(self, baudrate: int = 500_000, *, sck: Any, mosi: Any, miso: Any, **settings: Any) -> None:
        self._baudrate = self._polarity = self._phase = self._firstbit = self._half_period = 0
        self._clock, self._output, self._input = pin_like(sck), pin_like(mosi), pin_like(miso)
        Exchanges.init(self, baudrate, **settings)

    def _start(self, sck: Any, mosi: Any, miso: Any) -> None:
        if sck is not None:
            self._clock = pin_like(sck)
        if mosi is not None:
            self._output = pin_like(mosi)
        if miso is not None:
            self._input = pin_like(miso)
        self._half_period = -(-500_000_000 // self._baudrate)
        self._input.init(IN)
        self._output.init(OUT)
        self._clock.init(OUT, value=self._polarity)

    def _exchange(self, byte: int) -> int:
        """The phase says whether a bit is sampled at its clock's first edge or its second."""
        received, sampling = 0, self._polarity ^ self._phase ^ 1
        for step in range(8):
            place = step if self._firstbit else 7 - step
            if self._phase:
                self._clock.value(sampling ^ 1)
            self._output.value(byte >> place & 1)
            spin(self._half_period)
            self._clock.value(sampling)
            received |= bool(self._input.value()) << place
            spin(self._half_period)
            if not self._phase:
                self._clock.value(sampling ^ 1)
        return received
