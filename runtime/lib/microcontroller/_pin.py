"""A pin, and the objects that hold some for themselves until `deinit`."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import cold, i32, inline, mistake, shared, split


@shared
class Pin:
    _number: i32

    def __init__(self, number: int, name: str, /) -> None:
        self._number = number
        self._name = name
        self._is_claimed = False

    def __repr__(self) -> str:
        return self._name


@split
def check_free(pin: Any) -> int:
    """Gives its number."""
    if not isinstance(pin, Pin):
        mistake(TypeError, "a pin must be of type Pin, not {}", pin)
    if pin._is_claimed:
        fail(ValueError, pin._name + " in use")
    return pin._number


@split
def free_or_none(pin: Any) -> Any:
    return None if pin is None else check_free(pin)


class PinOwner:
    """A subclass calls `_claim` once nothing else in its `__init__` can fail, and defines `_release`."""

    def _claim(self, *pins: Any) -> None:
        self._pins = pins
        self._is_closed = False
        for pin in pins:
            if pin is not None:
                pin._is_claimed = True

    @inline
    def _check_open(self) -> None:
        if self._is_closed:
            refuse_closed()

    def deinit(self) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        self._release()
        for pin in self._pins:
            if pin is not None:
                pin._is_claimed = False

    def __enter__(self) -> Any:
        self._check_open()
        return self

    def __exit__(self, *details: Any) -> None:
        self.deinit()


@cold
def refuse_closed() -> None:
    fail(ValueError, "Object has been deinitialized and can no longer be used. Create a new object.")
