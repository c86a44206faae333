"""Shapes and strides. Both are tuples whose length is part of their type, so the recursions here are unrolled."""

from typing import Any, NoReturn

from _xc.containers.indexing import MAX_LENGTH, checked_length, to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    cold,
    exact_mul,
    has_method,
    i32,
    inline,
    is_fixed_tuple,
    make,
    size,
    split,
    tuple_concat,
    unsupported,
    value,
)

from numpy.exceptions import AxisError


@value
class Axis:
    """The stride counts bytes."""

    length: size
    stride: i32

    @inline
    def __new__(cls, length: int, stride: int) -> "Axis":
        return make(Axis, length, stride)


@inline
def lengths(axes: Any) -> Any:
    return tuple_concat((axes[0].length,), lengths(axes[1:])) if len(axes) else ()


@inline
def strides(axes: Any) -> Any:
    return tuple_concat((axes[0].stride,), strides(axes[1:])) if len(axes) else ()


@inline
def volume(shape: Any) -> int:
    """Of a shape that `packed` has accepted."""
    if len(shape) <= 1:
        return shape[0] if len(shape) else 1
    return exact_mul(shape[0], volume(shape[1:]))


def packed(shape: Any, itemsize: int) -> Any:
    """The axes of a new array in C order, and its bytes if every empty axis had one item."""
    if len(shape) == 0:
        return (), itemsize
    inner, stride = packed(shape[1:], itemsize)
    if shape[0] < 0:
        fail(ValueError, "negative dimensions are not allowed")
    length = checked_length(shape[0])
    return tuple_concat((Axis(length, stride),), inner), checked_length(exact_mul(stride, length)) if length else stride


def is_packed(axes: Any, stride: int) -> bool:
    """Whether the axes, the last first, step evenly through memory."""
    if len(axes) == 0:
        return True
    last = axes[-1]
    return (last.length == 1 or last.stride == stride) and is_packed(axes[:-1], exact_mul(stride, last.length))


def innermost_stride(axes: Any, default: int) -> int:
    """That of the last axis along which anything changes."""
    if len(axes) == 0:
        return default
    return axes[-1].stride if axes[-1].length > 1 else innermost_stride(axes[:-1], default)


def memory_order(axes: Any) -> Any:
    """The axes by falling size of stride."""
    if len(axes) <= 1:
        return axes
    rest = memory_order(axes[1:])
    position = 0
    for axis in rest:
        if abs(axis.stride) > abs(axes[0].stride):
            position += 1
    return inserted(rest, position, axes[0])


def column_vote(axes: Any) -> int:
    """1 if the layout is Fortran's, a large negative number if it is C's, and 0 if it is both."""
    if len(axes) < 2 or axes[0].length < 2 or axes[-1].length < 2 or axes[0].stride == 0 or axes[-1].stride == 0:
        return 0
    return 1 if abs(axes[0].stride) < abs(axes[-1].stride) else -MAX_LENGTH


def without(items: Any, position: int) -> Any:
    if len(items) == 1:
        return ()
    return tuple_concat((items[0] if position > 0 else items[1],), without(items[1:], position - 1))


def inserted(items: Any, position: int, item: Any) -> Any:
    if len(items) == 0 or position == 0:
        return tuple_concat((item,), items)
    return tuple_concat(items[:1], inserted(items[1:], position - 1, item))


def replaced(items: Any, position: int, item: Any) -> Any:
    if len(items) == 0:
        return ()
    return tuple_concat((item if position == 0 else items[0],), replaced(items[1:], position - 1, item))


@inline
def filled(like: Any, item: Any) -> Any:
    return tuple_concat((item,), filled(like[1:], item)) if len(like) else ()


@inline
def skip(items: Any, like: Any) -> Any:
    """`items[len(like):]`."""
    return skip(items[1:], like[1:]) if len(like) else items


@inline
def take(items: Any, like: Any) -> Any:
    """`items[:len(like)]`."""
    return tuple_concat(items[:1], take(items[1:], like[1:])) if len(like) else ()


@inline
@split
def to_shape(shape: Any) -> Any:
    """A tuple of `int`, from the argument that gives a shape or some axes."""
    if is_fixed_tuple(shape):
        return tuple_concat((to_index(shape[0]),), to_shape(shape[1:])) if len(shape) else ()
    if has_method(shape, "__len__"):
        unsupported("the number of an array's dimensions must be known at compile time", "use a tuple, as in (2, 3)")
    return (to_index(shape),)


def to_axis(axis: Any, rank: int) -> int:
    position = to_index(axis)
    if not -rank <= position < rank:
        raise AxisError(f"axis {position} is out of bounds for array of dimension {rank}")
    return position + rank if position < 0 else position


def common_shape(first: Any, second: Any) -> Any:
    """By broadcasting. Where two lengths do not fit, the result has -1."""
    if len(first) == 0 or len(second) == 0:
        return tuple_concat(first, second)
    a, b = first[-1], second[-1]
    return tuple_concat(common_shape(first[:-1], second[:-1]), (a if a == b or b == 1 else b if a == 1 else -1,))


def is_valid(shape: Any) -> bool:
    return len(shape) == 0 or (shape[0] >= 0 and is_valid(shape[1:]))


def stretches(source: Any, target: Any) -> bool:
    """Whether one shape can be broadcast to another. Extra leading ones are allowed."""
    if len(source) == 0:
        return True
    if len(target) == 0:
        return volume(source) == 1
    return (source[-1] == 1 or source[-1] == target[-1]) and stretches(source[:-1], target[:-1])


@inline
def stretched(axes: Any, shape: Any) -> Any:
    if len(shape) == 0:
        return ()
    if len(axes) == 0:
        return tuple_concat(stretched((), shape[:-1]), (Axis(shape[-1], 0),))
    last = Axis(shape[-1], 0 if axes[-1].length == 1 else axes[-1].stride)
    return tuple_concat(stretched(axes[:-1], shape[:-1]), (last,))


@cold
def shape_text(shape: Any) -> str:
    """As numpy's messages have it, without spaces."""
    if len(shape) <= 1:
        return "(" + str(shape[0]) + ",)" if len(shape) else "()"
    text = ""
    for length in shape:
        text += ("," if text else "(") + str(length)
    return text + ")"


@cold
def refuse_index(index: int, axis: int, length: int) -> NoReturn:
    fail(IndexError, f"index {index} is out of bounds for axis {axis} with size {length}")


def unravel(position: int, shape: Any) -> Any:
    """The indices of an element from its position in C order."""
    if len(shape) <= 1:
        return filled(shape, position)
    return tuple_concat(unravel(position // shape[-1], shape[:-1]), (position % shape[-1],))
