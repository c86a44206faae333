"""The cycle collector."""

from typing import Any

from _xc.indexing import to_index
from _xc.intrinsics import extern, i32
from _xc.raising import fail


@extern("xc_collect")
def _collect() -> i32: ...


@extern("xc_collector_enable")
def _set_enabled(on: bool) -> None: ...


@extern("xc_collector_enabled")
def _is_enabled() -> bool: ...


def collect(generation: Any = 2) -> int:
    """The number of heap blocks that were freed, which is not CPython's number of objects."""
    if not 0 <= to_index(generation) <= 2:
        fail(ValueError, "invalid generation")
    return _collect()


def enable() -> None:
    _set_enabled(True)


def disable() -> None:
    _set_enabled(False)


def isenabled() -> bool:
    return _is_enabled()
