"""`SPI` and `SoftSPI`, as the controller. The program selects a device with a `Pin`."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.intrinsics import ABSENT, Const, allocate, cold, fresh, i32, inline, is_constant

from machine._common import IN, MISO, MOSI, OUT, SCK, TIMED_OUT, require
from machine._drivers import driver, optional
from machine._octets import readable, writable
from machine._pin import pin_like
from machine._pin_names import NO_PIN
from machine._waiting import half_period, pause
from machine._wiring import chosen_pin, has_id, release, release_unless, setting, usual_id, usual_pin


@inline
def spi() -> Any:
    return driver("spi", "SPI", "`SoftSPI` works on any pins")


class Exchanges:
    """A subclass has `_start`, which takes the pins and applies the settings, and `_exchange`."""

    _baudrate: i32
    _polarity: i32
    _phase: i32
    _firstbit: i32
    _bits: i32
    # What is made of `_baudrate`, or 0 while the peripheral is stopped.
    _rate: i32

    MSB = 0
    LSB = 1

    def init(
        self,
        baudrate: Any = None,
        polarity: Any = None,
        phase: Any = None,
        bits: Any = None,
        firstbit: Any = None,
        *,
        sck: Const = ABSENT,
        mosi: Const = ABSENT,
        miso: Const = ABSENT,
    ) -> None:
        """What is left out stays as it was."""
        rate = min(to_index(setting(baudrate, self._baudrate)), 0x7FFF_FFFF)
        idle, edge = setting(polarity, self._polarity), setting(phase, self._phase)
        order, width = setting(firstbit, self._firstbit), setting(bits, self._bits)
        require(rate > 0, "the baud rate is positive")
        require(width == 8 or self._has_frames_of(width, order), "this SPI has no frames of that many bits")
        require(0 <= idle | edge | order <= 1, "polarity, phase and firstbit are 0 or 1")
        self._baudrate, self._polarity, self._phase, self._firstbit = rate, int(idle), int(edge), int(order)
        self._bits = int(width)
        self._start(sck, mosi, miso)

    def _has_frames_of(self, bits: int, firstbit: int) -> bool:
        return False

    def _swap_for(self, octets: Any) -> int:
        """1 if the two bytes of each frame go in the other order than they have in memory."""
        return 0

    def write(self, data: Any, /) -> None:
        self._write_octets(readable(data))

    def _write_octets(self, octets: Any) -> None:
        swap = self._swap_for(octets)
        for index in range(len(octets)):
            self._exchange(octets[index ^ swap])

    def read(self, count: int, write: int = 0, /) -> bytes:
        received = bytearray(count)
        Exchanges.readinto(self, received, write)
        return bytes(received)

    def readinto(self, buffer: Any, write: int = 0, /) -> None:
        octets = writable(buffer)
        swap = self._swap_for(octets)
        for index in range(len(octets)):
            octets[index ^ swap] = self._exchange(write & 0xFF)

    def write_readinto(self, data: Any, buffer: Any, /) -> None:
        sent, received = readable(data), writable(buffer)
        require(len(sent) == len(received), "the two buffers differ in length")
        swap = self._swap_for(sent)
        for index in range(len(sent)):
            received[index ^ swap] = self._exchange(sent[index ^ swap])

    def _described(self) -> str:
        return f"baudrate={self._rate}, polarity={self._polarity}, phase={self._phase}"


class SPI(Exchanges):
    _id: i32
    _sck: i32
    _mosi: i32
    _miso: i32

    CONTROLLER = 0
    MASTER = 0

    @fresh
    def __new__(cls, id: Const = ABSENT, *more: Any, **settings: Any) -> Any:
        # This is how programs asked for a bus in software before there was a `SoftSPI`.
        if cls is SPI and id is not ABSENT and is_constant(id) and id == -1:
            return SoftSPI(*more, **settings)
        return allocate(cls)

    def __init__(
        self,
        id: Const = ABSENT,
        baudrate: Any = 1_000_000,
        polarity: Any = 0,
        phase: Any = 0,
        bits: Any = 8,
        firstbit: Any = 0,
        *,
        sck: Const = ABSENT,
        mosi: Const = ABSENT,
        miso: Const = ABSENT,
    ) -> None:
        number = usual_id(spi(), SCK, "SCK") if id is ABSENT else id
        require(has_id(spi(), number), "the chip has no such SPI")
        self._id = number
        self._baudrate, self._polarity, self._phase, self._firstbit, self._rate = 1_000_000, 0, 0, 0, 0
        self._bits = 8
        self._sck = chosen_pin(spi(), number, SCK, "SCK", sck, usual_pin(spi(), number, SCK, "SCK"))
        self._mosi = data_pin(number, MOSI, "MOSI", mosi, usual_pin(spi(), number, MOSI, "MOSI"))
        self._miso = data_pin(number, MISO, "MISO", miso, usual_pin(spi(), number, MISO, "MISO"))
        require(self._sck != NO_PIN, "the board has no usual pins for this SPI, so name them")
        # A usual pin gives way to a signal that is named.
        if mosi is ABSENT and (self._mosi == self._sck or self._mosi == self._miso):
            self._mosi = NO_PIN
        if miso is ABSENT and (self._miso == self._sck or self._miso == self._mosi):
            self._miso = NO_PIN
        Exchanges.init(self, baudrate, polarity, phase, bits, firstbit)

    def _start(self, sck: Const, mosi: Const, miso: Const) -> None:
        if sck is not ABSENT or mosi is not ABSENT or miso is not ABSENT:
            self._move(
                chosen_pin(spi(), self._id, SCK, "SCK", sck, self._sck),
                data_pin(self._id, MOSI, "MOSI", mosi, self._mosi),
                data_pin(self._id, MISO, "MISO", miso, self._miso),
            )
        order = self._firstbit if spi().HAS_LSB_FIRST else 0
        self._rate = spi().start(
            self._id, self._baudrate, self._polarity, self._phase, order, self._sck, self._mosi, self._miso
        )
        set_frame_size = optional(spi(), "set_frame_size")
        if set_frame_size is not None and self._bits != 8:
            set_frame_size(self._id, self._bits)

    def _has_frames_of(self, bits: int, firstbit: int) -> bool:
        if optional(spi(), "set_frame_size") is not None:
            return 4 <= bits <= 16 and not firstbit
        return bits == 16 and optional(spi(), "HALFWORDS", "") != ""

    @inline
    def _swap_for(self, octets: Any) -> int:
        """With the device selected by a pin, two frames of 8 bits look to it like one of 16."""
        if optional(spi(), "HALFWORDS", "") == "" or self._bits == 8:
            return 0
        require(len(octets) % 2 == 0, "frames of 16 bits need an even number of bytes")
        return int(optional(spi(), "HALFWORDS", "") == "little" and not self._firstbit)

    def _move(self, sck: int, mosi: int, miso: int) -> None:
        for pin in (self._sck, self._mosi, self._miso):
            release_unless(pin, sck, mosi, miso)
        self._sck, self._mosi, self._miso = sck, mosi, miso

    def deinit(self) -> None:
        """A later transfer starts it again, since on MicroPython's RP2 port it never stops."""
        if self._rate:
            self._rate = 0
            spi().stop(self._id)
            for pin in (self._sck, self._mosi, self._miso):
                release(pin)

    _stop = deinit

    @inline
    def _resume(self) -> None:
        if not self._rate:
            self._start(ABSENT, ABSENT, ABSENT)

    def _write_octets(self, octets: Any) -> None:
        self._resume()
        send = optional(spi(), "send")
        if send is None or self._is_mirrored() or self._swap_for(octets):
            Exchanges._write_octets(self, octets)
        elif len(octets) and not send(self._id, octets):
            time_out()

    def _exchange(self, byte: int) -> int:
        self._resume()
        received = spi().exchange(self._id, mirrored(byte) if self._is_mirrored() else byte)
        if received < 0:
            time_out()
        return mirrored(received) if self._is_mirrored() else received

    @inline
    def _is_mirrored(self) -> bool:
        return not spi().HAS_LSB_FIRST and self._firstbit != 0

    def __repr__(self) -> str:
        miso = "disabled" if self._miso == NO_PIN else str(self._miso)
        return (
            f"SPI({self._id}, {self._described()}, bits={self._bits}, sck={self._sck}, mosi={self._mosi}, miso={miso})"
        )


