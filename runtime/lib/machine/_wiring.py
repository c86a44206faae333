"""Which of a chip's UARTs or buses a program means, and on which pins."""

from typing import Any

from _xc.board import named_pin
from _xc.intrinsics import ABSENT, Const, inline, split

from machine._common import IN, require
from machine._drivers import gpio
from machine._pin import pin_number
from machine._pin_names import NO_PIN


class Unconnected:
    """In place of a pin, for a signal that is to have none."""


@inline
def has_id(peripheral: Any, id: Const) -> bool:
    return 0 <= id < 32 and peripheral.IDS >> id & 1 != 0


def usual_id(peripheral: Any, signal: Const, name: Const) -> int:
    """The first that reaches the board's pin of that name, or else the first."""
    pin, first = named_pin(name), -1
    for id in range(peripheral.IDS.bit_length()):
        if has_id(peripheral, id):
            if pin >= 0 and peripheral.can_use(id, signal, pin):
                return id
            first = id if first < 0 else first
    return first


def usual_pin(peripheral: Any, id: int, signal: Const, name: Const) -> int:
    pin = peripheral.usual_pin(id, signal)
    if pin < 0 and named_pin(name) >= 0 and peripheral.can_use(id, signal, named_pin(name)):
        return named_pin(name)
    return pin


@split
def chosen_pin(peripheral: Any, id: Const, signal: Const, name: Const, given: Const, otherwise: int) -> int:
    if isinstance(given, Unconnected):
        return NO_PIN
    if given is ABSENT or given is None or isinstance(given, int) and given == -1:
        return otherwise
    pin = pin_number(given)
    require(peripheral.can_use(id, signal, pin), "this peripheral cannot have its " + name + " on that pin")
    return pin


def release(pin: int) -> None:
    if pin != NO_PIN:
        gpio().set_mode(pin, IN)


def release_unless(pin: int, first: int, second: int, third: int = NO_PIN) -> None:
    """For a pin that a peripheral had, unless it is one of its new ones."""
    if pin != first and pin != second and pin != third:
        release(pin)


@inline
@split
def setting(given: Any, otherwise: int) -> Any:
    """MicroPython takes -1 too for one that is left out."""
    return otherwise if given is None or given == -1 else given
