"""The far ends of the UARTs and of the USB cable."""

from collections import deque
from collections.abc import Callable

from xc.emulation._machine import SECOND, Machine

_BITS_IN_A_FRAME = 10
_WAIT_FOR_SETUP = SECOND // 1000


class _Terminal:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        # All that the program has written, and when it wrote each byte.
        self.output = bytearray()
        self.times: list[float] = []
        self._listeners: list[Callable[[int], object]] = []
        self._keeps_history = True

    def on_output(self, listener: Callable[[int], object]) -> None:
        """Calls it with each byte, within a millisecond of emulated time."""
        self._listeners.append(listener)

    def _take(self, time: int, byte: int) -> None:
        if self._keeps_history:
            self.output.append(byte)
            self.times.append(time / SECOND)
        for listener in self._listeners:
            listener(byte)


class UART(_Terminal):
    def __init__(self, machine: Machine, number: int) -> None:
        super().__init__(machine)
        self._number = number
        self._unsent: deque[int] = deque()

    @property
    def baud_rate(self) -> int:
        """What the program's divider makes of the chip's clock, or 0 before it has set one."""
        return int(self._machine.ask("baud_rate", bus=self._number)["value"])

    def send(self, data: bytes | str) -> None:
        """The bytes arrive one after another at the program's baud rate, from when it has set that."""
        was_idle = not self._unsent
        self._unsent.extend(_encoded(data))
        if was_idle and self._unsent:
            self._machine.at(self._machine.now, self._begin_frame)

    def _begin_frame(self) -> None:
        if rate := self.baud_rate:
            self._machine.at(self._machine.now + _BITS_IN_A_FRAME * SECOND // rate, self._end_frame)
        else:
            self._machine.at(self._machine.now + _WAIT_FOR_SETUP, self._begin_frame)

    def _end_frame(self) -> None:
        self._machine.ask("uart", bus=self._number, byte=self._unsent[0])
        self._unsent.popleft()
        if self._unsent:
            self._begin_frame()


class USBSerial(_Terminal):
    """Nothing is at the end of the cable until `plug_in`."""

    def plug_in(self, opens: bool = True) -> None:
        """A computer enumerates the board, now and after each reset, and then `opens` its serial port."""
        self._machine.is_plugged_in = True
        self._machine.wire("usb", action="plug", value=opens)

    def send(self, data: bytes | str) -> None:
        self._machine.wire("usb", action="send", data=_encoded(data).hex())

    def set_open(self, is_open: bool) -> None:
        """Sets DTR and RTS, as opening or closing the port does. Let the board run before the next such request."""
        self._machine.ask("usb", action="open", value=is_open)

    def set_baud_rate(self, rate: int) -> None:
        self._machine.ask("usb", action="rate", value=rate)


def _encoded(data: bytes | str) -> bytes:
    return data.encode() if isinstance(data, str) else bytes(memoryview(data))
