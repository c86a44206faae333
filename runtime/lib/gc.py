"""The cycle collector."""

from typing import Any

from _xc.containers.indexing import to_index as _to_index
from _xc.control.raising import fail as _fail
from _xc.intrinsics import ABSENT, extern, i32

_threshold = -1


@extern("xc_collect")
def _collect() -> i32: ...


@extern("xc_collector_enable")
def _set_enabled(on: bool) -> None: ...


@extern("xc_collector_enabled")
def _is_enabled() -> bool: ...


@extern("xc_heap_used")
def _heap_used() -> i32: ...


@extern("xc_heap_free")
def _heap_free() -> i32: ...


def collect(generation: Any = 2) -> int:
    """The number of heap blocks that were freed, which is not CPython's number of objects."""
    if not 0 <= _to_index(generation) <= 2:
        _fail(ValueError, "invalid generation")
    return _collect()


def enable() -> None:
    _set_enabled(True)


def disable() -> None:
    _set_enabled(False)


def isenabled() -> bool:
    return _is_enabled()


def mem_alloc() -> int:
    return _heap_used()


def mem_free() -> int:
    return _heap_free()


def threshold(amount: Any = ABSENT, /) -> Any:
    """Only noted. MicroPython collects early to keep its heap tidy, and here an object is freed as it is dropped."""
    global _threshold
    if amount is ABSENT:
        return _threshold
    _threshold = max(_to_index(amount), -1)
