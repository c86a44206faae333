"""`SPI`."""

from typing import Any

import machine
from _xc.board import FREQUENCY
from _xc.control.raising import fail
from _xc.intrinsics import i32
from microcontroller._pin import check_free

from busio import _wiring as wiring
from busio._common import SharedBus, incoming, outgoing

FIRST_RATE = 250_000
# The peripheral's clock is this, halved some times.
FASTEST = FREQUENCY // 2 if wiring.IS_STM32 else 8_000_000
MOST_HALVINGS = 7 if wiring.IS_STM32 else 6


class SPI(SharedBus):
    _id: i32

    def __init__(self, clock: Any, MOSI: Any = None, MISO: Any = None, half_duplex: Any = False) -> None:
        if half_duplex:
            fail(NotImplementedError, "Half duplex SPI is not implemented")
        if MOSI is None and MISO is None:
            fail(ValueError, "Must provide MISO or MOSI pin")
        self._id = -1
        self._settings = FIRST_RATE, 0, 0
        self._bus = self._connect(check_free(clock), data_pin(MOSI), data_pin(MISO))
        self._is_locked = False
        self._claim(clock, MOSI, MISO)

    def _connect(self, sck: int, mosi: Any, miso: Any) -> Any:
        # `machine.SPI` would take its usual pin for one that is missing.
        if not wiring.HAS_BUS_DRIVERS or isinstance(mosi, Unconnected) or isinstance(miso, Unconnected):
            return in_software(sck, mosi, miso)
        self._id = wiring.spi_for(sck, mosi, miso)
        bus = machine.SPI(self._id, self._nearest_rate(FIRST_RATE), sck=sck, mosi=mosi, miso=miso)
        wiring.take(wiring.SPI_KIND, self._id)
        return bus

    def _release(self) -> None:
        if self._id >= 0:
            wiring.give_back(wiring.SPI_KIND, self._id)

    def configure(self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0, bits: int = 8) -> None:
        self._check_locked()
        if not 0 <= polarity | phase <= 1:
            fail(ValueError, "polarity and phase must be 0-1")
        if bits != 8:
            fail(ValueError, "bits must be 8")
        # Drivers call this before each transfer.
        settings = int(baudrate), int(polarity), int(phase)
        if settings != self._settings:
            self._bus.init(self._nearest_rate(settings[0]), polarity=settings[1], phase=settings[2])
            self._settings = settings

    def _nearest_rate(self, wanted: int) -> int:
        """The fastest that is not too fast, or else the slowest."""
        if self._id < 0:
            return wanted
        halvings = 0
        while FASTEST >> halvings > wanted and halvings < MOST_HALVINGS:
            halvings += 1
        return FASTEST >> halvings

    @property
    def frequency(self) -> int:
        self._check_open()
        return self._nearest_rate(self._settings[0])

    def _check_wired(self, sends: bool, receives: bool) -> None:
        self._check_locked()
        _, mosi, miso = self._pins
        if sends and mosi is None:
            fail(ValueError, "No MOSI pin")
        if receives and miso is None:
            fail(ValueError, "No MISO pin")

    def write(self, buffer: Any, *, start: int = 0, end: Any = None) -> None:
        self._check_wired(True, False)
        self._bus.write(outgoing(buffer, start, end))

    def readinto(self, buffer: Any, *, start: int = 0, end: Any = None, write_value: int = 0) -> None:
        self._check_wired(False, True)
        self._bus.readinto(incoming(buffer, start, end), write_value)

    def write_readinto(
        self,
        out_buffer: Any,
        in_buffer: Any,
        *,
        out_start: int = 0,
        out_end: Any = None,
        in_start: int = 0,
        in_end: Any = None,
    ) -> None:
        self._check_wired(True, True)
        sent, received = outgoing(out_buffer, out_start, out_end), incoming(in_buffer, in_start, in_end)
        if len(sent) != len(received):
            fail(ValueError, "buffer slices must be of equal length")
        self._bus.write_readinto(sent, received)


class Unconnected:
    """Stands for the data pin that a one-way bus lacks."""

    def init(self, mode: int) -> None:
        pass

    def value(self, level: int = 0) -> int:
        return 0


def data_pin(pin: Any) -> Any:
    return Unconnected() if pin is None else check_free(pin)


def in_software(sck: int, mosi: Any, miso: Any) -> Any:
    return machine.SoftSPI(FIRST_RATE, sck=sck, mosi=mosi, miso=miso)
