"""ARTIQ's exception classes where it is installed, and else classes of the same names."""

import functools
import importlib


@functools.cache
def exception_class(name: str) -> type[Exception]:
    try:
        found: type[Exception] = getattr(importlib.import_module("artiq.coredevice.exceptions"), name)
    except ImportError:
        return type(name, (Exception,), {"__module__": "xc.artiq"})
    return found
