"""Arrays as plain bytes, on their way to and from a host script."""

from typing import Any

from _xc.intrinsics import Const, Memory, inline, lang, make, tuple_concat

from numpy._array import ndarray
from numpy._axes import Axis


@lang("array_in_memory")
def from_memory(data: Memory, scalar_class: Any, is_writeable: Const, offset: int, pairs: Any) -> Any:
    """An array over the bytes themselves, with a length and a stride for each axis."""
    return make(ndarray, data, offset, to_axes(pairs), scalar_class, is_writeable, 0)


@inline
def to_axes(pairs: Any) -> Any:
    return tuple_concat((Axis(pairs[0][0], pairs[0][1]),), to_axes(pairs[1:])) if len(pairs) else ()
