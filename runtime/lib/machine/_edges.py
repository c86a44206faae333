"""`Pin.irq`: the handlers of pins' edges, which on most chips share a few interrupts."""

from typing import Any

from _xc.intrinsics import address_of, i32, inline, make, value

from machine._common import mask_interrupts, require, restore_interrupts
from machine._deferred import enlist_server, withdraw
from machine._drivers import driver, gpio, optional
from machine._interrupts import attach

RISE = 1
FALL = 2


@inline
def edges() -> Any:
    return driver("edges", "interrupts from pins")


class Watch:
    # Which of the chip's edge detectors it has, while it wants any edge.
    _slot: i32
    _wanted: i32
    _seen: i32

    def __init__(self, pin: Any, following: Any) -> None:
        self._pin = pin
        self._slot = self._wanted = self._seen = 0
        self._handler = None
        self._following = following


watches: Any = None
# Set by each edge, for `lightsleep`.
has_edge_come = False


@value
class PinInterrupt:
    _number: i32

    def __new__(cls, number: int) -> Any:
        return make(cls, number)

    def flags(self) -> int:
        watch = watch_of(self._number)
        return 0 if watch is None else as_trigger(watch._seen)

    def trigger(self) -> int:
        watch = watch_of(self._number)
        return 0 if watch is None else as_trigger(watch._wanted)


def as_trigger(bits: int) -> int:
    rising = optional(edges(), "RISING", 1) if bits & RISE else 0
    return rising | (optional(edges(), "FALLING", 2) if bits & FALL else 0)


def watch_edges(pin: Any, handler: Any, rising: bool, falling: bool) -> None:
    global watches
    watch = watch_of(pin._number)
    if watch is None:
        watches = watch = Watch(pin, watches)
    enlist_server(serve_late)
    attach(edges().interrupt(pin._number), serve)
    if not watch._wanted:
        watch._slot = free_slot(pin._number)
    state = mask_interrupts()
    withdraw(address_of(watch))
    watch._handler = handler
    watch._wanted = rising * RISE | falling * FALL
    edges().watch(pin._number, watch._slot, rising, falling)
    restore_interrupts(state)


def stop_watching(number: int) -> None:
    state = mask_interrupts()
    watch = watch_of(number)
    if watch is not None and watch._wanted:
        watch._wanted = 0
        withdraw(address_of(watch))
        edges().watch(number, watch._slot, False, False)
    restore_interrupts(state)


def watch_of(number: int) -> Any:
    watch = watches
    while watch is not None and watch._pin._number != number:
        watch = watch._following
    return watch


def free_slot(number: int) -> int:
    watch, taken = watches, 0
    while watch is not None:
        if watch._wanted:
            taken |= 1 << watch._slot
        watch = watch._following
    slot = edges().slot(number, taken)
    require(not taken >> slot & 1, "other pins have the edge detectors that this one could use")
    return slot


def take_edge() -> bool:
    """Whether one has come since the last call."""
    global has_edge_come
    has_come, has_edge_come = has_edge_come, False
    return has_come


def serve() -> None:
    global has_edge_come
    watch = watches
    while watch is not None:
        handler, number = watch._handler, watch._pin._number
        seen = edges().take(number, watch._slot) & watch._wanted if watch._wanted else 0
        if seen and handler is not None:
            # The level tells which was the later, and is all that some chips have to go by.
            watch._seen = seen if seen != RISE | FALL else RISE if gpio().read(number) else FALL
            has_edge_come = True
            handler._fire(watch._pin, address_of(watch))
        watch = watch._following


def serve_late(owner: int) -> None:
    watch = watches
    while watch is not None:
        if address_of(watch) == owner and (handler := watch._handler) is not None:
            handler._run_late(watch._pin)
        watch = watch._following
