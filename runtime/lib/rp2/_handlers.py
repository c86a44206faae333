"""The `irq` of a PIO or of a state machine. All of a block's share its first interrupt."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import ABSENT, address_of, i32, make, value
from machine._bus import read, write
from machine._common import mask_interrupts, restore_interrupts
from machine._deferred import enlist_server, withdraw
from machine._interrupts import attach

from rp2._hardware import block_register

# The `machine` of a watch that is the whole block's.
WHOLE_BLOCK = -1


class Watch:
    """Its two kinds are classes, so that neither's handlers are taken to get the other's argument."""

    _block: i32
    _machine: i32
    _trigger: i32
    _flags: i32

    def __init__(self, block: int, machine: int, owner: Any, following: Any) -> None:
        self._block = block
        self._machine = machine
        self._owner = owner
        self._trigger = self._flags = 0
        self._handler = None
        self._following = following

    def _notify(self, causes: int) -> None:
        if (handler := self._handler) is not None and self._causes() & causes:
            self._flags = self._flags_for(causes)
            handler._fire(self._owner, address_of(self))

    def _notify_late(self) -> None:
        if (handler := self._handler) is not None:
            handler._run_late(self._owner)


class BlockWatch(Watch):
    def _causes(self) -> int:
        """As the block's registers have them."""
        return 0 if self._handler is None else self._trigger

    def _flags_for(self, causes: int) -> int:
        return self._trigger & causes


class MachineWatch(Watch):
    """Its trigger is 1, for the flag that has the machine's number."""

    def _causes(self) -> int:
        return 0 if self._handler is None else (self._trigger & 1) * chip.PIO_IRQ0_INTE_SM0 << (self._machine & 3)

    def _flags_for(self, causes: int) -> int:
        return 1


watches: Any = None


@value
class Irq:
    """A handler can make one, since that allocates nothing."""

    _block: i32
    _machine: i32

    def __new__(cls, block: int, machine: int) -> Any:
        return make(cls, block, machine)

    def flags(self) -> int:
        watch = find(self._block, self._machine)
        return 0 if watch is None else watch._flags

    def trigger(self, new: Any = ABSENT, /) -> int:
        watch = find(self._block, self._machine)
        if watch is None:
            return 0
        old = watch._trigger
        if new is not ABSENT:
            set_trigger(watch, new)
        return old

    def _set_handler(self, kind: Any, owner: Any, handler: Any, trigger: int) -> None:
        global watches
        watch = find(self._block, self._machine)
        if not isinstance(watch, kind):
            watches = watch = kind(self._block, self._machine, owner, watches)
        enlist_server("pio", serve_late)
        attach(chip.IRQ_PIO0_IRQ_0 + (chip.IRQ_PIO1_IRQ_0 - chip.IRQ_PIO0_IRQ_0) * self._block, serve)
        state = mask_interrupts()
        withdraw(address_of(watch))
        watch._owner, watch._handler = owner, handler
        set_trigger(watch, trigger)
        restore_interrupts(state)


def find(block: int, machine: int) -> Any:
    watch = watches
    while watch is not None and (watch._block != block or watch._machine != machine):
        watch = watch._following
    return watch


def set_trigger(changed: Watch, trigger: int) -> None:
    state = mask_interrupts()
    changed._trigger, changed._flags = trigger, 0
    watch, causes = watches, 0
    while watch is not None:
        causes |= watch._causes() if watch._block == changed._block else 0
        watch = watch._following
    write(block_register(changed._block, chip.PIO_IRQ0_INTE_OFFSET), causes)
    restore_interrupts(state)


def serve() -> None:
    for block in range(chip.PIO_COUNT):
        if causes := read(block_register(block, chip.PIO_IRQ0_INTS_OFFSET)):
            write(block_register(block, chip.PIO_IRQ_OFFSET), causes >> chip.PIO_IRQ0_INTE_SM0_SHIFT)
            for machine in range(WHOLE_BLOCK, 4):
                if (watch := find(block, machine)) is not None:
                    watch._notify(causes)


def serve_late(owner: int) -> None:
    watch = watches
    while watch is not None:
        if address_of(watch) == owner:
            watch._notify_late()
        watch = watch._following
