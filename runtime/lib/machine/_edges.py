"""`Pin.irq`: the handlers of pins' edges, which on most chips share a few interrupts."""

from typing import Any

from _xc.intrinsics import (
    address_of,
    buffer_get,
    buffer_new,
    buffer_set,
    i32,
    inline,
    is_constant,
    make,
    u8,
    value,
    wrapping_shl,
)

from machine._common import mask_interrupts, require, restore_interrupts
from machine._deferred import enlist_server, withdraw
from machine._drivers import driver, gpio, optional
from machine._interrupts import attach

RISE = 1
FALL = 2


@inline
def edges() -> Any:
    return driver("edges", "interrupts from pins")


@value
class Watch:
    _pin: Any
    _handler: Any
    _wanted: u8


# A watch or None for each of the chip's edge detectors. It is made at start-up, so that a handler can change it.
watches: Any = None
# Only their types are read, which show whether the program anywhere sets a handler, or asks for `flags`.
is_needed: Any = None
is_asked: Any = None
# A bit for each detector that is in use.
taken = 0
# A bit for each that last saw a rise, and for each that last saw a fall.
risen = 0
fallen = 0
# Set by each edge, for `lightsleep`.
has_edge_come = False


@value
class PinInterrupt:
    _number: i32

    def __new__(cls, number: int) -> Any:
        return make(cls, number)

    def flags(self) -> int:
        global is_asked
        is_asked, slot = True, slot_of(self._number)
        return 0 if slot < 0 else as_trigger((risen >> (slot & 31) & 1) * RISE | (fallen >> (slot & 31) & 1) * FALL)

    def trigger(self) -> int:
        watch = watch_at(slot_of(self._number))
        return 0 if watch is None else as_trigger(watch._wanted)


def as_trigger(bits: int) -> int:
    rising = optional(edges(), "RISING", 1) if bits & RISE else 0
    return rising | (optional(edges(), "FALLING", 2) if bits & FALL else 0)


@inline
def prepare_edges() -> None:
    global watches
    if not is_constant(is_needed):
        table = buffer_new(edges().SLOTS)
        for slot in range(edges().SLOTS):
            buffer_set(table, slot, None)
        watches = table


def watch_edges(pin: Any, handler: Any, rising: bool, falling: bool) -> None:
    global is_needed, taken
    is_needed, table = True, watches
    if table is None or not (rising or falling):
        return stop_watching(pin._number)
    enlist_server("pins", serve_late)
    attach(edges().interrupt(pin._number), serve, optional(edges(), "INTERRUPTS", b""))
    state = mask_interrupts()
    slot = slot_of(pin._number)
    is_free = slot >= 0 or not taken >> (slot := edges().slot(pin._number, taken) & 31) & 1
    if is_free:
        withdraw(address_of(table) + slot)
        buffer_set(table, slot, make(Watch, pin, handler, rising * RISE | falling * FALL))
        taken = (taken | 1 << slot) & 0xFFFF_FFFF
        edges().watch(pin._number, slot, rising, falling)
    restore_interrupts(state)
    require(is_free, "other pins have the edge detectors that this one could use")


def stop_watching(number: int) -> None:
    global taken
    state = mask_interrupts()
    table, slot = watches, slot_of(number)
    if table is not None and slot >= 0:
        taken &= ~wrapping_shl(1, slot & 31)
        withdraw(address_of(table) + slot)
        edges().watch(number, slot, False, False)
        buffer_set(table, slot, None)
    restore_interrupts(state)


@inline
def watch_at(slot: int) -> Any:
    table = watches
    return None if table is None or slot < 0 else buffer_get(table, slot)


def slot_of(number: int) -> int:
    """Or -1."""
    slot = -1 if watches is None else edges().SLOTS - 1
    while slot >= 0 and ((watch := watch_at(slot)) is None or watch._pin._number != number):
        slot -= 1
    return slot


def take_edge() -> bool:
    """Whether one has come since the last call."""
    global has_edge_come
    has_come, has_edge_come = has_edge_come, False
    return has_come


def serve() -> None:
    """One edge. If another waits, the interrupt comes again."""
    global has_edge_come
    slot, bits = edges().take(taken)
    table = watches
    if bits == 0 or table is None or (watch := buffer_get(table, slot)) is None:
        return
    if not is_constant(is_asked):
        note_edge(watch, slot, bits & watch._wanted)
    watch._handler._fire(watch._pin, address_of(table) + slot)
    has_edge_come = True


def note_edge(watch: Watch, slot: int, bits: int) -> None:
    global risen, fallen
    # The level tells which was the later, and is all that some chips have to go by.
    has_risen = gpio().read(watch._pin._number) != 0 if bits == RISE | FALL else bits == RISE
    bit = 1 << (slot & 31)
    risen = (risen | bit if has_risen else risen & ~bit) & 0xFFFF_FFFF
    fallen = (fallen & ~bit if has_risen else fallen | bit) & 0xFFFF_FFFF


def serve_late(owner: int) -> None:
    table = watches
    slot = -1 if table is None else owner - address_of(table)
    if slot < edges().SLOTS and (watch := watch_at(slot)) is not None:
        watch._handler._run_late(watch._pin)
