"""The standard streams, the program's arguments, and what xc says of itself."""

from typing import Any, NoReturn

from _xc.control.exceptions import traceback as _traceback
from _xc.control.raising import handled_exception as _handled_exception
from _xc.control.recursion import getrecursionlimit, setrecursionlimit  # noqa: F401
from _xc.intrinsics import address_of, class_of, has_single_floats, make, mistake, unsupported, value
from _xc.numerals.wholes import get_int_max_str_digits as get_int_max_str_digits
from _xc.numerals.wholes import set_int_max_str_digits as set_int_max_str_digits
from _xc.system import console as _console
from _xc.system import printing as _printing
from _xc.system import services as _services
from _xc.system.console import stdin  # noqa: F401
from _xc.system.printing import stderr, stdout  # noqa: F401
from _xc.system.versions import RELEASE as _RELEASE
from _xc.system.versions import Implementation as _Implementation
from _xc.system.versions import VersionInfo as _VersionInfo
from _xc.text.utf8 import utf8_text as _utf8_text

__stdin__ = _console.STDIN
__stdout__ = _printing.STDOUT
__stderr__ = _printing.STDERR
argv = _services.names_in(_services.reply(_services.ask(_services.ARGUMENTS))) or [""]
_assign_stdin = _console.replace_stdin
_assign_stdout = _printing.replace_stdout
_assign_stderr = _printing.replace_stderr
byteorder = "little"
maxsize = 0x7FFF_FFFF_FFFF_FFFF
maxunicode = 0x10FFFF
platform = "xc"
implementation = make(_Implementation)
version = "3.11.0 (xc " + _RELEASE + ")"
version_info = make(_VersionInfo)
hexversion = 0x030B00F0
# Modules are found at compile time, so nothing that a program adds here has any effect.
path = ["", "lib"]


@value
class _FloatInfo:
    max = 3.4028235e38 if has_single_floats() else 1.7976931348623157e308
    max_exp = 128 if has_single_floats() else 1024
    max_10_exp = 38 if has_single_floats() else 308
    min = 1.1754944e-38 if has_single_floats() else 2.2250738585072014e-308
    min_exp = -125 if has_single_floats() else -1021
    min_10_exp = -37 if has_single_floats() else -307
    dig = 6 if has_single_floats() else 15
    mant_dig = 24 if has_single_floats() else 53
    epsilon = 1.1920929e-07 if has_single_floats() else 2.220446049250313e-16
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
    return _handled_exception()


def exc_info() -> Any:
    error = _handled_exception()
    return (None, None, None) if error is None else (class_of(error), error, _traceback())


def intern(text: Any, /) -> str:
    if not isinstance(text, str):
        mistake(TypeError, "intern() argument must be str, not {}", text)
    return text


def print_exception(error: Any, file: Any = None, /) -> None:
    """MicroPython's, which writes to stdout."""
    if isinstance(error, BaseException):
        frames = _services.reply(_services.ask(_services.FRAMES, 0, address_of(error)) if error._was_raised else 0)
        print(_utf8_text(frames) + class_of(error).__name__, error, sep=": ", file=file)
    else:
        print(repr(error), file=file)


def getdefaultencoding() -> str:
    return "utf-8"


getfilesystemencoding = getdefaultencoding
