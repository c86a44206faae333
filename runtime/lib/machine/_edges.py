"""`Pin.irq`: the handlers of pins' edges, which on most chips share a few interrupts."""

from typing import Any

from _xc.intrinsics import i32

from machine._common import mask_interrupts, port, require, restore_interrupts
from machine._interrupts import attach


class Watch:
    # Which of the chip's edge detectors it has.
    _slot: i32

    def __init__(self, pin: Any, slot: int, following: Any) -> None:
        self._pin = pin
        self._slot = slot
        self._handler = None
        self._following = following


watches: Any = None


def watch_edges(pin: Any, handler: Any, rising: bool, falling: bool) -> None:
    watch = watch_of(pin)
    state = mask_interrupts()
    watch._handler = handler
    port().edge_watch(pin._number, watch._slot, rising and handler is not None, falling and handler is not None)
    restore_interrupts(state)
    attach(port().edge_interrupt(pin._number), serve)


def watch_of(pin: Any) -> Watch:
    global watches
    watch, taken = watches, 0
    while watch is not None:
        if watch._pin._number == pin._number:
            return watch
        taken |= 1 << watch._slot
        watch = watch._following
    slot = port().edge_slot(pin._number, taken)
    require(not taken >> slot & 1, "other pins have the edge detectors that this one could use")
    watches = watch = Watch(pin, slot, watches)
    return watch


def serve() -> None:
    watch = watches
    while watch is not None:
        handler = watch._handler
        if port().edge_take(watch._pin._number, watch._slot) and handler is not None:
            handler(watch._pin)
        watch = watch._following
