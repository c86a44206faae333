"""`PIO`."""

from typing import Any

from _xc.board import chip
from _xc.containers.indexing import to_index
from _xc.intrinsics import ABSENT, Const, i32, make, value
from machine._callbacks import callback_of
from machine._common import require

from rp2 import _memory as memory
from rp2._handlers import WHOLE_BLOCK, BlockWatch, Irq
from rp2._hardware import MACHINES_PER_BLOCK, require_chip
from rp2._machines import StateMachine
from rp2._programs import as_program


@value
class PIO:
    _block: i32

    IN_LOW = 0
    IN_HIGH = 1
    OUT_LOW = 2
    OUT_HIGH = 3
    SHIFT_LEFT = 0
    SHIFT_RIGHT = 1
    JOIN_NONE = 0
    JOIN_TX = 1
    JOIN_RX = 2
    IRQ_SM0 = 0x100
    IRQ_SM1 = 0x200
    IRQ_SM2 = 0x400
    IRQ_SM3 = 0x800

    def __new__(cls, id: Const, /) -> Any:
        require_chip()
        require(0 <= id < chip.PIO_COUNT, "the chip has no such PIO")
        return make(cls, to_index(id))

    def add_program(self, program: Any, /) -> None:
        memory.load(self._block, as_program(program))

    def remove_program(self, program: Any = ABSENT, /) -> None:
        if program is ABSENT:
            memory.unload_all(self._block)
        else:
            memory.unload(self._block, as_program(program))

    def state_machine(self, id: Const, /, *arguments: Any, **options: Any) -> StateMachine:
        require(0 <= id < MACHINES_PER_BLOCK, "a PIO's state machines are 0 to 3")
        return StateMachine(MACHINES_PER_BLOCK * self._block + id, *arguments, **options)

    def irq(self, handler: Any = ABSENT, trigger: Any = ABSENT, hard: Const = None) -> Irq:
        irq = Irq(self._block, WHOLE_BLOCK)
        if handler is not ABSENT or trigger is not ABSENT or hard is not None:
            callback = callback_of(None if handler is ABSENT else handler, hard)
            irq._set_handler(BlockWatch, self, callback, 0xF00 if trigger is ABSENT else trigger)
        return irq

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, PIO) and self._block == other._block

    def __hash__(self) -> int:
        return self._block

    def __repr__(self) -> str:
        """It allocates nothing, so that a handler can print its argument."""
        return ("PIO(0)", "PIO(1)", "PIO(2)")[self._block]
