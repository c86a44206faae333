"""Joining, splitting and padding."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import Const, fresh, has_method, is_fixed_tuple, mistake, split, tuple_concat, unsupported

from numpy._array import new_array
from numpy._axes import Axis, filled, lengths, refuse_index, replaced, to_axis, to_shape
from numpy._comparisons import minimum
from numpy._conversion import asarray, wider
from numpy._creation import arange, ones
from numpy._indexing import assign
from numpy._loops import copy_into
from numpy._outputs import delivered
from numpy._selecting import take
from numpy._shaping import atleast_1d, atleast_2d, broadcast_to, elements, expand_dims, moveaxis, reshape, section


def concatenate(arrays: Any, /, axis: Any = 0, out: Any = None) -> Any:
    result = joined(prepared(arrays, flattened, 0), 0) if axis is None else joined(prepared(arrays, unchanged, 0), axis)
    return delivered(result, out, "same_kind", "Output array is the wrong shape")


def stack(arrays: Any, axis: Any = 0, out: Any = None) -> Any:
    parts = prepared(arrays, expand_dims, axis)
    if len(parts) == 0:
        fail(ValueError, "need at least one array to stack")
    for part in parts:
        if part.shape != parts[0].shape:
            fail(ValueError, "all input arrays must have the same shape")
    return delivered(joined(parts, axis), out, "same_kind", "Output array is the wrong shape")


def vstack(tup: Any) -> Any:
    return joined(prepared(tup, as_rows, 0), 0)


def hstack(tup: Any) -> Any:
    parts = prepared(tup, as_vector, 0)
    return joined(parts, 1 if len(parts) and parts[0].ndim > 1 else 0)


def column_stack(tup: Any) -> Any:
    return joined(prepared(tup, as_columns, 0), 1)


def append(arr: Any, values: Any, axis: Any = None) -> Any:
    return concatenate((arr, values), axis)


def unchanged(array: Any, axis: Any) -> Any:
    return array


def flattened(array: Any, axis: Any) -> Any:
    return elements(array)


def as_vector(array: Any, axis: Any) -> Any:
    return atleast_1d(array)


def as_rows(array: Any, axis: Any) -> Any:
    return atleast_2d(array)


def as_columns(array: Any, axis: Any) -> Any:
    return array if array.ndim > 1 else atleast_2d(array).T


@split
def prepared(arrays: Any, prepare: Any, axis: Any) -> Any:
    """A tuple stays one, so that the type of the result does not depend on which of its members there are."""
    if is_fixed_tuple(arrays):
        if len(arrays) == 0:
            return ()
        return tuple_concat((prepare(asarray(arrays[0]), axis),), prepared(arrays[1:], prepare, axis))
    if not has_method(arrays, "__len__"):
        mistake(TypeError, "The first input argument needs to be a sequence")
    return [prepare(asarray(array), axis) for array in arrays]


def common_type(parts: Any) -> Any:
    if is_fixed_tuple(parts):
        return wider(parts[0]._type, common_type(parts[1:])) if len(parts) > 1 else parts[0]._type
    scalar = parts[0]._type
    for part in parts:
        scalar = wider(scalar, part._type)
    return scalar


def joined(parts: Any, axis: Any) -> Any:
    if len(parts) == 0:
        fail(ValueError, "need at least one array to concatenate")
    return joined_as(common_type(parts), parts[0].shape, parts, axis)


@split
def joined_as(scalar: Any, shape: Any, parts: Any, axis: Any) -> Any:
    if len(shape) == 0:
        mistake(ValueError, "zero-dimensional arrays cannot be concatenated")
    position, total = to_axis(axis, len(shape)), 0
    for number, part in enumerate(parts):
        total += checked_length(part.shape, shape, position, number)
    out, start = new_array(scalar, replaced(shape, position, total)), 0
    for part in parts:
        start = place(out, position, start, part)
    return out


@split
def checked_length(found: Any, shape: Any, position: int, number: int) -> int:
    if len(found) != len(shape):
        fail(
            ValueError,
            f"all the input arrays must have same number of dimensions, but the array at index 0 has {len(shape)} "
            f"dimension(s) and the array at index {number} has {len(found)} dimension(s)",
        )
    for axis in range(len(shape)):
        if axis != position and found[axis] != shape[axis]:
            fail(
                ValueError,
                "all the input array dimensions except for the concatenation axis must match exactly, but along "
                f"dimension {axis}, the array at index 0 has size {shape[axis]} and the array at index {number} "
                f"has size {found[axis]}",
            )
    return found[position]


@split
def place(out: Any, position: int, start: int, part: Any) -> int:
    if part.ndim != out.ndim:
        return start
    copy_into(section(out, position, start, part.shape[position]), part)
    return start + part.shape[position]


@fresh
def array_split(ary: Any, indices_or_sections: Any, axis: Any = 0) -> Any:
    array = asarray(ary)
    position = to_axis(axis, array.ndim)
    length = array.shape[position]
    if has_method(indices_or_sections, "__len__"):
        cuts = [0, *[to_index(cut) for cut in indices_or_sections], length]
    else:
        count = int(indices_or_sections)
        if count <= 0:
            fail(ValueError, "number sections must be larger than 0.")
        cuts = [length // count * index + min(index, length % count) for index in range(count + 1)]
    parts = []
    for index in range(1, len(cuts)):
        start, _, count = slice(cuts[index - 1], cuts[index])._span(length)
        parts.append(section(array, position, start, count))
    return parts


@fresh
def split_evenly(ary: Any, indices_or_sections: Any, axis: Any = 0) -> Any:
    if not has_method(indices_or_sections, "__len__") and asarray(ary).shape[axis] % indices_or_sections:
        fail(ValueError, "array split does not result in an equal division")
    return array_split(ary, indices_or_sections, axis)


def tile(A: Any, reps: Any) -> Any:
    array, counts = asarray(A), to_shape(reps)
    spread, shape = tiled(array._axes, counts)
    out = new_array(array._type, shape)
    copy_into(reshape(out, lengths(spread)), array._with_axes(spread))
    return out


def tiled(axes: Any, counts: Any) -> Any:
    """Each axis behind one that repeats it, and the shape with those pairs merged."""
    if len(axes) == 0 and len(counts) == 0:
        return (), ()
    axis, count = axes[-1] if len(axes) else Axis(1, 0), counts[-1] if len(counts) else 1
    spread, shape = tiled(axes[:-1], counts[:-1])
    return tuple_concat(spread, (Axis(count, 0), axis)), tuple_concat(shape, (count * axis.length,))


def roll(a: Any, shift: Any, axis: Any = None) -> Any:
    array = asarray(a)
    if axis is None:
        return reshape(roll(elements(array), shift, 0), array.shape)
    if isinstance(axis, tuple):
        shifts = shift if isinstance(shift, tuple) else filled(axis, shift)
        return roll(roll(array, shifts[0], axis[0]), shifts[1:], axis[1:]) if len(axis) else array
    position = to_axis(axis, array.ndim)
    length = array.shape[position]
    count = to_index(shift) % length if length else 0
    return joined((section(array, position, length - count, count), section(array, position, 0, length - count)), axis)


def delete(arr: Any, obj: Any, axis: Any = None) -> Any:
    array = asarray(arr)
    if axis is None:
        return delete(elements(array), obj, 0)
    keep = ones(array.shape[to_axis(axis, array.ndim)], bool)
    keep[obj] = False
    return moveaxis(moveaxis(array, axis, 0)[keep], 0, axis)


def insert(arr: Any, obj: Any, values: Any, axis: Any = None) -> Any:
    array = asarray(arr)
    if axis is None:
        return insert(elements(array), obj, values, 0)
    if not has_method(obj, "__index__"):
        unsupported("insert() takes only one position", "use concatenate()")
    rows, index, new = moveaxis(array, axis, 0), to_index(obj), asarray(values, array._type)
    if not -len(rows) <= index <= len(rows):
        refuse_index(index, to_axis(axis, array.ndim), len(rows))
    middle = new_array(array._type, replaced(rows.shape, 0, len(new) if new.ndim == array.ndim else 1))
    assign(middle, new)
    return moveaxis(joined((rows[:index], middle, rows[index:]), 0), 0, axis)


def pad(array: Any, pad_width: Any, mode: Const = "constant", *, constant_values: Any = 0) -> Any:
    if mode != "constant" and mode != "edge" and mode != "reflect" and mode != "symmetric" and mode != "wrap":
        unsupported("this mode of pad() is not supported", "use constant, edge, reflect, symmetric or wrap")
    out = asarray(array)
    widths = broadcast_to(pad_width, (out.ndim, 2))
    values = broadcast_to(constant_values, (out.ndim, 2))
    for axis in range(out.ndim):
        before, after, length = to_index(widths[axis, 0]), to_index(widths[axis, 1]), out.shape[axis]
        if before < 0 or after < 0:
            fail(ValueError, "index can't contain negative values")
        if mode == "constant":
            grown = new_array(out._type, replaced(out.shape, axis, before + length + after))
            assign(section(grown, axis, 0, before), values[axis, 0])
            assign(section(grown, axis, place(grown, axis, before, out), after), values[axis, 1])
            out = grown
        else:
            out = take(out, source_indices(arange(-before, length + after), length, mode), axis)
    return out


def source_indices(indices: Any, length: int, mode: Const) -> Any:
    if mode == "edge":
        return indices.clip(0, length - 1)
    if mode == "wrap":
        return indices % length
    period = 2 * length - 2 if mode == "reflect" else 2 * length
    folded = indices % period
    return minimum(folded, period - folded - (0 if mode == "reflect" else 1))
