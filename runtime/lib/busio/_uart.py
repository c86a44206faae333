"""`UART`."""

from typing import Any

import machine
from _xc.control.raising import fail
from _xc.intrinsics import i32, shared, unsupported
from microcontroller._pin import PinOwner, check_free

from busio import _wiring as wiring
from busio._common import incoming, outgoing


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
        if tx is None or rx is None:
            unsupported("xc's UART takes both `tx` and `rx`", "name a spare pin for the other")
        if rts is not None or cts is not None or rs485_dir is not None:
            unsupported("xc's UART has no flow control", "drive the pin with `digitalio`")
        sending, receiving = check_free(tx), check_free(rx)
        self._id = wiring.uart_for(sending, receiving)
        self._baudrate = baudrate
        self._framing = bits, None if parity is None else parity._remainder, stop
        self._timeout_ms = milliseconds(timeout)
        self._port = machine.UART(
            self._id,
            baudrate,
            *self._framing,
            tx=sending,
            rx=receiving,
            rxbuf=receiver_buffer_size,
            timeout=self._timeout_ms,
            timeout_char=self._timeout_ms,
        )
        wiring.take(wiring.UART_KIND, self._id)
        self._claim(tx, rx)

    def _release(self) -> None:
        wiring.give_back(wiring.UART_KIND, self._id)

    def _restart(self, baudrate: int, timeout_ms: int) -> None:
        self._check_open()
        self._port.init(baudrate, *self._framing, timeout=timeout_ms, timeout_char=timeout_ms)
        self._baudrate, self._timeout_ms = baudrate, timeout_ms

    @property
    def baudrate(self) -> int:
        self._check_open()
        return self._baudrate

    @baudrate.setter
    def baudrate(self, baudrate: int) -> None:
        self._restart(baudrate, self._timeout_ms)

    @property
    def timeout(self) -> float:
        self._check_open()
        return self._timeout_ms / 1000

    @timeout.setter
    def timeout(self, seconds: float) -> None:
        self._restart(self._baudrate, milliseconds(seconds))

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
        return self._port.write(outgoing(buffer, 0, None))


def milliseconds(seconds: float) -> int:
    if not 0 <= seconds <= 100:
        fail(ValueError, "timeout must be 0-100")
    return int(seconds * 1000)
