"""`SoftI2C`: a controller on any two pins."""

from typing import Any

from _xc.intrinsics import Const

from machine._common import require
from machine._i2c_lines import Lines
from machine._i2c_transfers import Transfers, checked
from machine._octets import readable, writable
from machine._pin import pin_like


class SoftI2C(Transfers):
    def __init__(self, scl: Const, sda: Const, *, freq: int = 400_000, timeout: int = 50_000) -> None:
        self._connect(pin_like(scl), pin_like(sda), int(freq), timeout)

    def init(self, scl: Const = None, sda: Const = None, *, freq: Any = None, timeout: Any = None) -> None:
        """What is left out stays as it was."""
        self._connect(
            self._lines.scl if scl is None else pin_like(scl),
            self._lines.sda if sda is None else pin_like(sda),
            self._frequency if freq is None else int(freq),
            self._lines.timeout_us if timeout is None else timeout,
        )

    def _connect(self, scl: Any, sda: Any, frequency: int, timeout_us: int) -> None:
        require(frequency > 0, "the frequency is positive")
        self._frequency = frequency
        self._lines = Lines(scl, sda, frequency, timeout_us)
        self._lines.free()

    def deinit(self) -> None:
        """Both lines are already let go."""

    def start(self) -> None:
        checked(self._lines.start())

    def stop(self) -> None:
        checked(self._lines.stop())

    def write(self, data: Any, /) -> int:
        return checked(self._lines.write(readable(data)))

    def readinto(self, buffer: Any, nack: bool = True, /) -> None:
        checked(self._lines.read(writable(buffer), bool(nack)))

    def _send(self, address: int, octets: Any, stop: bool) -> int:
        return self._lines.send(address, octets, stop)

    def _receive(self, address: int, octets: Any, stop: bool) -> int:
        return self._lines.receive(address, octets, stop)

    def __repr__(self) -> str:
        return f"SoftI2C(scl={self._lines.scl}, sda={self._lines.sda}, freq={self._frequency})"
