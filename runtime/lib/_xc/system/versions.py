"""`sys.implementation` and `sys.version_info`. Their attributes are literals, so that a guard is decided early."""

from typing import Any

from _xc.board import CHIP
from _xc.intrinsics import Const, inline, is_constant, mistake, value

RELEASE = "0.1.0"


@value
class VersionInfo(tuple):
    _shown_name = "version_info"
    major = 3
    minor = 11
    micro = 0
    releaselevel = "final"
    serial = 0

    @inline
    def _as_tuple(self) -> Any:
        return (3, 11, 0, "final", 0)

    @inline
    def __getitem__(self, index: Const) -> Any:
        if isinstance(index, int) and is_constant(index) and 0 <= index <= 2:
            return self.major if index == 0 else self.minor if index == 1 else self.micro
        return self._as_tuple()[index]

    def __repr__(self) -> str:
        return "sys.version_info(major=3, minor=11, micro=0, releaselevel='final', serial=0)"


@value
class Implementation:
    """It can be indexed, as MicroPython's can."""

    name = "xc"
    version = (0, 1, 0)
    cache_tag = None

    @inline
    def __getattr__(self, name: Const) -> str:
        """The library cannot define MicroPython's `_machine` in the usual way, which would make it private."""
        if name != "_machine":
            mistake(AttributeError, "'types.SimpleNamespace' object has no attribute '{!c}'", name)
        return CHIP or "an emulated processor"

    @inline
    def __getitem__(self, index: Const) -> Any:
        if isinstance(index, int) and is_constant(index) and 0 <= index <= 1:
            return self.name if index == 0 else self.version
        return (self.name, self.version)[index]

    def __repr__(self) -> str:
        return f"namespace(name={self.name!r}, cache_tag=None, version={self.version})"
