"""Reports the exceptions that no task has asked for."""

from asyncio import _loop
from time._clocks import read_clock
from typing import Any

from _xc.control.exceptions import opened
from _xc.control.reporting import report, write_error
from _xc.intrinsics import address_of, as_raised, cold, inline, is_constant, split, u32, volatile_get

# CPython waits until a task is freed, which in firmware may be never.
PATIENCE = 1_000_000_000

# Each outcome that has failed, with the time at which it is reported although the program still holds it.
unseen: Any = None
has_new = False
handler: Any = None
wants_faces = None


def note(outcome: Any) -> None:
    global unseen, has_new
    entries, has_new = unseen, True
    if entries is None:
        unseen = entries = []
    entries.append((outcome, read_clock() + PATIENCE))


@inline
def need_review(is_idle: bool) -> bool:
    return unseen is not None and (has_new or is_idle)


@cold
def review(is_final: bool) -> None:
    global unseen, has_new
    entries, unseen, has_new = unseen, None, False
    kept = []
    if entries:
        entries.reverse()
    while entries:
        is_dropped = is_abandoned(entries)
        outcome, due = entries.pop()
        if not outcome._is_unseen:
            outcome._face = None
        elif is_final or is_dropped or (handler is None and read_clock() > due):
            future = future_of(outcome._face) if has_handler() else None
            outcome._face, outcome._is_unseen = None, False
            kind = "Task" if hasattr(outcome, "_coroutine") else "Future"
            report_error(kind + " exception was never retrieved", opened(outcome._error), future)
        else:
            kept.append((outcome, due))
    if kept:
        unseen = kept + (unseen or [])


def is_abandoned(entries: Any) -> bool:
    """Whether only its entry and its future hold it, and only it holds its future."""
    future = address_of_face(entries[-1][0]._face) if has_handler() else 0
    owners = count_owners(address_of(entries[-1][0]))
    return owners == 1 if future == 0 else owners == 2 and count_owners(future) == 1


@inline
def count_owners(address: int) -> int:
    return volatile_get(u32, address)


@cold
@split
def address_of_face(face: Any) -> int:
    return 0 if face is None else address_of(face._future)


@split
def future_of(face: Any) -> Any:
    global wants_faces
    wants_faces = True
    return None if face is None else face._future


@inline
def are_faces_wanted() -> bool:
    """Whether the program anywhere asks an outcome for its future, which the variable's type shows from the start."""
    return not is_constant(wants_faces)


def earliest_due() -> int:
    return unseen[0][1] if unseen and handler is None else 1 << 62


@inline
def has_handler() -> bool:
    """Only a handler is given the future, so in other programs no outcome keeps one."""
    return handler is not None


def set_handler(function: Any) -> None:
    global handler
    handler = function


@cold
def report_error(message: str, error: Any, future: Any) -> None:
    if handler is None:
        return show(message, error)
    context = {"message": message, "exception": error}
    if future is not None:
        context["future"] = future
    call_handler(context)


def call_handler(context: Any) -> None:
    function = handler
    if function is None:
        return show_context(context)
    try:
        function(_loop.the_loop(), context)
    except (SystemExit, KeyboardInterrupt):
        raise
    except BaseException as error:
        show("Unhandled error in exception handler", error)


def show_context(context: Any) -> None:
    show(str(context.get("message", "Unhandled exception in event loop")), context.get("exception"))


def show(message: str, error: Any) -> None:
    write_error(message)
    write_error("\n")
    if isinstance(error, BaseException):
        report(as_raised(error), False)
