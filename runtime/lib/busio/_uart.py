"""`UART`."""

from typing import Any

import machine
from _xc.control.raising import fail
from _xc.intrinsics import i32, shared
from machine._common import CTS, RTS, RX, TX
from machine._wiring import Unconnected
from microcontroller._pin import PinOwner, check_free, free_or_none

from busio import _wiring as wiring
from busio._common import incoming, or_no_pin, outgoing


@shared
class Parity:
    EVEN = Parity(0)  # noqa: F821
    ODD = Parity(1)  # noqa: F821

    def __init__(self, remainder: int, /) -> None:
        self._remainder = remainder

    def __repr__(self) -> str:
        return "busio.Parity.ODD" if self._remainder else "busio.Parity.EVEN"


# For the class below, whose own variable hides the name.
_Parity = Parity


class UART(PinOwner):
    _id: i32

    Parity = _Parity

    def __init__(
        self,
        tx: Any = None,
        rx: Any = None,
        *,
        rts: Any = None,
        cts: Any = None,
        rs485_dir: Any = None,
        rs485_invert: Any = False,
        baudrate: int = 9600,
        bits: int = 8,
        parity: Any = None,
        stop: int = 1,
        timeout: float = 1,
        receiver_buffer_size: int = 64,
    ) -> None:
        if tx is None and rx is None:
            fail(ValueError, "tx and rx cannot both be None")
        sending, receiving, ready, clear = free_or_none(tx), free_or_none(rx), free_or_none(rts), free_or_none(cts)
        wires = (TX, or_no_pin(sending)), (RX, or_no_pin(receiving)), (RTS, or_no_pin(ready)), (CTS, or_no_pin(clear))
        self._id = wiring.free_id("uart", "UART", *wires)
        if self._id == wiring.IN_SOFTWARE:
            fail(ValueError, "Invalid pins")
        self._sending_level = not rs485_invert
        self._direction = None
        if rs485_dir is not None:
            self._direction = machine.Pin(check_free(rs485_dir), machine.Pin.OUT, value=rs485_invert)
        self._baudrate = baudrate
        self._timeout_ms = milliseconds(timeout)
        self._port = machine.UART(
            self._id,
            baudrate,
            bits,
            None if parity is None else parity._remainder,
            stop,
            tx=Unconnected() if sending is None else sending,
            rx=Unconnected() if receiving is None else receiving,
            rxbuf=receiver_buffer_size,
            timeout=self._timeout_ms,
            timeout_char=self._timeout_ms,
        )
        if ready is not None or clear is not None:
            flow = (0 if ready is None else machine.UART.RTS) | (0 if clear is None else machine.UART.CTS)
            self._port.init(rts=ready, cts=clear, flow=flow)
        wiring.take("uart", self._id)
        self._claim(tx, rx, rts, cts, rs485_dir)

    def _release(self) -> None:
        self._port.deinit()
        wiring.give_back("uart", self._id)

    @property
    def baudrate(self) -> int:
        self._check_open()
        return self._baudrate

    @baudrate.setter
    def baudrate(self, baudrate: int) -> None:
        self._check_open()
        self._port.init(baudrate)
        self._baudrate = baudrate

    @property
    def timeout(self) -> float:
        self._check_open()
        return self._timeout_ms / 1000

    @timeout.setter
    def timeout(self, seconds: float) -> None:
        self._check_open()
        self._timeout_ms = milliseconds(seconds)
        self._port.init(timeout=self._timeout_ms, timeout_char=self._timeout_ms)

    @property
    def in_waiting(self) -> int:
        self._check_open()
        return self._port.any()

    def reset_input_buffer(self) -> None:
        self.read(self.in_waiting)

    def read(self, nbytes: Any = None, /) -> bytes | None:
        self._check_open()
        return self._port.read(-1 if nbytes is None else nbytes)

    def readline(self) -> bytes | None:
        self._check_open()
        return self._port.readline()

    def readinto(self, buffer: Any, /) -> int | None:
        self._check_open()
        return self._port.readinto(incoming(buffer, 0, None))

    def write(self, buffer: Any, /) -> int:
        self._check_open()
        direction = self._direction
        if direction is not None:
            direction.value(self._sending_level)
        count = self._port.write(outgoing(buffer, 0, None))
        if direction is not None:
            self._port.flush()
            direction.value(not self._sending_level)
        return count


def milliseconds(seconds: float) -> int:
    if not 0 <= seconds <= 100:
        fail(ValueError, "timeout must be 0-100")
    return int(seconds * 1000)
