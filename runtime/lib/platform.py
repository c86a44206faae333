"""What xc says of itself, as `sys` and `os.uname` do. The answers are literals, so that a guard is decided early."""

from typing import Any

from _xc import board
from _xc.system.versions import RELEASE


def system() -> str:
    return "xc"


node = system
python_implementation = system


def release() -> str:
    return RELEASE


def version() -> str:
    return "xc " + RELEASE


python_compiler = version


def machine() -> str:
    return board.FAMILY


processor = machine


def platform(aliased: Any = False, terse: Any = False) -> str:
    return "xc-" + RELEASE + ("-" + board.FAMILY if board.FAMILY else "")


def python_version() -> str:
    return "3.11.0"


def python_version_tuple() -> Any:
    return "3", "11", "0"
