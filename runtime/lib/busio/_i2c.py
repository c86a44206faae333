"""`I2C`."""

from typing import Any

import machine
from _xc.control.raising import fail
from _xc.intrinsics import i32
from machine._common import DATA_REFUSED, SCL, SDA
from machine._drivers import has_driver
from microcontroller._pin import check_free

from busio import _wiring as wiring
from busio._common import SharedBus, Window, incoming, outgoing


class I2C(SharedBus):
    _id: i32

    def __init__(self, scl: Any, sda: Any, *, frequency: int = 100_000, timeout: int = 255) -> None:
        """As on most of CircuitPython's chips, `timeout` is unused."""
        self._id = wiring.IN_SOFTWARE
        self._bus = self._connect(check_free(scl), check_free(sda), frequency)
        self._is_locked = False
        self._claim(scl, sda)

    def _connect(self, scl: int, sda: int, frequency: int) -> Any:
        if has_driver("i2c"):
            self._id = wiring.free_id("i2c", "I2C", (SCL, scl), (SDA, sda))
            if self._id != wiring.IN_SOFTWARE:
                bus = machine.I2C(self._id, scl=scl, sda=sda, freq=frequency)
                wiring.take("i2c", self._id)
                return bus
        return machine.SoftI2C(scl, sda, freq=frequency)

    def _release(self) -> None:
        self._bus.deinit()
        if self._id != wiring.IN_SOFTWARE:
            wiring.give_back("i2c", self._id)

    def probe(self, address: int, /) -> bool:
        self._check_locked()
        return self._bus._answers(address)

    def scan(self) -> list[int]:
        self._check_locked()
        return self._bus.scan()

    def writeto(self, address: int, buffer: Any, *, start: int = 0, end: Any = None) -> None:
        self._check_locked()
        self._send(address, outgoing(buffer, start, end), True)

    def _send(self, address: int, data: Window, stop: bool) -> None:
        if self._bus.writeto(address, data, stop) != len(data):
            raise OSError(DATA_REFUSED, "the I2C device refused a byte")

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
        self._send(address, outgoing(out_buffer, out_start, out_end), False)
        self._bus.readfrom_into(address, received)


def not_empty(window: Window) -> Window:
    if len(window) == 0:
        fail(ValueError, "buffer length must be >= 1")
    return window
