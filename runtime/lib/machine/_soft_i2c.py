"""`SoftI2C`: a controller on any two pins."""

from time import monotonic_ns
from typing import Any

from machine._common import DATA_REFUSED, IN, NO_DEVICE, OUT, PULL_UP, TIMED_OUT, require
from machine._i2c_transfers import Transfers, check
from machine._octets import readable, writable
from machine._pin import pin_like
from machine._pulses import spin


class SoftI2C(Transfers):
    """Between two steps of a transfer the clock is low."""

    def __init__(self, scl: Any, sda: Any, *, freq: int = 400_000, timeout: int = 50_000) -> None:
        SoftI2C.init(self, scl, sda, freq=freq, timeout=timeout)

    def init(self, scl: Any, sda: Any, *, freq: int = 400_000, timeout: int = 50_000) -> None:
        require(freq > 0, "the frequency is positive")
        self._scl, self._sda = pin_like(scl), pin_like(sda)
        self._half_period = -(-500_000_000 // int(freq))
        self._patience = timeout * 1000
        set_line(self._scl, True)
        set_line(self._sda, True)

    def start(self) -> None:
        self._rise(True)
        set_line(self._sda, False)
        spin(self._half_period)
        set_line(self._scl, False)

    def stop(self) -> None:
        self._rise(False)
        set_line(self._sda, True)
        spin(self._half_period)

    def write(self, data: Any, /) -> int:
        return self._write_octets(readable(data))

    def readinto(self, buffer: Any, nack: bool = True, /) -> None:
        self._read_octets(writable(buffer), bool(nack))

    def _send(self, address: int, octets: Any, stop: bool) -> int:
        SoftI2C.start(self)
        if not self._write_byte(address << 1):
            status = NO_DEVICE
        else:
            status = 0 if self._write_octets(octets) == len(octets) else DATA_REFUSED
        if stop or status:
            SoftI2C.stop(self)
        return status

    def _receive(self, address: int, octets: Any, stop: bool) -> int:
        SoftI2C.start(self)
        is_there = self._write_byte(address << 1 | 1)
        if is_there:
            self._read_octets(octets, True)
        if stop or not is_there:
            SoftI2C.stop(self)
        return 0 if is_there else NO_DEVICE

    def _write_octets(self, octets: Any) -> int:
        """How many were acknowledged."""
        for index in range(len(octets)):
            if not self._write_byte(octets[index]):
                return index
        return len(octets)

    def _read_octets(self, octets: Any, refuses_last: bool) -> None:
        for index in range(len(octets)):
            octets[index] = self._shift(0xFF)
            self._clock(refuses_last and index == len(octets) - 1)

    def _write_byte(self, byte: int) -> bool:
        self._shift(byte)
        return not self._clock(True)

    def _shift(self, byte: int) -> int:
        seen = 0
        for place in range(7, -1, -1):
            seen |= self._clock(byte >> place & 1 == 1) << place
        return seen

    def _clock(self, level: bool) -> bool:
        """Offers one bit, and gives what was on the line."""
        self._rise(level)
        seen = bool(self._sda.value())
        set_line(self._scl, False)
        return seen

    def _rise(self, level: bool) -> None:
        set_line(self._sda, level)
        spin(self._half_period)
        set_line(self._scl, True)
        # A device that needs time holds the clock low.
        deadline = monotonic_ns() + self._patience
        while not self._scl.value():
            if monotonic_ns() > deadline:
                set_line(self._sda, True)
                check(TIMED_OUT)
        spin(self._half_period)


def set_line(pin: Any, level: bool) -> None:
    """An open drain made from the pin's direction, since not every chip has one."""
    if level:
        pin.init(IN, PULL_UP)
    else:
        pin.init(OUT, value=0)
