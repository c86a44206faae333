"""The processor's clock, resets and sleeping."""

from time._clocks import read_clock
from time._ticks import sleep_ms, whole_number
from typing import Any, NoReturn

from _xc.board import FREQUENCY
from _xc.intrinsics import ABSENT, extern, unsupported

from machine._common import mask_interrupts, require, restore_interrupts
from machine._deferred import safe_point
from machine._drivers import has_driver, needed, optional, system
from machine._edges import take_edge
from machine._interrupts import wait_for_interrupt
from machine._rtc import keep_date
from machine._timer import NEVER, doze, prepare_alarm, stop_timers
from machine._vectors import take_interruption

# The port is asked once.
last_reset = 0


# A reset would lose what the host has yet to fetch.
@extern("xc_flush")
def flush_output() -> None: ...


def freq(hertz: Any = ABSENT, /) -> Any:
    if hertz is ABSENT:
        return core_frequency()
    if hertz != core_frequency():
        require(has_driver("system") and can_run_at(whole_number(hertz)), "xc cannot run this chip at that frequency")
    return None


def core_frequency() -> int:
    if has_driver("system"):
        return system().frequency()
    if FREQUENCY == 0:
        unsupported("this target's file gives no clock frequency", "choose a board with --target")
    return FREQUENCY


def can_run_at(hertz: int) -> bool:
    change = optional(system(), "set_frequency")
    return change is not None and hertz > 0 and change(hertz)


def reset() -> NoReturn:
    flush_output()
    keep_date()
    system().reset(False)


def reset_cause() -> int:
    global last_reset
    if last_reset == 0:
        last_reset = system().reset_cause()
    return last_reset


def unique_id() -> bytes:
    return system().unique_id()


def bootloader() -> NoReturn:
    flush_output()
    needed(system(), "bootloader", "way into a boot loader")()


def idle() -> None:
    """As in MicroPython, it ends within a millisecond, so a loop around it can watch the clock."""
    if has_driver("alarm"):
        prepare_alarm()
        state = mask_interrupts()
        doze(read_clock() + 1_000_000)
        restore_interrupts(state)
    else:
        wait_for_interrupt()
    safe_point()


def lightsleep(milliseconds: Any = ABSENT, /) -> None:
    """The core stops, and its peripherals go on. A pin's handler ends it early, and with no time given any handler."""
    if milliseconds is ABSENT:
        sleep_until(NEVER, take_interruption)
    elif has_driver("alarm"):
        sleep_until(deadline_in(milliseconds), take_edge)
    else:
        sleep_ms(milliseconds)


def deepsleep(milliseconds: Any = ABSENT, /) -> NoReturn:
    flush_output()
    stop_timers()
    keep_date()
    power_down = optional(system(), "deep_sleep")
    if power_down is not None:
        power_down(-1 if milliseconds is ABSENT else max(whole_number(milliseconds), 0))
    sleep_until(NEVER if milliseconds is ABSENT else deadline_in(milliseconds), take_edge)
    system().reset(True)


def deadline_in(milliseconds: Any) -> int:
    return read_clock() + min(max(whole_number(milliseconds), 0), 1 << 40) * 1_000_000


def sleep_until(deadline: int, is_woken: Any) -> None:
    if has_driver("alarm"):
        prepare_alarm()
    is_woken()
    while True:
        state = mask_interrupts()
        is_over = is_woken() or read_clock() >= deadline
        if not is_over:
            if has_driver("alarm"):
                doze(deadline)
            elif deadline == NEVER:
                wait_for_interrupt()
        restore_interrupts(state)
        safe_point()
        if is_over:
            return
