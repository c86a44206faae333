"""The queue of what waits for the main program's next safe point.

A handler can store no object, so the queue has the addresses of callbacks' owners, and servers find those again. In a
program that defers nothing, `serve` is never called and none of this is linked.
"""

from time._clocks import read_clock, set_sleeper
from typing import Any

from _xc.control.raising import fail
from _xc.control.reporting import write_error
from _xc.intrinsics import (
    Const,
    buffer_clear,
    buffer_get,
    buffer_new,
    buffer_set,
    cold,
    each_field,
    inline,
    instance_number,
    lang,
    make,
    memory_get,
    memory_new,
    memory_set,
    set_own,
    shared,
    split,
    static_instance,
    u32,
    value,
)
from _xc.system import services

from machine._common import mask_interrupts, restore_interrupts
from machine._idle import prepare_to_rest, rest_until_interrupt
from machine._interrupts import can_be_interrupted
from machine._vectors import end_program

DEPTH = 8
# In place of an address.
WITHDRAWN = 0
SCHEDULED = 1

owners: Any = None
# What `schedule` was given, at the same positions.
calls: Any = None
start = 0
count = 0
lost = 0
has_servers = False
lingerer: Any = None

# The first safe point makes the queue.
is_due = True
is_serving = False
has_served = False


@lang("need_safe_points")
@inline
def need_safe_points() -> None:
    """A program that reaches this defers, whatever the compiler finds of its callbacks."""


@lang("safe_point")
@inline
def safe_point() -> None:
    """In a program that defers, and outside handlers, the compiler calls `serve_deferred` instead."""


@lang("safe_point_in_passing")
@inline
def safe_point_in_passing() -> None:
    """The same, in a loop that runs to its end whatever bytes it reads."""
    safe_point()


@lang("serve_deferred")
@inline
def serve_deferred() -> None:
    """A call of it counts as one of `safe_point`."""
    if is_due:
        serve()


@shared
class Servers:
    """It has a field for each kind of owner."""


@inline
def enlist_server(kind: Const, server: Any) -> None:
    """A plain function, which is given the address of each owner that is due."""
    global has_servers
    serve_deferred()
    set_own(static_instance(Servers), kind, server)
    has_servers = True


def enqueue(owner: int) -> int:
    """With interrupts masked. Gives its position, or -1 if the queue is full."""
    global count, lost, is_due
    ring, is_due = owners, True
    if ring is None or count == DEPTH:
        lost = (lost + (owner != SCHEDULED)) & 0x3FFF_FFFF
        return -1
    position = (start + count) & DEPTH - 1
    memory_set(ring, u32, 4 * position, owner)
    count = (count + 1) & 2 * DEPTH - 1
    return position


def withdraw(owner: int) -> None:
    """With interrupts masked. An event that waits must not reach the callback that replaces its own."""
    if (ring := owners) is not None:
        for position in range(DEPTH):
            if memory_get(ring, u32, 4 * position) == owner:
                memory_set(ring, u32, 4 * position, WITHDRAWN)


@inline
def has_work() -> bool:
    return count != 0


def is_waiting(owner: int) -> bool:
    ring, position = owners, 0
    while ring is not None and position < DEPTH and memory_get(ring, u32, 4 * position) != owner:
        position += 1
    return ring is not None and position < DEPTH


@value(distinct=True)
class ScheduledCall:
    """With the tag, each function keeps its own argument."""

    _tag: Const
    _function: Any
    _argument: Any

    def _run(self) -> None:
        self._function(self._argument)


@split
def schedule(function: Any, argument: Any, /) -> None:
    need_safe_points()
    if owners is None:
        serve_deferred()
    state = mask_interrupts()
    position, ring = enqueue(SCHEDULED), calls
    if position >= 0 and ring is not None:
        buffer_set(ring, position, make(ScheduledCall, instance_number(), function, argument))
    restore_interrupts(state)
    if position < 0:
        fail(RuntimeError, "schedule queue full")
    safe_point()


@cold
def serve() -> None:
    global is_due, is_serving, has_served, lost
    try:
        if owners is None:
            prepare()
        state = mask_interrupts()
        # Not in a critical section, and not within another deferred handler.
        if (not state and can_be_interrupted()) or is_serving:
            return restore_interrupts(state)
        # What comes meanwhile waits for the next safe point, so the main program always moves on.
        waiting, missed, lost, is_due, is_serving = count, lost, 0, False, True
        restore_interrupts(state)
        if missed:
            write_error(f"warning: the queue of deferred handlers was full, and lost {missed} of their calls\n")
        for _ in range(waiting):
            serve_first()
        is_serving, has_served = False, True
    except BaseException as error:
        end_program(error)


def prepare() -> None:
    global owners, calls, lingerer
    calls, lingerer = buffer_new(DEPTH), linger
    owners = memory_new(4 * DEPTH)
    prepare_to_rest()
    set_sleeper(sleep_and_serve)


def serve_first() -> None:
    global start, count
    ring, scheduled = owners, calls
    if ring is None or scheduled is None:
        return
    state = mask_interrupts()
    position = start
    owner, call = memory_get(ring, u32, 4 * position), None
    memory_set(ring, u32, 4 * position, WITHDRAWN)
    if owner == SCHEDULED:
        call = buffer_get(scheduled, position)
        buffer_clear(scheduled, position)
    start, count = (position + 1) & DEPTH - 1, (count - 1) & 2 * DEPTH - 1
    restore_interrupts(state)
    if call is not None:
        call._run()
    elif owner != WITHDRAWN:
        each_field(static_instance(Servers), ask_server, owner)


@inline
def ask_server(kind: Const, server: Any, owner: int) -> None:
    server(owner)


def sleep_and_serve(duration: int) -> bool:
    """Gives `False` at once where nothing may be served."""
    global is_due, has_served
    deadline = read_clock() + min(duration, 1 << 61)
    is_due, has_served = True, False
    safe_point()
    if not has_served:
        return False
    while read_clock() < deadline:
        if not is_due:
            rest_until_interrupt(deadline)
        safe_point()
    return True


@lang("wind_down")
@inline
def wind_down() -> None:
    """After the main module's last statement."""
    if (function := lingerer) is not None:
        function()


def linger() -> None:
    """As in MicroPython, handlers go on. But a host that has given the program arguments waits for its end."""
    safe_point()
    if has_servers and services.ask(services.ARGUMENTS) <= 0:
        sleep_and_serve(1 << 61)
