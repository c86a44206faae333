"""Finds the memory behind numpy's arrays, so that views of one array stay views on the device."""

from collections.abc import Iterable
from typing import Any

# An array with gaps goes with all of its owner, unless that is this many times larger.
_MOST_WASTE = 4

# An offset in bytes, a shape, strides and the name of a dtype.
Window = tuple[int, tuple[int, ...], tuple[int, ...], str]


class Overlap(Exception):
    """Two arrays share memory, and neither holds the other. Their owner has to be sent in their place."""

    def __init__(self, owner: Any) -> None:
        self.owner = owner


def owner_of(array: Any) -> Any:
    while isinstance(array.base, type(array)):
        array = array.base
    return array


def new_holder(array: Any, must_be_whole: bool) -> Any:
    """The array whose bytes are to be sent for this one, in C order."""
    owner = owner_of(array)
    flat = owner if owner.flags.c_contiguous else owner.T
    is_thrifty = not array.flags.c_contiguous and array.flags.writeable and owner.nbytes <= _MOST_WASTE * array.nbytes
    return flat if (must_be_whole or is_thrifty) and window_in(flat, array) else array


def window_in(holder: Any, array: Any) -> Window | None:
    """Where the array lies in the holder's bytes, if it does."""
    if holder is array:
        strides, stride = [], array.itemsize
        for length in reversed(array.shape):
            strides.append(stride)
            stride *= max(length, 1)
        return 0, array.shape, tuple(reversed(strides)), array.dtype.name
    offset = array.ctypes.data - holder.ctypes.data
    reaches = [(length - 1) * stride for length, stride in zip(array.shape, array.strides, strict=True)]
    first = offset + sum(reach for reach in reaches if reach < 0)
    last = offset + sum(reach for reach in reaches if reach > 0)
    is_aligned = all(distance % array.itemsize == 0 for distance in (offset, *array.strides))
    is_inside = array.size and holder.flags.c_contiguous and first >= 0 and last + array.itemsize <= holder.nbytes
    return (offset, array.shape, array.strides, array.dtype.name) if is_inside and is_aligned else None


def overlaps(array: Any, others: Iterable[Any]) -> bool:
    import numpy

    return any(numpy.shares_memory(array, other) for other in others)
