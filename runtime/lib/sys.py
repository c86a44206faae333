"""The part of `sys` that means something without an operating system."""

from typing import Any, NoReturn

from _xc import printing
from _xc.exceptions import traceback
from _xc.indexing import to_index
from _xc.intrinsics import class_of, make, mistake, unsupported, value
from _xc.raising import fail, handled_exception

stdout = printing.STDOUT
stderr = printing.STDERR
byteorder = "little"
maxsize = 0x7FFF_FFFF_FFFF_FFFF
maxunicode = 0x10FFFF


@value
class _FloatInfo:
    max = 1.7976931348623157e308
    max_exp = 1024
    max_10_exp = 308
    min = 2.2250738585072014e-308
    min_exp = -1021
    min_10_exp = -307
    dig = 15
    mant_dig = 53
    epsilon = 2.220446049250313e-16
    radix = 2
    rounds = 1

    def __repr__(self) -> NoReturn:
        unsupported("`sys.float_info` is not a tuple here", "use its attributes, such as `epsilon`")

    __iter__ = __repr__
    __len__ = __repr__


float_info = make(_FloatInfo)

_recursion_limit = 1000


def exit(status: Any = None, /) -> NoReturn:
    if status is None:
        raise SystemExit
    if isinstance(status, tuple):
        raise SystemExit(*status)
    raise SystemExit(status)


def exception() -> Any:
    return handled_exception()


def exc_info() -> Any:
    error = handled_exception()
    return (None, None, None) if error is None else (class_of(error), error, traceback())


def intern(text: Any, /) -> str:
    if not isinstance(text, str):
        mistake(TypeError, "intern() argument must be str, not {}", text)
    return text


def getrecursionlimit() -> int:
    return _recursion_limit


def setrecursionlimit(limit: Any, /) -> None:
    """Only noted: the size of the stack is what limits recursion."""
    global _recursion_limit
    if to_index(limit) < 1:
        fail(ValueError, "recursion limit must be greater or equal than 1")
    _recursion_limit = to_index(limit)
