"""What xc cannot do, where only a value at run time shows it."""

from typing import NoReturn

from _xc.intrinsics import cold
from _xc.raising import fail


class Unsupported(BaseException):
    """Not an `Exception`, so that a handler meant for CPython's errors does not hide it."""


@cold
def stop_unsupported(message: str) -> NoReturn:
    fail(Unsupported, message)
