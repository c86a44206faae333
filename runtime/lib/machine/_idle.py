"""Sleeping until a time, or until something happens."""

from time._clocks import read_clock, wait

from _xc.intrinsics import inline, is_firmware

from machine._common import mask_interrupts, restore_interrupts
from machine._drivers import has_driver
from machine._interrupts import can_be_interrupted
from machine._ownership import has_own_drivers
from machine._timer import SHORTEST_DOZE, doze, prepare_alarm
from machine._vectors import take_interruption

# With no alarm, how many nanoseconds it takes to notice an interrupt.
BETWEEN_LOOKS = 200_000


@inline
def prepare_to_sleep() -> None:
    if is_firmware() and not has_own_drivers():
        prepare_to_rest()


@inline
def prepare_to_rest() -> None:
    if has_driver("alarm"):
        prepare_alarm()


def rest_until_interrupt(deadline: int) -> None:
    """An interrupt since the last call ends it at once. It may end early."""
    left = deadline - read_clock()
    if not has_driver("alarm") or left < SHORTEST_DOZE:
        return wait(min(left, BETWEEN_LOOKS) if can_be_interrupted() else left)
    state = mask_interrupts()
    if not take_interruption():
        doze(deadline)
    restore_interrupts(state)