@inline
def data_pin(id: Const, signal: Const, name: Const, given: Const, otherwise: int) -> int:
    return NO_PIN if given is None else chosen_pin(spi(), id, signal, name, given, otherwise)


def mirrored(byte: int) -> int:
    byte = (byte & 0x0F) << 4 | byte >> 4 & 0x0F
    byte = (byte & 0x33) << 2 | byte >> 2 & 0x33
    return (byte & 0x55) << 1 | byte >> 1 & 0x55


@cold
def time_out() -> None:
    raise OSError(TIMED_OUT, "the SPI peripheral does not answer")


class SoftSPI(Exchanges):
    _half_period: i32

    def __init__(self, baudrate: int = 500_000, *, sck: Const, mosi: Const, miso: Const, **settings: Any) -> None:
        self._baudrate = self._polarity = self._phase = self._firstbit = self._rate = self._half_period = 0
        self._bits = 8
        self._clock, self._output, self._input = pin_like(sck), pin_like(mosi), pin_like(miso)
        Exchanges.init(self, baudrate, **settings)

    def _start(self, sck: Const, mosi: Const, miso: Const) -> None:
        if sck is not ABSENT and sck is not None:
            self._clock = pin_like(sck)
        if mosi is not ABSENT and mosi is not None:
            self._output = pin_like(mosi)
        if miso is not ABSENT and miso is not None:
            self._input = pin_like(miso)
        self._rate, self._half_period = self._baudrate, half_period(self._baudrate)
        sending, receiving = self._output, self._input
        if receiving is not None:
            receiving.init(IN)
        if sending is not None:
            sending.init(OUT)
        self._clock.init(OUT, value=self._polarity)

    def deinit(self) -> None:
        """As in MicroPython, the pins stay as they are."""

    def _stop(self) -> None:
        for pin in (self._clock, self._output):
            if pin is not None:
                pin.init(IN)

    def _exchange(self, byte: int) -> int:
        """The phase says whether a bit is sampled at its clock's first edge or its second."""
        received, sampling = 0, self._polarity ^ self._phase ^ 1
        sending, receiving = self._output, self._input
        for step in range(8):
            place = step if self._firstbit else 7 - step
            if self._phase:
                self._clock.value(sampling ^ 1)
            if sending is not None:
                sending.value(byte >> place & 1)
            pause(self._half_period)
            self._clock.value(sampling)
            if receiving is not None:
                received |= bool(receiving.value()) << place
            pause(self._half_period)
            if not self._phase:
                self._clock.value(sampling ^ 1)
        return received

    def __repr__(self) -> str:
        pins = f"sck={self._clock}, mosi={self._output}, miso={self._input}"
        return f"SoftSPI({self._described()}, firstbit={self._firstbit}, {pins})"
