"""CircuitPython's pins, short delays, and masking of interrupts."""

from time._clocks import wait

from _xc.board import ChipPins
from _xc.control.raising import fail
from machine import disable_irq, enable_irq

from microcontroller._pin import Pin

__all__ = ["Pin", "delay_us", "disable_interrupts", "enable_interrupts", "nvm", "pin", "watchdog"]

pin = ChipPins
# As on CircuitPython's boards that lack them.
nvm = None
watchdog = None

_mask_depth = 0
_state_before_mask = 0


def delay_us(delay: int, /) -> None:
    wait(delay * 1000)


def disable_interrupts() -> None:
    """Calls nest."""
    global _mask_depth, _state_before_mask
    state = disable_irq()
    if _mask_depth == 0:
        _state_before_mask = state
    _mask_depth += 1


def enable_interrupts() -> None:
    global _mask_depth
    if _mask_depth == 0:
        fail(RuntimeError, "interrupts are not disabled")
    _mask_depth -= 1
    if _mask_depth == 0:
        enable_irq(_state_before_mask)
