"""Views of an array under another shape or order."""

from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import Const, cold, lang, make, mistake, split, tuple_concat, unsupported

from numpy._array import ndarray, read_only
from numpy._axes import (
    Axis,
    filled,
    inserted,
    packed,
    replaced,
    shape_text,
    stretched,
    stretches,
    to_axis,
    to_shape,
    without,
)
from numpy._conversion import asarray
from numpy._dtype import scalar_type


def shape(a: Any) -> Any:
    return asarray(a).shape


def ndim(a: Any) -> int:
    return asarray(a).ndim


def size(a: Any, axis: Any = None) -> int:
    return asarray(a).size if axis is None else asarray(a).shape[axis]


def ascontiguousarray(a: Any, dtype: Const = None) -> Any:
    array = atleast_1d(asarray(a, dtype))
    return array if array._is_contiguous() else array.copy()


def ravel(a: Any) -> Any:
    array = asarray(a)
    if not array._is_contiguous():
        array = array.copy()
    return array._with_axes((Axis(array.size, array.itemsize),))


def elements(array: Any) -> Any:
    """Like `ravel`, for reading only, so a vector is never copied."""
    return array if array.ndim == 1 else ravel(array)


@split
def reshape(a: Any, shape: Any) -> Any:
    array = asarray(a)
    wanted = completed(to_shape(shape), array.size)
    axes = packed(wanted, array.itemsize)[0]
    if array._is_contiguous():
        return array._with_axes(axes)
    steps = restrided(array._axes, wanted, 1)
    return array.copy()._with_axes(axes) if steps is None else array._with_axes(steps)


