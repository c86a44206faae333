"""Drives a pin, with an open drain made from its direction on a chip that has none."""

from typing import Any

from _xc.intrinsics import Const, inline

from machine._common import IN, OPEN_DRAIN, mask_interrupts, restore_interrupts
from machine._drivers import gpio, optional

# A bit for each pin that is such a drain. It stays None, and costs nothing, in a program that makes none.
drains: Any = None


@inline
def set_mode(pin: int, mode: Const, level: Any) -> None:
    """The level, unless it is None, comes first, so that the pin never drives the wrong one."""
    if not gpio().HAS_OPEN_DRAIN and mode == OPEN_DRAIN:
        become_drain(pin, level is None or bool(level))
        return
    if level is not None:
        gpio().write(pin, bool(level))
    gpio().set_mode(pin, mode)
    if drains is not None:
        cease_as_drain(pin)


def become_drain(pin: int, level: bool) -> None:
    global drains
    state = mask_interrupts()
    drains = ((drains or 0) | bit(pin)) & 0xFFFF_FFFF
    restore_interrupts(state)
    gpio().set_mode(pin, IN)
    gpio().write(pin, False)
    gpio().set_direction(pin, not level)


def cease_as_drain(pin: int) -> None:
    global drains
    state = mask_interrupts()
    drains = (drains or 0) & ~bit(pin) & 0xFFFF_FFFF
    restore_interrupts(state)


@inline
def is_drain(pin: int) -> bool:
    mask = drains
    return mask is not None and mask & bit(pin) != 0


@inline
def bit(pin: int) -> int:
    return 1 << (pin & 31)


@inline
def set_level(pin: int, level: bool) -> None:
    if drains is not None and is_drain(pin):
        gpio().set_direction(pin, not level)
    else:
        gpio().write(pin, level)


@inline
def last_level(pin: int) -> int:
    return int(not gpio().is_output(pin)) if drains is not None and is_drain(pin) else gpio().driven(pin)


@inline
def toggle_level(pin: int) -> None:
    toggle = optional(gpio(), "toggle")
    if toggle is None or (drains is not None and is_drain(pin)):
        set_level(pin, not last_level(pin))
    else:
        toggle(pin)
