"""Files, which are in the board's flash if it has a place for them, and otherwise the host's.

Both of those modules have the same functions. A path is a `str` or `bytes`, a handle is a number from 3 up, and a
failure is an `OSError`.
"""

from typing import Any

from _xc.board import FILES_DRIVER
from _xc.files import flash, host
from _xc.intrinsics import inline


@inline
def storage() -> Any:
    return host if FILES_DRIVER == "" else flash
