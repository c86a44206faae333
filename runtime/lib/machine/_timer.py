"""`Timer`. Any number of them share the chip's one alarm, which is set for whichever is due first."""

from time._clocks import read_clock, set_dozer
from typing import Any

from _xc.intrinsics import Const, address_of, extern, i32, i64, inline, keyword_names, tuple_length, u32, volatile_get

from machine._callbacks import callback_of
from machine._common import mask_interrupts, require, restore_interrupts
from machine._deferred import enlist_server, is_waiting, withdraw
from machine._drivers import driver
from machine._interrupts import attach, has_own_handlers, is_in_handler, wait_for_interrupt

# In nanoseconds, as are all times here.
SHORTEST_PERIOD = 20_000
LONGEST_PERIOD = 1 << 61
NEVER = 1 << 62
# Setting the alarm for less takes longer than the wait.
SHORTEST_DOZE = 100_000


@extern("xc_skip_ns")
def skip_time(duration: i64) -> bool: ...


@inline
def alarm() -> Any:
    return driver("alarm", "timers")


# Those that are running, or that the program could start again. A handler can store no object, so it adds none.
timers: Any = None
is_alarm_ready = False
# What the alarm is set for. It rings earlier if it cannot count so far.
awaited = NEVER


class Timer:
    _id: i32

    ONE_SHOT = 0
    PERIODIC = 1

    def __init__(self, id: Const = -1, *, mode: int = 1, callback: Any = None, **timing: Any) -> None:
        require(-1 <= id < 256, "a timer's id is -1, or from 0 to 255")
        self._id = id
        self._callback = None
        self._deadline = NEVER
        # 0 for a single shot.
        self._period = 0
        enlist(self)
        if callback is not None or tuple_length(keyword_names(timing)):
            Timer.init(self, mode=mode, callback=callback, **timing)

    def init(
        self,
        *,
        mode: int = 1,
        freq: Any = None,
        period: Any = 0xFFFF_FFFF,
        tick_hz: int = 1000,
        callback: Any = None,
        hard: Const = None,
    ) -> None:
        require(mode == Timer.ONE_SHOT or mode == Timer.PERIODIC, "there is no such mode of a timer")
        duration = period_of(1, freq) if freq is not None else period_of(period, tick_hz)
        require(duration >= SHORTEST_PERIOD or mode == Timer.ONE_SHOT, "a timer's period is at least 20 microseconds")
        state = mask_interrupts()
        Timer.deinit(self)
        self._callback = callback_of(callback, hard)
        self._start(duration, mode == Timer.PERIODIC)
        restore_interrupts(state)

    def _start(self, duration: int, repeats: bool) -> None:
        """With interrupts masked."""
        self._period = duration if repeats else 0
        self._deadline = read_clock() + duration
        ring_by(self._deadline)

    def deinit(self) -> None:
        state = mask_interrupts()
        self._deadline = NEVER
        withdraw(address_of(self))
        # Two objects with one id stand for one timer.
        for other in listed():
            if other._id == self._id >= 0:
                other._deadline = NEVER
        restore_interrupts(state)

    def _serve(self, now: int) -> None:
        if self._period == 0:
            self._deadline = NEVER
        else:
            # Lateness does not add up, but periods that were missed altogether are dropped.
            following = self._deadline + self._period
            self._deadline = following if following > now else now + self._period
        callback = self._callback
        if callback is not None:
            callback._fire(self, address_of(self))


@inline
def listed() -> Any:
    known = timers
    return () if known is None else known


def period_of(ticks: Any, per_second: Any) -> int:
    require(per_second > 0, "a timer's frequency is positive")
    require(0 <= ticks, "a timer's period cannot be negative")
    if isinstance(ticks, int) and isinstance(per_second, int):
        seconds, rest = divmod(ticks, per_second)
        return min(seconds, LONGEST_PERIOD // 1_000_000_000) * 1_000_000_000 + rest * 1_000_000_000 // per_second
    return int(min(ticks * 1e9 / per_second, float(LONGEST_PERIOD)))


def enlist(timer: Timer) -> None:
    global timers
    prepare_alarm()
    enlist_server("timers", serve_late)
    known = timers
    kept = [] if known is None else [known[index] for index in range(len(known)) if is_in_use(known, index)]
    kept.append(timer)
    timers = kept


def is_in_use(known: Any, index: int) -> bool:
    address = address_of(known[index])
    # An object's first word counts its owners, of which the list is one.
    return known[index]._deadline != NEVER or is_waiting(address) or volatile_get(u32, address) != 1


def prepare_alarm() -> None:
    global is_alarm_ready
    if not is_alarm_ready:
        is_alarm_ready = True
        attach(alarm().start(), serve)
        set_dozer(doze_for)


def serve() -> None:
    global awaited
    now = read_clock()
    alarm().cancel()
    awaited = NEVER
    for timer in listed():
        if timer._deadline <= now:
            timer._serve(now)
    for timer in listed():
        ring_by(timer._deadline)


def serve_late(owner: int) -> None:
    for timer in listed():
        if address_of(timer) == owner and (callback := timer._callback) is not None:
            callback._run_late(timer)


def ring_by(deadline: int) -> None:
    """With interrupts masked."""
    global awaited
    if deadline < awaited:
        awaited = deadline
        alarm().set((max(min(deadline - read_clock(), 1000 * alarm().LONGEST_US), 1) + 999) // 1000)


def doze(deadline: int) -> None:
    """Sleeps until then, or until any interrupt. The caller has masked them, so that none slips in before."""
    ring_by(deadline)
    left = awaited - read_clock()
    # QEMU's peripherals stand still meanwhile, so the alarm is set again, and only xc's own may be in use.
    if SHORTEST_DOZE < left < LONGEST_PERIOD and not has_own_handlers() and skip_time(left):
        alarm().set(1)
    wait_for_interrupt()


def doze_for(duration: int) -> int:
    """Gives what is left to wait for, which is all of it where no interrupt could end the doze."""
    deadline = read_clock() + min(duration, LONGEST_PERIOD)
    while not is_in_handler() and deadline - read_clock() > SHORTEST_DOZE and (state := mask_interrupts()):
        doze(deadline - SHORTEST_DOZE // 2)
        restore_interrupts(state)
    return deadline - read_clock()


def stop_timers() -> None:
    state = mask_interrupts()
    for timer in listed():
        timer._deadline = NEVER
    restore_interrupts(state)
