"""`interrupt`, and what drivers need of the core and of the chip's interrupt controller."""

from typing import Any

from _xc.board import INTERRUPTS
from _xc.intrinsics import Const, extern, inline, interrupt_entry, make, u32, unsupported, value

from machine._common import mask_interrupts, require, restore_interrupts
from machine._drivers import optional, port
from machine._ownership import note_own_drivers
from machine._vectors import end_program, serve, set_handler


@extern("xc_interrupt_enable")
def enable_in_core(number: u32) -> None: ...


@extern("xc_interrupt_number")
def current_number() -> u32: ...


@extern("xc_is_in_handler")
def is_in_handler() -> bool: ...


@extern("xc_wait_for_interrupt")
def wait_for_interrupt() -> None: ...


# None until the first, so that a program with no handler pays for nothing.
has_handlers: Any = None
has_registered = False


def interrupt(number: Const, /) -> Any:
    """Makes a function with no parameters the handler of an interrupt, and enables that."""
    if INTERRUPTS == 0 and controller() is None:
        unsupported("xc has no driver for this target's interrupt controller", "poll the peripheral with mem32")
    count = optional(controller(), "COUNT", INTERRUPTS)
    require(0 <= number < count, "there is no such interrupt")
    return make(Registrar, number)


@value(distinct=True)
class Registrar:
    _number: Const

    def __call__(self, handler: Any) -> Any:
        global has_registered
        has_registered = True
        note_own_drivers()
        attach(self._number, handler)
        return handler


def disable_irq() -> int:
    return mask_interrupts()


def enable_irq(state: int = 1, /) -> None:
    restore_interrupts(state)


@inline
def controller() -> Any:
    return optional(port, "controller")


def attach(number: Const, handler: Any, candidates: Const = b"") -> None:
    global has_handlers
    set_handler(number, handler, candidates)
    has_handlers = True
    on_interrupt()
    if controller() is None:
        enable_in_core(number)
    else:
        controller().enable(number)


@interrupt_entry
def on_interrupt() -> None:
    try:
        if controller() is None:
            serve(current_number())
        else:
            controller().dispatch(current_number(), serve)
    except BaseException as error:
        end_program(error)


@inline
def can_be_interrupted() -> bool:
    return has_handlers is not None


@inline
def has_own_handlers() -> bool:
    return has_registered
