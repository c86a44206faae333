"""`__del__`, the order of finalizers, and what is printed for an exception that one raises."""

from typing import Any

from _xc.control.reporting import describe, print_frames, write_error
from _xc.intrinsics import (
    address_of,
    as_raised,
    call_special,
    class_of,
    cold,
    has_method,
    inline,
    lang,
    reaches_finalizer,
)


@lang("finalize")
def finalize(instance: Any) -> None:
    try:
        call_special(instance, "__del__")
    except BaseException as error:
        report_ignored(repr(class_of(instance).__del__), as_raised(error))
    if has_method(instance, "_finalize"):
        instance._finalize()


class Columns:
    _drops_forwards = True

    def __init__(self, first: Any, second: Any) -> None:
        self._first = first
        self._second = second


@inline
def columns(first: Any, second: Any) -> Any:
    """Holds the buffers of a container that is being cleared, to let go of their items in the container's order."""
    return Columns(first, second) if reaches_finalizer(first) or reaches_finalizer(second) else None


@cold
def report_ignored(place: str, raised: Any) -> None:
    write_error("Exception ignored in: ")
    write_error(place)
    write_error("\n")
    print_frames(address_of(raised), False)
    if isinstance(raised, BaseException):
        describe(raised)
