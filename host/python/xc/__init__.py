"""Runs the marked parts of a script on a device. See docs/host-scripts.md."""

from xc._decorators import host_only, kernel, portable, rpc
from xc._device import Device
from xc._errors import CompileError, DeviceError, Error, TransferError

__all__ = [
    "CompileError",
    "Device",
    "DeviceError",
    "Error",
    "TransferError",
    "host_only",
    "kernel",
    "portable",
    "rpc",
]
