"""Takes each interrupt to the function that serves it."""

from typing import Any

from _xc.board import INTERRUPTS
from _xc.control.reporting import abort, exit_program
from _xc.intrinsics import Const, cold, extern, i32, inline, interrupt_entry, u32, unsupported

from machine._common import mask_interrupts, require, restore_interrupts
from machine._drivers import optional, port


@extern("xc_interrupt_enable")
def enable_in_core(number: u32) -> None: ...


@extern("xc_interrupt_number")
def current_number() -> u32: ...


@extern("xc_wait_for_interrupt")
def wait_for_interrupt() -> None: ...


class Route:
    _number: i32

    def __init__(self, number: int, handler: Any, following: Any) -> None:
        self._number = number
        self._handler = handler
        self._following = following


routes: Any = None
# Set by each interrupt, for `lightsleep`.
has_been_interrupted = False
is_serving = False
has_registered = False


def interrupt(number: Const, /) -> Any:
    """Makes a function with no parameters the handler of an interrupt, and enables that."""
    if INTERRUPTS == 0 and controller() is None:
        unsupported("xc has no driver for this target's interrupt controller", "poll the peripheral with mem32")
    count = optional(controller(), "COUNT", INTERRUPTS)
    require(0 <= number < count, "there is no such interrupt")

    def register(handler: Any) -> Any:
        global has_registered
        has_registered = True
        attach(number, handler)
        return handler

    return register


def disable_irq() -> int:
    return mask_interrupts()


def enable_irq(state: int = 1, /) -> None:
    restore_interrupts(state)


@inline
def controller() -> Any:
    return optional(port, "controller")


def attach(number: int, handler: Any) -> None:
    global routes
    route = find(number)
    if route is None:
        routes = Route(number, handler, routes)
    else:
        state = mask_interrupts()
        route._handler = handler
        restore_interrupts(state)
    on_interrupt()
    if controller() is None:
        enable_in_core(number)
    else:
        controller().enable(number)


def take_interruption() -> bool:
    """Whether there has been one since the last call."""
    global has_been_interrupted
    has_been, has_been_interrupted = has_been_interrupted, False
    return has_been


def find(number: int) -> Any:
    route = routes
    while route is not None and route._number != number:
        route = route._following
    return route


@interrupt_entry
def on_interrupt() -> None:
    try:
        if controller() is None:
            serve(current_number())
        else:
            controller().dispatch(current_number(), serve)
    except BaseException as error:
        end_program(error)


def serve(number: int) -> None:
    global has_been_interrupted, is_serving
    has_been_interrupted = is_serving = True
    route = find(number)
    if route is None:
        raise RuntimeError(f"interrupt {number} has no handler")
    route._handler()
    is_serving = False


@inline
def has_own_handlers() -> bool:
    return has_registered


@inline
def is_in_handler() -> bool:
    return is_serving


@cold
def end_program(error: Any) -> None:
    """No code of the program's is there to catch what a handler raises."""
    try:
        abort(error)
    except BaseException:
        exit_program(1)
