"""`raise`, `except`, `assert` and `with`."""

from typing import Any, NoReturn

from _xc.control.exceptions import opened, traceback
from _xc.intrinsics import (
    Const,
    address_of,
    allocate,
    as_raised,
    class_of,
    cold,
    exact_sub,
    extern,
    has_method,
    inline,
    is_subclass,
    lang,
    mistake,
    never_inline,
    split,
    static_instance,
    throw,
    u32,
)

# The exception whose `except` body is running, in the raised form.
handled = None


@extern("xc_note_overflow")
def note_overflow() -> None: ...


@extern("xc_trace_extend")
def extend_trace(exception: u32) -> None: ...


@lang("fail")
@cold
def fail(cls: Any, message: Any) -> NoReturn:
    """Raises `cls(message)` for a built-in class, in one small instance."""
    error = allocate(cls)
    error._args = (message,)
    error._cause = None
    error._context = handled
    error._notes = None
    error._hides_context = False
    error._was_raised = True
    throw(as_raised(error))


@lang("overflow")
@cold
def overflow() -> NoReturn:
    note_overflow()
    fail(OverflowError, "this int holds only 64 bits: --exact-ints lifts that limit")


@lang("too_wide")
@cold
def too_wide() -> NoReturn:
    """An overflow where `makes_big_ints()` would have given the number. A program that can get here is compiled with that."""
    overflow()


@lang("out_of_memory")
@cold
def out_of_memory() -> NoReturn:
    throw_ready(MemoryError, ())


@lang("stack_exhausted")
@cold
def stack_exhausted() -> NoReturn:
    throw_ready(RecursionError, ("maximum recursion depth exceeded",))


@inline
def throw_ready(cls: Any, arguments: Any) -> NoReturn:
    """The instance is never freed, so it takes no context, which it would keep alive."""
    error = static_instance(cls)
    error._args = arguments
    error._cause = None
    error._context = None
    error._notes = None
    error._hides_context = False
    error._was_raised = True
    throw(as_raised(error))


@inline
def is_ready(error: Any) -> bool:
    if isinstance(error, MemoryError):
        return error is static_instance(MemoryError)
    return isinstance(error, RecursionError) and error is static_instance(RecursionError)


@inline
def instantiate(subject: Any, complaint: Const) -> Any:
    if isinstance(subject, BaseException):
        return subject
    if isinstance(subject, type) and is_subclass(subject, BaseException):
        return require_exception(subject, subject())
    mistake(TypeError, complaint)


@inline
def require_exception(subject: Any, error: Any) -> Any:
    if isinstance(error, BaseException):
        return error
    fail(
        TypeError, f"calling {subject!r} should have returned an instance of BaseException, not {type(error).__name__}"
    )


@lang("prepare_raise")
@split
def prepare_raise(subject: Any) -> Any:
    error = instantiate(subject, "exceptions must derive from BaseException")
    if error._was_raised:
        extend_trace(address_of(error))
    context = handled
    if context is not None and address_of_raised(context) != address_of(error) and not is_ready(error):
        # Only an exception that was raised before can be in the chain already.
        if error._was_raised:
            cut_from_chain(context, address_of(error))
        error._context = context
    error._was_raised = True
    if has_method(error, "_note_raise"):
        error._note_raise()
    return as_raised(error)


@never_inline
def address_of_raised(raised: Any) -> int:
    """It has an arm for every class that is raised, so those classes share one copy."""
    return address_of(raised)


@lang("prepare_raise_from")
def prepare_raise_from(subject: Any, cause: Any) -> Any:
    error = instantiate(subject, "exceptions must derive from BaseException")
    if cause is not None:
        cause = as_raised(instantiate(cause, "exception causes must derive from BaseException"))
    if not is_ready(error):
        error._cause = cause
    error._hides_context = True
    return prepare_raise(error)


@cold
def cut_from_chain(link: Any, address: int) -> None:
    """Keeps a chain of contexts from becoming a ring. The bound ends the walk on one that the user has made."""
    remaining = 10_000
    while remaining > 0:
        following = link._context
        if following is None:
            return
        if address_of(following) == address:
            link._context = None
            return
        link = following
        remaining = exact_sub(remaining, 1)


def throw_again(raised: Any) -> NoReturn:
    extend_trace(address_of(raised))
    throw(raised)


@lang("begin_handling")
@inline
def begin_handling(raised: Any) -> Any:
    global handled
    saved = handled
    handled = raised
    return saved


@lang("end_handling")
@inline
def end_handling(saved: Any) -> None:
    global handled
    handled = saved


def handled_exception() -> Any:
    return opened(handled)


@lang("current_exception")
def current_exception() -> Any:
    raised = handled
    if raised is None:
        fail(RuntimeError, "No active exception to reraise")
    extend_trace(address_of(raised))
    return raised


@lang("assertion_failed")
@cold
def assertion_failed() -> NoReturn:
    raise AssertionError


@lang("assertion_failed_with")
@cold
def assertion_failed_with(message: Any) -> NoReturn:
    fail(AssertionError, message)


@lang("enter")
@inline
def enter(manager: Any) -> Any:
    if not has_method(manager, "__enter__"):
        mistake(TypeError, "'{}' object does not support the context manager protocol", manager)
    if not has_method(manager, "__exit__"):
        mistake(
            TypeError, "'{}' object does not support the context manager protocol (missed __exit__ method)", manager
        )
    return manager.__enter__()


@lang("exit_normally")
@inline
def exit_normally(manager: Any) -> None:
    manager.__exit__(None, None, None)


@lang("exit_with")
def exit_with(manager: Any, raised: Any) -> bool:
    saved = begin_handling(raised)
    try:
        if isinstance(raised, BaseException) and manager.__exit__(class_of(raised), raised, traceback()):
            return True
        return False
    finally:
        end_handling(saved)
