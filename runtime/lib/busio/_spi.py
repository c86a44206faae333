"""`SPI`."""

from typing import Any

import machine
from _xc.control.raising import fail
from _xc.intrinsics import i32
from machine._common import MISO, MOSI, SCK
from machine._drivers import has_driver
from microcontroller._pin import check_free, free_or_none

from busio import _wiring as wiring
from busio._common import SharedBus, incoming, or_no_pin, outgoing

FIRST_RATE = 250_000


class SPI(SharedBus):
    _id: i32

    def __init__(self, clock: Any, MOSI: Any = None, MISO: Any = None, half_duplex: Any = False) -> None:
        if half_duplex:
            fail(NotImplementedError, "Half duplex SPI is not implemented")
        if MOSI is None and MISO is None:
            fail(ValueError, "Must provide MISO or MOSI pin")
        self._id = wiring.IN_SOFTWARE
        self._settings = FIRST_RATE, 0, 0
        self._bus = self._connect(check_free(clock), free_or_none(MOSI), free_or_none(MISO))
        self._is_locked = False
        self._claim(clock, MOSI, MISO)

    def _connect(self, sck: int, mosi: Any, miso: Any) -> Any:
        if has_driver("spi"):
            wires = (SCK, sck), (MOSI, or_no_pin(mosi)), (MISO, or_no_pin(miso))
            self._id = wiring.free_id("spi", "SPI", *wires, insists=mosi is not None and miso is not None)
            if self._id != wiring.IN_SOFTWARE:
                bus = machine.SPI(self._id, FIRST_RATE, sck=sck, mosi=mosi, miso=miso)
                wiring.take("spi", self._id)
                return bus
        return in_software(sck, mosi, miso)

    def _release(self) -> None:
        self._bus._stop()
        if self._id != wiring.IN_SOFTWARE:
            wiring.give_back("spi", self._id)

    def configure(self, *, baudrate: int = 100_000, polarity: int = 0, phase: int = 0, bits: int = 8) -> None:
        self._check_locked()
        if not 0 <= polarity | phase <= 1:
            fail(ValueError, "polarity and phase must be 0-1")
        if bits != 8:
            fail(ValueError, "bits must be 8")
        # Drivers call this before each transfer.
        settings = int(baudrate), int(polarity), int(phase)
        if settings != self._settings:
            self._bus.init(settings[0], polarity=settings[1], phase=settings[2])
            self._settings = settings

    @property
    def frequency(self) -> int:
        self._check_open()
        return self._bus._rate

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


def in_software(sck: int, mosi: Any, miso: Any) -> Any:
    return machine.SoftSPI(FIRST_RATE, sck=sck, mosi=mosi, miso=miso)
