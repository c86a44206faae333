"""I2C in software, on two pins."""

from typing import Any

from _xc.intrinsics import i32, make, value

from machine._common import IN, NO_DEVICE, OUT, PULL_UP, TIMED_OUT
from machine._waiting import deadline_after, half_period, has_passed, pause

STUCK = -TIMED_OUT


@value
class Lines:
    """Between two steps of a transfer the clock is low. A negative result is an error's number."""

    scl: Any
    sda: Any
    _half_period: i32
    timeout_us: int

    def __new__(cls, scl: Any, sda: Any, frequency: int, timeout_us: int) -> Any:
        return make(cls, scl, sda, half_period(frequency), timeout_us)

    def send(self, address: int, octets: Any, stop: bool) -> int:
        """How many bytes were acknowledged."""
        result = self._address(address << 1)
        if result == 0:
            result = self.write(octets)
        return self._end(result, stop)

    def receive(self, address: int, octets: Any, stop: bool) -> int:
        result = self._address(address << 1 | 1)
        if result == 0:
            result = self.read(octets, True)
        return self._end(result, stop)

    def _address(self, byte: int) -> int:
        seen = self._shift(byte << 1 | 1) if self.start() == 0 else STUCK
        return seen if seen < 0 else -NO_DEVICE if seen & 1 else 0

    def _end(self, result: int, stop: bool) -> int:
        return STUCK if result == STUCK or (stop or result < 0) and self.stop() < 0 else result

    def start(self) -> int:
        if not self._rise(True) or not self.sda.value() and not self.free():
            return STUCK
        set_line(self.sda, False)
        pause(self._half_period)
        set_line(self.scl, False)
        return 0

    def stop(self) -> int:
        has_risen = self._rise(False)
        set_line(self.sda, True)
        pause(self._half_period)
        return 0 if has_risen else STUCK

    def free(self) -> bool:
        """Lets both lines go. A device that was left in the middle of a byte is clocked to its end, and stopped."""
        set_line(self.sda, True)
        set_line(self.scl, True)
        pause(self._half_period)
        for _ in range(10):
            if self.sda.value() or not self.scl.value():
                break
            # Each clock is also an attempt at a stop, since the device may pull the line down again for its next bit.
            set_line(self.scl, False)
            self.stop()
        return bool(self.sda.value()) and bool(self.scl.value())

    def write(self, octets: Any) -> int:
        for index in range(len(octets)):
            seen = self._shift(octets[index] << 1 | 1)
            if seen < 0 or seen & 1:
                return seen if seen < 0 else index
        return len(octets)

    def read(self, octets: Any, refuses_last: bool) -> int:
        for index in range(len(octets)):
            seen = self._shift(0x1FE | (refuses_last and index == len(octets) - 1))
            if seen < 0:
                return seen
            octets[index] = seen >> 1
        return 0

    def _shift(self, bits: int) -> int:
        """Offers a byte and the bit that acknowledges it, and gives what was on the line."""
        seen = 0
        for place in range(8, -1, -1):
            if not self._rise(bits >> place & 1 == 1):
                return STUCK
            seen |= bool(self.sda.value()) << place
            set_line(self.scl, False)
        return seen

    def _rise(self, level: bool) -> bool:
        set_line(self.sda, level)
        pause(self._half_period)
        set_line(self.scl, True)
        if not self.scl.value() and not self._await_clock():
            set_line(self.sda, True)
            return False
        pause(self._half_period)
        return True

    def _await_clock(self) -> bool:
        """A device that needs time holds it low."""
        deadline = deadline_after(self.timeout_us)
        while not self.scl.value():
            if has_passed(deadline):
                return bool(self.scl.value())
        return True


def set_line(pin: Any, level: bool) -> None:
    """An open drain made from the pin's direction, which any kind of pin has."""
    if level:
        pin.init(IN, PULL_UP)
    else:
        pin.init(OUT, value=0)
