"""Which of the chip's peripherals serves some pins. CircuitPython chooses it, where MicroPython is told."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const, inline
from machine._drivers import driver, optional, port
from machine._pin_names import NO_PIN
from machine._wiring import has_id

# What no peripheral reaches is worked in software.
IN_SOFTWARE = -1

# A bit for each peripheral that is in use: at its id, beyond the first bit of its kind.
_taken = 0


@inline
def first_bit(kind: Const) -> int:
    if kind == "spi" and not optional(optional(port, "spi"), "IS_ALSO_I2C", False):
        return 16
    return 32 if kind == "uart" else 0


def free_id(kind: Const, shown: Const, *wires: Any, insists: bool = True) -> int:
    """Each wire is a signal and its pin."""
    peripheral, is_reached = driver(kind, shown), False
    for id in range(16):
        if has_id(peripheral, id) and reaches(peripheral, id, wires):
            if not _taken >> first_bit(kind) + id & 1:
                return id
            is_reached = True
    if is_reached and insists:
        fail(ValueError, "All peripherals for these pins are in use")
    return IN_SOFTWARE


def reaches(peripheral: Any, id: int, wires: Any) -> bool:
    for signal, pin in wires:
        if pin != NO_PIN and not peripheral.can_use(id, signal, pin):
            return False
    return True


def take(kind: Const, id: int) -> None:
    global _taken
    _taken |= 1 << first_bit(kind) + id


def give_back(kind: Const, id: int) -> None:
    global _taken
    _taken &= ~(1 << first_bit(kind) + id)
