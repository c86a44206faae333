"""`Timer`."""

from typing import Any

from _xc.intrinsics import i32

from machine._common import mask_interrupts, port, require, restore_interrupts
from machine._interrupts import attach

# In microseconds, and within 16 bits. A longer period is counted off in several of the hardware's.
LONGEST_TURN = 50_000
SHORTEST_TURN = 20

# A bit for each of the hardware's timers that is running.
running = 0


class Timer:
    _id: i32
    _unit: i32
    _turn: i32

    ONE_SHOT = 0
    PERIODIC = 1

    def __init__(
        self, id: int = -1, *, mode: int = 1, freq: Any = None, period: Any = None, callback: Any = None
    ) -> None:
        require(id == -1 or port().FIRST_TIMER <= id <= port().LAST_TIMER, "the chip has no such timer free")
        self._id = id
        self._unit = -1
        self._callback = None
        self._repeats = True
        self._turn = 0
        self._turns = 0
        self._turns_left = 0
        self._deadline = 0
        if freq is not None or period is not None or callback is not None:
            self.init(mode=mode, freq=freq, period=period, callback=callback)

    def init(self, *, mode: int = 1, freq: Any = None, period: Any = None, callback: Any = None) -> None:
        require(mode == Timer.ONE_SHOT or mode == Timer.PERIODIC, "there is no such mode of a timer")
        microseconds = duration(freq, period)
        require(microseconds >= SHORTEST_TURN, "a timer's period is at least 20 microseconds")
        self.deinit()
        self._callback = callback
        self._repeats = mode == Timer.PERIODIC
        self._turns = self._turns_left = (microseconds + LONGEST_TURN - 1) // LONGEST_TURN
        self._turn = microseconds // self._turns
        self._unit = claim(self._id)
        attach(port().timer_interrupt(self._unit), self._serve)
        state = mask_interrupts()
        self._deadline = port().timer_start(self._unit, self._turn)
        restore_interrupts(state)

    def deinit(self) -> None:
        global running
        state = mask_interrupts()
        if self._unit >= 0:
            port().timer_stop(self._unit)
            running &= ~(1 << self._unit)
            self._unit = -1
        restore_interrupts(state)

    def _serve(self) -> None:
        # The processor remembers an interrupt that came just before its timer was stopped.
        if self._unit < 0 or not port().timer_is_due(self._unit):
            return
        self._deadline = port().timer_continue(self._unit, self._deadline + self._turn)
        self._turns_left -= 1
        if self._turns_left > 0:
            return
        self._turns_left = self._turns
        if not self._repeats:
            self.deinit()
        callback = self._callback
        if callback is not None:
            callback(self)


def duration(freq: Any, period: Any) -> int:
    if freq is not None:
        require(freq > 0, "a timer's frequency is positive")
        return int(1_000_000 // freq)
    if period is None:
        raise TypeError("a timer needs a period, in milliseconds, or a freq")
    return int(period * 1000)


def claim(id: int) -> int:
    global running
    for unit in range(port().FIRST_TIMER, port().LAST_TIMER + 1):
        if (id == -1 or id == unit) and not running >> unit & 1:
            state = mask_interrupts()
            running |= 1 << unit
            restore_interrupts(state)
            return unit
    raise ValueError("the chip has no such timer free")
