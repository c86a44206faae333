"""What a module that was written for MicroPython calls in place of the library's own functions."""

from typing import Any

from _xc import operators, protocols
from _xc.intrinsics import inline, replaces, split


@inline
@split
@replaces(protocols.setitem, bytearray.__setitem__)
def store_item(container: Any, index: Any, item: Any) -> None:
    if isinstance(container, bytearray) and isinstance(item, int):
        container[index] = item & 0xFF
    else:
        container[index] = item


@inline
@replaces(operators.add)
def add(left: Any, right: Any) -> Any:
    if isinstance(right, str) and isinstance(left, (bytes, bytearray)):
        return left + right.encode()
    return left + right
