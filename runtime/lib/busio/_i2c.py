"""`I2C`."""

from typing import Any

import machine
from _xc.control.raising import fail
from _xc.intrinsics import i32
from machine._common import NO_DEVICE
from microcontroller._pin import check_free

from busio import _wiring as wiring
from busio._common import SharedBus, Window, incoming, outgoing


class I2C(SharedBus):
    _id: i32

    def __init__(self, scl: Any, sda: Any, *, frequency: int = 100_000, timeout: int = 255) -> None:
        """As on most of CircuitPython's chips, `timeout` is unused."""
        self._id = -1
        self._bus = self._connect(check_free(scl), check_free(sda), frequency)
        self._is_locked = False
        self._claim(scl, sda)

    def _connect(self, scl: int, sda: int, frequency: int) -> Any:
        if not wiring.HAS_BUS_DRIVERS:
            return machine.SoftI2C(scl, sda, freq=frequency)
        self._id = wiring.i2c_for(scl, sda)
        bus = machine.I2C(self._id, scl=scl, sda=sda, freq=frequency)
        wiring.take(wiring.I2C_KIND, self._id)
        return bus

    def _release(self) -> None:
        if self._id >= 0:
            wiring.give_back(wiring.I2C_KIND, self._id)

    def probe(self, address: int, /) -> bool:
        try:
            self.writeto(address, b"")
        except OSError as error:
            if error.errno != NO_DEVICE:
                raise
            return False
        return True

    def scan(self) -> list[int]:
        self._check_locked()
        return self._bus.scan()

    def writeto(self, address: int, buffer: Any, *, start: int = 0, end: Any = None) -> None:
        self._check_locked()
        self._bus.writeto(address, outgoing(buffer, start, end))

    def readfrom_into(self, address: int, buffer: Any, *, start: int = 0, end: Any = None) -> None:
        self._check_locked()
        self._bus.readfrom_into(address, not_empty(incoming(buffer, start, end)))

    def writeto_then_readfrom(
        self,
        address: int,
        out_buffer: Any,
        in_buffer: Any,
        *,
        out_start: int = 0,
        out_end: Any = None,
        in_start: int = 0,
        in_end: Any = None,
    ) -> None:
        self._check_locked()
        # Checked first, since the write leaves the bus held.
        received = not_empty(incoming(in_buffer, in_start, in_end))
        self._bus.writeto(address, outgoing(out_buffer, out_start, out_end), False)
        self._bus.readfrom_into(address, received)


def not_empty(window: Window) -> Window:
    if len(window) == 0:
        fail(ValueError, "buffer length must be >= 1")
    return window
