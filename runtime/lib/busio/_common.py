"""What the buses share: a lock, and the part of a buffer that `start` and `end` choose."""

from typing import Any

from _xc.binary.octets import Span
from _xc.control.raising import fail
from _xc.intrinsics import get_attribute, inline, make, split, value
from _xc.micropython.lenient_buffers import readable_span, writable_span
from machine._pin_names import NO_PIN
from microcontroller._pin import PinOwner


class SharedBus(PinOwner):
    """A subclass sets `_is_locked`."""

    def try_lock(self) -> bool:
        self._check_open()
        was_free = not self._is_locked
        self._is_locked = True
        return was_free

    def unlock(self) -> None:
        self._check_open()
        self._is_locked = False

    def _check_locked(self) -> None:
        self._check_open()
        if not self._is_locked:
            fail(RuntimeError, "Function requires lock")


@value
class Window:
    """Bytes-like, for the length of one call. Unlike a `memoryview` it allocates nothing."""

    _range: Span

    def __new__(cls, span: Span) -> Any:
        return make(cls, span)

    @inline
    def _span(self) -> Span:
        return self._range

    def __len__(self) -> int:
        return self._range.length()


@split
def outgoing(buffer: Any, start: int, end: Any) -> Window:
    return window(readable_span(buffer), get_attribute(buffer, "itemsize", 1), start, end)


@split
def incoming(buffer: Any, start: int, end: Any) -> Window:
    return window(writable_span(buffer), get_attribute(buffer, "itemsize", 1), start, end)


def window(span: Span, item_size: int, start: int, end: Any) -> Window:
    """The bounds count items, and mean what a slice's do."""
    first, _, count = slice(start, end)._span(span.length() // item_size)
    return Window(span.part(first * item_size, (first + count) * item_size))


def or_no_pin(number: Any) -> int:
    return NO_PIN if number is None else number
