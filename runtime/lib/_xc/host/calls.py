"""A kernel's start and end, and its calls of the host."""

from typing import Any, NoReturn

from _xc.control.arguments import Keywords
from _xc.control.reporting import exit_program, write_error
from _xc.control.unsupported import stop_unsupported
from _xc.host import attention, kept, sending, windows
from _xc.host.tables import end_sweep, forget_arrivals, is_sweep_due, make_sweep_due
from _xc.host.watching import take_anything_written
from _xc.host.wire import flush, open_wire, read_byte, read_size, surely, write_byte, write_int, write_size
from _xc.intrinsics import (
    Const,
    as_raised,
    class_of,
    cold,
    has_method,
    inline,
    is_fixed_tuple,
    keyword_names,
    keyword_values,
    lang,
    make,
    never_inline,
    split,
    unsupported,
    value,
)

READY = 0
RETURNED = 1
RAISED = 2
CALL = 3
CALL_WITHOUT_WAITING = 4
ATTENTION = 6
SWEPT = 8
END_OF_CHANGES = 0
# How an RPC ended. From `GAVE_ARGUMENT` on, its result is the argument that is so many further.
RAISED_ON_HOST = 1
GAVE_ARGUMENT = 2
# The bits of an answer's last byte.
ABSORB_INTERRUPT = 1
SWEEP = 2

# A class of the glue's, with the static methods that this file calls and the flag `keeps_in_step`.
glue = None
variables = None


def install(cls: Any) -> None:
    global glue
    glue = cls
    open_wire()
    write_byte(READY)
    write_int(attention.flags_address())
    flush()


@inline
def the_glue() -> Any:
    return surely(glue)


@inline
def number_of(subject: Any) -> int:
    """Of a function or a class of the host's, and else -1."""
    return the_glue().number_of(subject)


@lang("host_variables")
@inline
def host_variables() -> Any:
    return surely(variables)


def begin_call(holder: Any) -> None:
    global variables
    variables = holder


def end_call() -> None:
    global variables
    variables = None
    forget_arrivals()
    kept.forget_all()
    windows.forget_all()


@cold
def begin_message(kind: int, with_changes: bool) -> None:
    sending.begin_message(not with_changes, kind < CALL)
    write_byte(kind)
    sweeps = with_changes and kind >= CALL and is_sweep_due()
    if with_changes:
        the_glue().before_changes()
    if with_changes and (take_anything_written() or sweeps):
        the_glue().send_changes(sweeps)
    if sweeps:
        end_sweep()
    kept.send_changes()
    windows.send_changes()
    write_byte(END_OF_CHANGES)


@cold
def finish(result: Any) -> None:
    begin_message(RETURNED, True)
    sending.send(result)
    flush()


@cold
def finish_raised(error: Any) -> None:
    begin_message(RAISED, True)
    sending.send_exception(as_raised(error), False)
    flush()


@lang("send_request")
@split
def request(number: int, is_awaited: Const, arguments: Any, keywords: Any) -> None:
    the_glue().extension.leave()
    if the_glue().keeps_in_step and not is_awaited and kept.is_review_due():
        compare_notes()
    try:
        begin_message(CALL if is_awaited else CALL_WITHOUT_WAITING, the_glue().keeps_in_step)
        write_size(number)
        sending.send_tuple(arguments)
        if not isinstance(keywords, Keywords):
            sending.send((tuple(keywords), tuple(keywords.values())))
        elif keywords:
            sending.send((keyword_names(keywords), keyword_values(keywords)))
        else:
            write_byte(sending.NONE)
    except BaseException as error:
        abandon(error)
    flush()
    the_glue().extension.resume()


@lang("await_reply")
def reply(read: Any, arguments: Any = ()) -> Any:
    """The stub gives the arguments if the RPC may return one of them."""
    try:
        outcome = receive_outcome()
        if outcome != RAISED_ON_HOST:
            result = argument_or_read(arguments, outcome - GAVE_ARGUMENT, read)
            end_result(result)
            the_glue().extension.resume()
            return result
    except BaseException as error:
        abandon(error)
    raise_received()


@inline
def argument_or_read(arguments: Any, index: int, read: Any) -> Any:
    if not is_fixed_tuple(arguments) or not len(arguments):
        return read()
    first = arguments[0]
    if index == 0 and (isinstance(first, (list, dict, set, bytearray)) or has_method(first, "reshape")):
        return first
    return argument_or_read(arguments[1:], index - 1, read)


@cold
def compare_notes() -> None:
    try:
        begin_message(ATTENTION, True)
        flush()
        end_answer()
    except BaseException as error:
        abandon(error)


@never_inline
def receive_outcome() -> int:
    if the_glue().keeps_in_step:
        the_glue().receive_changes()
    else:
        skip_changes()
    return read_byte()


@inline
def skip_changes() -> None:
    """Where there can be none. Code that might receive them might write any field, which slows the code around it."""
    read_size()


@inline
def end_result(result: Any) -> None:
    """Out of step, the only changes that follow a result are its own contents."""
    if the_glue().keeps_in_step or not (result is None or isinstance(result, (int, float, str, bytes, UntypedResult))):
        end_answer()
    else:
        skip_changes()


@never_inline
def end_answer() -> None:
    the_glue().receive_changes()
    if not the_glue().keeps_in_step:
        return
    kept.receive_review()
    windows.receive_review()
    wishes = read_byte()
    if wishes & ABSORB_INTERRUPT:
        attention.absorb_interrupt()
    if wishes & SWEEP:
        # The kernel has something twice. One of the two may be dead already, or by the next message.
        make_sweep_due()
        begin_message(SWEPT, True)
        make_sweep_due()


@cold
def raise_received() -> NoReturn:
    try:
        received = the_glue().read_exception()
        if the_glue().keeps_in_step:
            end_answer()
        else:
            skip_changes()
    except BaseException as error:
        abandon(error)
    the_glue().extension.resume()
    raise received


@lang("abandon")
@cold
def abandon(error: Any) -> NoReturn:
    """Half a message cannot be taken back, so the kernel must not go on."""
    write_error(class_of(error).__name__)
    flush()
    exit_program(1)


@lang("not_sent")
@cold
def not_sent(name: str) -> NoReturn:
    """For a computed name on an object of the script's, which may have attributes that the kernel was not given."""
    stop_unsupported("the kernel was not given the attribute '" + name + "': write its name in the kernel's code")


@lang("UntypedResult")
@value
class UntypedResult:
    """What an RPC with no return annotation gives, unless that is `None`."""

    def __new__(cls) -> Any:
        return make(cls)

    def __repr__(self) -> NoReturn:
        unsupported("the result of an RPC is used, so the RPC needs a return annotation", "add one, as in '-> float'")

    __bool__ = __next__ = __repr__
