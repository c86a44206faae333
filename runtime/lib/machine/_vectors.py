"""Which function serves each interrupt.

A number that is a literal is *bound*: it gets a function of its own, which a Cortex-M's vector names. Any other is kept in a list.
"""

from typing import Any

from _xc.control.reporting import abort, exit_program
from _xc.intrinsics import (
    Const,
    cold,
    constant_length,
    delete_own,
    each_field,
    i32,
    inline,
    is_constant,
    lang,
    make,
    never_inline,
    own_field,
    set_own,
    shared,
    static_instance,
    value,
)

from machine._common import mask_interrupts, restore_interrupts

DIGITS = "0123456789abcdef"


@shared
class Bindings:
    """It has a field for each bound number, so that each handler keeps its own type."""


@value(distinct=True)
class Binding:
    _number: Const
    _handler: Any


class Route:
    _number: i32

    def __init__(self, number: int, handler: Any, following: Any) -> None:
        self._number = number
        self._handler = handler
        self._following = following


routes: Any = None
# Set by each interrupt, for `lightsleep`.
has_been_interrupted = False


@inline
def set_handler(number: Const, handler: Any, candidates: Const) -> None:
    """A number that only a run shows is bound too, if the literal `candidates` has a byte for each that it may be."""
    if is_constant(number):
        bind(number, handler)
    elif constant_length(candidates):
        bind_among(candidates, 0, number, handler)
    else:
        add_route(number, handler)


@inline
def field_for(number: Const) -> str:
    return "vector_" + DIGITS[number >> 4] + DIGITS[number & 15]


@inline
def bind(number: Const, handler: Any) -> None:
    state = mask_interrupts()
    set_own(static_instance(Bindings), field_for(number), make(Binding, number, handler))
    restore_interrupts(state)


@inline
def bind_among(candidates: Const, index: Const, number: int, handler: Any) -> None:
    if index < constant_length(candidates):
        if (index == 0 or candidates[index] != candidates[index - 1]) and number == candidates[index]:
            bind(candidates[index], handler)
        bind_among(candidates, index + 1, number, handler)


def add_route(number: int, handler: Any) -> None:
    global routes
    route = find_route(number)
    if route is None:
        routes = route = Route(number, handler, routes)
    state = mask_interrupts()
    route._handler = handler
    each_field(static_instance(Bindings), unbind_if, number)
    restore_interrupts(state)


@inline
def unbind_if(name: Const, binding: Any, number: int) -> None:
    if binding._number == number:
        delete_own(static_instance(Bindings), name)


def find_route(number: int) -> Any:
    route = routes
    while route is not None and route._number != number:
        route = route._following
    return route


def serve(number: int) -> None:
    global has_been_interrupted
    has_been_interrupted = False
    each_field(static_instance(Bindings), enter_if, number)
    if not has_been_interrupted:
        serve_route(number)


@inline
def enter_if(name: Const, binding: Any, number: int) -> None:
    if binding._number == number:
        enter(binding._number)


@lang("interrupt_vector")
@never_inline
def enter(number: Const) -> None:
    global has_been_interrupted
    try:
        binding = own_field(static_instance(Bindings), field_for(number), None)
        if binding is None:
            serve_route(number)
        else:
            binding._handler()
    except BaseException as error:
        end_program(error)
    has_been_interrupted = True


@never_inline
def serve_route(number: int) -> None:
    global has_been_interrupted
    route = find_route(number)
    if route is None:
        raise RuntimeError(f"interrupt {number} has no handler")
    route._handler()
    has_been_interrupted = True


def take_interruption() -> bool:
    """Whether there has been one since the last call."""
    global has_been_interrupted
    has_been, has_been_interrupted = has_been_interrupted, False
    return has_been


@cold
def end_program(error: Any) -> None:
    """No code of the program's is there to catch what a handler raises."""
    try:
        abort(error)
    except BaseException:
        exit_program(1)
