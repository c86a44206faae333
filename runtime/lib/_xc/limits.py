"""What xc cannot do, where only a value at run time shows it."""

from typing import NoReturn

from _xc.intrinsics import as_raised, cold
from _xc.raising import fail
from _xc.reporting import uncaught


class Unsupported(BaseException):
    """Only ever reported."""


@cold
def stop_unsupported(message: str) -> NoReturn:
    """Ends the program at once, since a handler or a `finally` would do what CPython does not."""
    try:
        fail(Unsupported, message)
    except Unsupported as error:
        uncaught(as_raised(error))
