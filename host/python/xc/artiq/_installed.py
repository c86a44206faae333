"""What depends on the ARTIQ that is installed. Without one, the core behaves as for the newest."""

import functools
import importlib
import re

_NEWEST = 9


@functools.cache
def artiq_version() -> int:
    try:
        major = re.match(r"\d+", importlib.import_module("artiq").__version__)
    except (ImportError, AttributeError):
        return _NEWEST
    return int(major[0]) if major else _NEWEST


@functools.cache
def exception_class(name: str) -> type[Exception]:
    try:
        found: type[Exception] = getattr(importlib.import_module("artiq.coredevice.exceptions"), name)
    except ImportError:
        return type(name, (Exception,), {"__module__": "xc.artiq"})
    return found