def completed(wanted: Any, count: int) -> Any:
    """With the one negative length, if there is any, worked out."""
    known, unknown = 1, -1
    for position, length in enumerate(wanted):
        if length >= 0:
            known *= length
        elif unknown >= 0:
            fail(ValueError, "can only specify one unknown dimension")
        else:
            unknown = position
    if known != count if unknown < 0 else known == 0 or count % known:
        refuse_reshape(count, shape_text(wanted))
    return wanted if unknown < 0 else replaced(wanted, unknown, count // known)


def restrided(axes: Any, wanted: Any, inner: int) -> Any:
    """Axes of the wanted lengths over the same elements, or `None`. Later axes have taken `inner` elements."""
    if len(wanted) == 0:
        return ()
    length = wanted[-1]
    rest = restrided(axes, wanted[:-1], inner * length)
    stride = run_stride(axes, inner, inner * length) if length > 1 else 0
    return None if rest is None or stride is None else tuple_concat(rest, (Axis(length, stride),))


def run_stride(axes: Any, low: int, high: int) -> Any:
    """The stride of a step of `low` elements, if memory is evenly laid out until `high` elements have passed."""
    if len(axes) == 0:
        return None
    last = axes[-1]
    if len(axes) > 1 and (last.length == 1 or axes[-2].length == 1 or axes[-2].stride == last.stride * last.length):
        merged = Axis(axes[-2].length * last.length, axes[-2].stride if last.length == 1 else last.stride)
        return run_stride(tuple_concat(axes[:-2], (merged,)), low, high)
    if last.length % high == 0:
        return last.stride * low
    return run_stride(axes[:-1], low // last.length, high // last.length) if low % last.length == 0 else None


@cold
def refuse_reshape(count: int, wanted: str) -> NoReturn:
    wanted = wanted.replace("(-1,", "(").replace("-1", "newaxis") if wanted != "(-1,)" else "()"
    fail(ValueError, f"cannot reshape array of size {count} into shape {wanted}")


@lang("numpy_transpose")
def transpose(a: Any, axes: Any = None) -> Any:
    array = asarray(a)
    if axes is None:
        return array.T
    order = to_shape(axes)
    if len(order) != array.ndim:
        mistake(ValueError, "axes don't match array")
    return array._with_axes(permuted(array._axes, order, 0))


def permuted(axes: Any, order: Any, seen: int) -> Any:
    if len(order) == 0:
        return ()
    position = to_axis(order[0], len(axes))
    if seen >> position & 1:
        fail(ValueError, "repeated axis in transpose")
    return tuple_concat((axes[position],), permuted(axes, order[1:], seen | 1 << position))


def swapaxes(a: Any, axis1: Any, axis2: Any) -> Any:
    array = asarray(a)
    axes, first, second = array._axes, to_axis(axis1, array.ndim), to_axis(axis2, array.ndim)
    return array._with_axes(replaced(replaced(axes, first, axes[second]), second, axes[first]))


def moveaxis(a: Any, source: Any, destination: Any) -> Any:
    array = asarray(a)
    axes, position = array._axes, to_axis(source, array.ndim)
    return array._with_axes(inserted(without(axes, position), to_axis(destination, array.ndim), axes[position]))


def expand_dims(a: Any, axis: Any) -> Any:
    array = asarray(a)
    return array._with_axes(inserted(array._axes, to_axis(axis, array.ndim + 1), Axis(1, 0)))


def squeeze(a: Any, axis: Any = None) -> Any:
    if axis is None:
        unsupported("the number of an array's dimensions must be known at compile time", "give squeeze() an axis")
    array = asarray(a)
    position = to_axis(axis, array.ndim)
    if array._axes[position].length != 1:
        fail(ValueError, "cannot select an axis to squeeze out which has size not equal to one")
    return array._with_axes(without(array._axes, position))


def atleast_1d(a: Any, /) -> Any:
    array = asarray(a)
    return array if array.ndim else array[None]


def atleast_2d(a: Any, /) -> Any:
    array = atleast_1d(a)
    return array if array.ndim > 1 else array[None]


def section(array: Any, position: int, start: int, count: int) -> Any:
    """A range of one axis."""
    stride = array._axes[position].stride
    offset = array._offset + start * stride if count else array._offset
    return array._view(offset, replaced(array._axes, position, Axis(count, stride)))


def flip(m: Any, axis: Any = None) -> Any:
    array = asarray(m)
    if axis is None:
        return array[filled(array._axes, slice(None, None, -1))]
    return swapaxes(swapaxes(array, 0, axis)[::-1], 0, axis)


def flipud(m: Any) -> Any:
    return asarray(m)[::-1]


def fliplr(m: Any) -> Any:
    return asarray(m)[:, ::-1]


def broadcast_to(array: Any, shape: Any) -> Any:
    source, wanted = asarray(array), to_shape(shape)
    # This checks the lengths, and that a copy's size could be counted.
    packed(wanted, source.itemsize)
    if source.ndim > len(wanted) or not stretches(source.shape, wanted):
        fail(ValueError, f"could not broadcast shape {shape_text(source.shape)} to {shape_text(wanted)}")
    return read_only(source._with_axes(stretched(source._axes, wanted)))


def view(array: Any, dtype: Const = None) -> Any:
    scalar, axes = array._type if dtype is None else scalar_type(dtype), array._axes
    if scalar._size != array._type._size:
        last = axes[-1]
        if last.length > 1 and last.stride != array.itemsize:
            fail(ValueError, "To change to a dtype of a different size, the last axis must be contiguous")
        if last.length * array.itemsize % scalar._size:
            fail(
                ValueError,
                "When changing to a larger dtype, its size must be a divisor of the total size in bytes of the last axis of the array.",
            )
        axes = tuple_concat(axes[:-1], (Axis(last.length * array.itemsize // scalar._size, scalar._size),))
        bits = array._offset
        for axis in axes:
            bits |= axis.stride
        if bits % min(scalar._size, 8):
            fail(ValueError, "xc needs an array's elements to be aligned: copy() it first")
    return make(ndarray, array._data, array._offset, axes, scalar, array._writeable, array._depth + 1)
