"""What can go wrong, apart from the kernel's own exceptions."""

from collections.abc import Mapping, Sequence
from typing import Any


class Error(Exception):
    """The base of xc's own exceptions."""

    __module__ = "xc"


class CompileError(Error):
    """A kernel has mistakes. `reports` holds them as `xc check --format json` prints them."""

    __module__ = "xc"

    def __init__(self, message: str, reports: Sequence[Mapping[str, Any]] = ()) -> None:
        super().__init__(message)
        self.reports = list(reports)


class DeviceError(Error):
    """The device, the emulator or the compiler failed. The next call starts them afresh."""

    __module__ = "xc"


class TransferError(Error, TypeError):
    """A value cannot go to or from the device."""

    __module__ = "xc"

    def __init__(self, reason: str, path: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.path = path

    def within(self, step: str) -> None:
        self.path = step + self.path

    def __str__(self) -> str:
        return f"{self.path} {self.reason}" if self.path else self.reason


class Mismatch(TransferError):
    """A value could cross, but not into the kernel as it was compiled."""

    __module__ = "xc"
    # The place and the value that it does not allow.
    culprit: tuple[Any, Any] | None = None
