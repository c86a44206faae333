"""CircuitPython's pins, processor, watchdog, short delays, and masking of interrupts."""

from _xc.board import ChipPins
from _xc.control.raising import fail
from machine import disable_irq, enable_irq
from machine._drivers import has_driver
from machine._power import reset
from machine._waiting import pause_us
from watchdog import WatchDogTimer

from microcontroller._pin import Pin
from microcontroller._processor import Processor, ResetReason

__all__ = [
    "Pin",
    "Processor",
    "ResetReason",
    "cpu",
    "delay_us",
    "disable_interrupts",
    "enable_interrupts",
    "nvm",
    "pin",
    "reset",
    "watchdog",
]

pin = ChipPins
cpu = Processor()
# As on CircuitPython's boards that lack them.
nvm = None
watchdog = WatchDogTimer() if has_driver("watchdog") else None

_mask_depth = 0
_state_before_mask = 0


def delay_us(delay: int, /) -> None:
    pause_us(delay)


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
