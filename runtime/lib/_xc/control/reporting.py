"""What is printed for an exception that nothing caught."""

from typing import Any, NoReturn

from _xc.intrinsics import (
    Memory,
    address_of,
    as_raised,
    class_of,
    cold,
    drop_frames,
    extern,
    finalize_survivors,
    get_attribute,
    has_finalizers,
    has_method,
    i32,
    inline,
    int_and,
    lang,
    memory_length,
    never_inline,
    reaches_finalizer,
    split,
    u32,
)


@extern("xc_write")
def write_bytes(stream: i32, data: Memory, start: i32, length: i32) -> None: ...


@extern("xc_exit")
def exit_program(status: i32) -> NoReturn: ...


@extern("xc_traceback")
def print_frames(exception: u32, in_flight: bool) -> None: ...


@extern("xc_collect")
def collect_garbage() -> i32: ...


@extern("xc_cancel_finalizers")
def cancel_finalizers() -> None: ...


@lang("uncaught")
@cold
def uncaught(raised: Any) -> NoReturn:
    if isinstance(raised, SystemExit):
        exit_with_code(raised.code, as_raised(raised))
    else:
        report(raised, True)
        if reaches_finalizer(raised):
            # CPython keeps this exception's frames until it has collected the garbage.
            collect_garbage()
        end_program(as_raised(raised), 1)


@inline
def abort(raised: Any) -> NoReturn:
    """Like `uncaught`, from a place where the program is not ready for its finalizers."""
    if has_finalizers():
        cancel_finalizers()
    uncaught(raised)


def exit_with_code(code: Any, raised: Any) -> NoReturn:
    if code is None:
        end_program(raised, 0)
    if isinstance(code, int):
        end_program(raised, int_and(code, 0xFF))
    write_error(str(code))
    write_error("\n")
    end_program(raised, 1)


@inline
def end_program(raised: Any, status: int) -> NoReturn:
    if reaches_finalizer(raised):
        drop_frames(raised)
        raised._cause = None
        raised._context = None
    finalize_survivors()
    exit_program(status)


@cold
def report(error: Any, in_flight: bool) -> None:
    # A ready exception starts with no field set. The defaults keep the code for that mistake out of every program.
    cause, context = get_attribute(error, "_cause", None), get_attribute(error, "_context", None)
    # With the links cut, a ring of causes ends.
    error._cause = None
    error._context = None
    if cause is not None:
        report(cause, False)
        write_error("\nThe above exception was the direct cause of the following exception:\n\n")
    elif context is not None and not get_attribute(error, "_hides_context", False):
        report(context, False)
        write_error("\nDuring handling of the above exception, another exception occurred:\n\n")
    if reaches_finalizer(error):
        error._cause = cause
        error._context = context
    print_frames(address_of(error), in_flight)
    if isinstance(error, BaseException):
        describe(error)


def describe(error: Any) -> None:
    write_class_name(class_of(error))
    message = str(error)
    if message:
        write_error(": ")
        write_error(message)
    write_error("\n")
    notes = get_attribute(error, "_notes", None)
    if notes is not None:
        for note in notes:
            write_error(note)
            write_error("\n")
    if has_method(error, "_report_members"):
        error._report_members()


@inline
@split
def write_class_name(cls: Any) -> None:
    if cls.__module__ != "builtins" and cls.__module__ != "__main__":
        write_error(cls.__module__)
        write_error(".")
    write_error(cls.__qualname__)


@never_inline
def write_error(text: str) -> None:
    write_bytes(2, text._data, 0, memory_length(text._data))
