"""Arrays as plain bytes in C order, on their way to and from a host script."""

from typing import Any

from _xc.intrinsics import Memory, make, memory_length
from _xc.raising import fail

from numpy._array import ndarray
from numpy._axes import packed, to_shape
from numpy._loops import apart, copy_into


def from_memory(data: Memory, scalar_class: Any, shape: Any) -> Any:
    """An array over the bytes themselves."""
    array = make(ndarray, data, 0, packed(to_shape(shape), scalar_class._size)[0], scalar_class, True, 0)
    if array.nbytes > memory_length(data):
        fail(ValueError, "buffer is too small for requested array")
    return array


def to_memory(array: Any) -> Memory:
    """Exactly the array's bytes. They are the array's own if it covers its memory in order, and otherwise a copy."""
    if array._offset == 0 and array._is_contiguous() and array.nbytes == memory_length(array._data):
        return array._data
    return array.copy()._data


def overwrite(array: Any, data: Memory) -> None:
    array._check_writeable()
    copy_into(array, apart(from_memory(data, array._type, array.shape), array))
