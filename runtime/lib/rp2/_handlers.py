"""The `irq` of a PIO or of a state machine. All of a block's share its first interrupt."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import ABSENT, i32, make, value
from machine._bus import read, write
from machine._common import mask_interrupts, restore_interrupts
from machine._interrupts import attach

from rp2._hardware import block_register

# The `machine` of a watch that is the whole block's.
WHOLE_BLOCK = -1


class Watch:
    _block: i32
    _machine: i32
    _trigger: i32
    _flags: i32

    def __init__(self, block: int, machine: int, following: Any) -> None:
        self._block = block
        self._machine = machine
        self._trigger = self._flags = 0
        self._call = None
        self._following = following

    def _causes(self) -> int:
        """In the block's registers. A machine's trigger is 1, for the flag that has its number."""
        if self._call is None:
            return 0
        return self._trigger if self._machine == WHOLE_BLOCK else (self._trigger & 1) * flag_of(self._machine)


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

    def _set_handler(self, owner: Any, handler: Any, trigger: int) -> None:
        global watches
        watch = find(self._block, self._machine)
        if watch is None:
            watches = watch = Watch(self._block, self._machine, watches)
        watch._call = None if handler is None else lambda: handler(owner)
        attach(chip.IRQ_PIO0_IRQ_0 + (chip.IRQ_PIO1_IRQ_0 - chip.IRQ_PIO0_IRQ_0) * self._block, serve)
        set_trigger(watch, trigger)


def flag_of(machine: int) -> int:
    return chip.PIO_IRQ0_INTE_SM0 << (machine & 3)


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
                notify(find(block, machine), causes)


def notify(watch: Any, causes: int) -> None:
    if watch is not None and (call := watch._call) is not None and watch._causes() & causes:
        watch._flags = watch._causes() & causes if watch._machine == WHOLE_BLOCK else 1
        call()
