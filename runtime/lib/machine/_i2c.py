"""`I2C`, as the controller."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.intrinsics import ABSENT, Const, allocate, fresh, i32, inline, is_constant

from machine._common import NO_DEVICE, SCL, SDA, TIMED_OUT, require
from machine._drivers import driver, optional
from machine._i2c_lines import Lines
from machine._i2c_transfers import Transfers
from machine._pin import pin_of
from machine._pin_names import NO_PIN
from machine._soft_i2c import SoftI2C
from machine._wiring import chosen_pin, has_id, release, release_unless, setting, usual_id, usual_pin


@inline
def i2c() -> Any:
    return driver("i2c", "I2C", "`SoftI2C` works on any pins")


class I2C(Transfers):
    _id: i32
    _scl: i32
    _sda: i32
    _frequency: i32
    _timeout: i32
    # What the chip makes of `_frequency`, or 0 while software has the pins.
    _rate: i32

    CONTROLLER = 0
    MASTER = 0
    _no_device_errno = optional(i2c(), "NO_DEVICE_ERRNO", NO_DEVICE)

    @fresh
    def __new__(cls, id: Const = ABSENT, *more: Any, scl: Const = ABSENT, **settings: Any) -> Any:
        # These are how programs asked for a bus in software before there was a `SoftI2C`.
        if cls is I2C and (id is None or id is ABSENT and scl is not ABSENT or is_constant(id) and id == -1):
            return SoftI2C(*more, **settings) if scl is ABSENT else SoftI2C(scl, **settings)
        return allocate(cls)

    def __init__(
        self, id: Const = ABSENT, freq: Any = 400_000, *, scl: Const = None, sda: Const = None, timeout: int = 50_000
    ) -> None:
        number = usual_id(i2c(), SCL, "SCL") if id is ABSENT else id
        require(has_id(i2c(), number), "the chip has no such I2C")
        self._id = number
        self._scl = chosen_pin(i2c(), number, SCL, "SCL", scl, usual_pin(i2c(), number, SCL, "SCL"))
        self._sda = chosen_pin(i2c(), number, SDA, "SDA", sda, usual_pin(i2c(), number, SDA, "SDA"))
        require(self._scl != NO_PIN and self._sda != NO_PIN, "the board has no usual pins for this I2C, so name them")
        self._frequency, self._timeout, self._rate = 400_000, 50_000, 0
        I2C.init(self, freq=freq, timeout=timeout)

    def init(self, *, scl: Const = None, sda: Const = None, freq: Any = None, timeout: Any = None) -> None:
        """What is left out stays as it was."""
        frequency, patience = to_index(setting(freq, self._frequency)), setting(timeout, self._timeout)
        require(0 < frequency <= 0x7FFF_FFFF, "the frequency is positive")
        require(0 <= patience <= 0x7FFF_FFFF, "the time-out is from 0 to 2**31 - 1 microseconds")
        clock = chosen_pin(i2c(), self._id, SCL, "SCL", scl, self._scl)
        data = chosen_pin(i2c(), self._id, SDA, "SDA", sda, self._sda)
        self._pause()
        release_unless(self._scl, clock, data)
        release_unless(self._sda, clock, data)
        self._frequency, self._timeout, self._scl, self._sda = frequency, patience, clock, data
        self._restart()

    def deinit(self) -> None:
        """A later transfer starts it again."""
        self._pause()
        release(self._scl)
        release(self._sda)

    def _pause(self) -> Lines:
        """Gives the pins to software."""
        if self._rate:
            i2c().stop(self._id)
            self._rate = 0
        return Lines(pin_of(self._scl), pin_of(self._sda), min(self._frequency, 400_000), self._timeout)

    def _restart(self) -> None:
        self._pause().free()
        self._resume()

    def _resume(self) -> bool:
        """Whether the peripheral has the pins. It may be unable to go slowly enough."""
        if not self._rate:
            self._rate = i2c().start(self._id, self._frequency, self._scl, self._sda)
        return self._rate != 0

    def _send(self, address: int, octets: Any, stop: bool) -> int:
        if not i2c().CAN_WRITE_NOTHING and len(octets) == 0 or not self._resume():
            return self._pause().send(address, octets, stop)
        return self._result(i2c().write(self._id, address, octets, stop, self._timeout), len(octets))

    def _receive(self, address: int, octets: Any, stop: bool) -> int:
        if not i2c().CAN_READ_WITHOUT_STOP and not stop or not self._resume():
            return self._pause().receive(address, octets, stop)
        return self._result(i2c().read(self._id, address, octets, stop, self._timeout), 0)

    def _result(self, status: int, success: int) -> int:
        if status == TIMED_OUT:
            self._restart()
        return -status if status else success

    def __repr__(self) -> str:
        rate = self._rate or self._frequency
        return f"I2C({self._id}, freq={rate}, scl={self._scl}, sda={self._sda}, timeout={self._timeout})"
