"""The part of `sys` that means something without an operating system."""

from typing import Any, NoReturn

from _xc import printing
from _xc.exceptions import traceback
from _xc.intrinsics import class_of, make, mistake, unsupported, value
from _xc.raising import handled_exception
from _xc.recursion import getrecursionlimit, setrecursionlimit  # noqa: F401
from _xc.versions import Implementation, VersionInfo

stdout = printing.STDOUT
stderr = printing.STDERR
byteorder = "little"
maxsize = 0x7FFF_FFFF_FFFF_FFFF
maxunicode = 0x10FFFF
platform = "xc"
implementation = make(Implementation)
version = "3.11.0 (xc 0.1.0)"
version_info = make(VersionInfo)
hexversion = 0x030B00F0
# Modules are found at compile time, so nothing that a program adds here has any effect.
path = ["", "lib"]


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


def print_exception(error: Any, file: Any = None, /) -> None:
    """MicroPython's, which writes to stdout."""
    if isinstance(error, BaseException):
        print(class_of(error).__name__, error, sep=": ", file=file)
    else:
        print(repr(error), file=file)


def getdefaultencoding() -> str:
    return "utf-8"


getfilesystemencoding = getdefaultencoding
