"""`I2C`, as the controller."""

from typing import Any

from _xc.intrinsics import Const, allocate, fresh, i32

from machine._common import bus_port, require
from machine._i2c_transfers import Transfers
from machine._pin import optional_pin
from machine._soft_i2c import SoftI2C


class I2C(Transfers):
    _id: i32
    _scl: i32
    _sda: i32
    _frequency: i32

    @fresh
    def __new__(cls, id: Const = None, *more: Any, **settings: Any) -> Any:
        # This is how drivers asked for a bus in software before there was a `SoftI2C`.
        if cls is I2C and id is None:
            return SoftI2C(**settings)
        return allocate(cls)

    def __init__(self, id: int, *, scl: Any = None, sda: Any = None, freq: int = 400_000) -> None:
        require(bus_port().FIRST_BUS <= id <= bus_port().LAST_BUS, "the chip has no such I2C")
        self._id = id
        self._scl = self._sda = -1
        self._frequency = 0
        I2C.init(self, scl=scl, sda=sda, freq=freq)

    def init(self, *, scl: Any = None, sda: Any = None, freq: Any = None) -> None:
        frequency = self._frequency if freq is None else min(freq, 400_000)
        require(frequency >= 100_000, "the frequency is at least 100000")
        self._frequency, self._scl, self._sda = frequency, optional_pin(scl, self._scl), optional_pin(sda, self._sda)
        bus_port().i2c_start(self._id, frequency, self._scl, self._sda)

    def _send(self, address: int, octets: Any, stop: bool) -> int:
        return bus_port().i2c_write(self._id, address, octets, stop)

    def _receive(self, address: int, octets: Any, stop: bool) -> int:
        require(stop, "only a SoftI2C can end a read without a stop")
        return bus_port().i2c_read(self._id, address, octets)
