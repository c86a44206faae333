"""Reductions. Each brings the axes to reduce into one last axis, and runs a kernel on every such *lane*."""

from typing import Any

from _xc.intrinsics import Const, class_of, exact_add, get_attribute, inline, split, tuple_concat
from _xc.raising import fail

from numpy._arithmetic import add, multiply
from numpy._array import new_array
from numpy._axes import filled, lengths, memory_order, replaced, to_axis, to_shape, volume, without
from numpy._bitwise import logical_and, logical_or
from numpy._comparisons import greater, less, maximum, minimum
from numpy._conversion import asarray
from numpy._dtype import scalar_type
from numpy._elementary import isnan, sqrt
from numpy._loops import fill
from numpy._scalars import float64, int64, uint64
from numpy._shaping import elements, moveaxis, reshape

# numpy adds this many floats in eight running sums, and halves anything longer.
PAIRWISE_BLOCK = 128


def along(array: Any, axis: Any, keepdims: Const, scalar: Any, kernel: Any, *arguments: Any) -> Any:
    """`kernel(lane, *arguments)` for each lane, as an array of `scalar`, or one scalar."""
    lanes = lanes_of(array, axis)
    if lanes.ndim == 1 and not keepdims:
        return scalar._cast(kernel(lanes, *arguments))
    out = new_array(scalar, lanes.shape[:-1])
    fill(out, kernel, tuple_concat((lanes,), arguments))
    return reshape(out, kept_shape(array.shape, axis)) if keepdims else out


def lanes_of(array: Any, axis: Any) -> Any:
    if axis is None:
        return elements(array)
    if not isinstance(axis, tuple):
        return moveaxis(array, axis, -1)
    kept, gone = parted(array._axes, axis_set(axis, array.ndim), axis)
    merged = array._with_axes(tuple_concat(kept, gone))
    return reshape(merged, tuple_concat(lengths(kept), (volume(lengths(gone)),)))


def axis_set(axis: Any, rank: int) -> int:
    """One bit for each axis."""
    bits = 0
    for number in to_shape(axis):
        bit = 1 << to_axis(number, rank)
        if bits & bit:
            fail(ValueError, "duplicate value in 'axis'")
        bits |= bit
    return bits


def parted(axes: Any, bits: int, count: Any) -> Any:
    if len(count) == 0:
        return axes, ()
    position = bits.bit_length() - 1
    kept, gone = parted(without(axes, position), bits ^ 1 << position, count[1:])
    return kept, tuple_concat(gone, (axes[position],))


def kept_shape(shape: Any, axis: Any) -> Any:
    if axis is None:
        return filled(shape, 1)
    for number in to_shape(axis):
        shape = replaced(shape, to_axis(number, len(shape)), 1)
    return shape


@inline
def total_type(function: Any, scalar: Any, dtype: Const) -> Any:
    if dtype is not None:
        return scalar_type(dtype)
    if (function is add or function is multiply) and scalar._kind in "biu":
        return uint64 if scalar._kind == "u" else int64
    return class_of(function._apply(scalar._convert(1), scalar._convert(1)))


@split
def reduce(function: Any, array: Any, axis: Any, dtype: Const, keepdims: Const) -> Any:
    scalar = total_type(function, array._type, dtype)
    if function is not add or scalar._kind not in "fc":
        return along(array, axis, keepdims, scalar, folded, function, scalar)
    if axis is None:
        return along(array._with_axes(memory_order(array._axes)), None, keepdims, scalar, float_sum, scalar, True)
    return along(array, axis, keepdims, scalar, float_sum, scalar, is_innermost(array._axes, axis))


def is_innermost(axes: Any, axis: Any) -> bool:
    """Whether numpy's inner loop would run along a reduced axis. Only then does it add pairwise."""
    bits, least, found = axis_set(axis, len(axes)), -1, True
    for position, candidate in enumerate(axes):
        if candidate.length > 1 and (least < 0 or abs(candidate.stride) <= least):
            least, found = abs(candidate.stride), bits >> position & 1 == 1
    return found


def folded(lane: Any, function: Any, scalar: Any) -> Any:
    if len(lane) == 0:
        if get_attribute(function, "_identity", None) is None:
            fail(ValueError, "zero-size array to reduction operation " + function.__name__ + " which has no identity")
        return scalar._convert(function._identity)
    total = scalar._cast(lane._get(0))
    for index in range(1, len(lane)):
        total = function._apply(total, scalar._cast(lane._get(index)))
    return total


def float_sum(lane: Any, scalar: Any, pairwise: bool) -> Any:
    zero = scalar._convert(0)
    return zero + pairwise_sum(lane, scalar, 0, len(lane)) if pairwise else added(zero, lane, 0, len(lane), 1)


def added(total: Any, lane: Any, start: int, stop: int, step: int) -> Any:
    while start < stop:
        total += total._cast(lane._get(start))
        start = exact_add(start, step)
    return total


def pairwise_sum(lane: Any, scalar: Any, start: int, stop: int) -> Any:
    # A complex number counts as two floats.
    width = 4 if scalar._kind == "c" else 8
    count = stop - start
    if count > PAIRWISE_BLOCK // 8 * width:
        middle = start + count // 2 // width * width
        return pairwise_sum(lane, scalar, start, middle) + pairwise_sum(lane, scalar, middle, stop)
    end = stop - count % width
    total = interleaved_sum(lane, scalar, start, end, width, width) if count >= width else scalar._convert(0)
    return added(total, lane, end, stop, 1)


def interleaved_sum(lane: Any, scalar: Any, start: int, stop: int, step: int, sums: int) -> Any:
    """Adds up, as a tree, that many running sums of every `step`th element."""
    if sums == 1:
        return added(scalar._cast(lane._get(start)), lane, start + step, stop, step)
    half = sums >> 1
    return interleaved_sum(lane, scalar, start, stop, step, half) + interleaved_sum(
        lane, scalar, start + half, stop, step, half
    )


@split
def accumulate(function: Any, array: Any, axis: Any, dtype: Const) -> Any:
    if axis is None:
        return accumulate(function, elements(array), 0, dtype)
    out = array.astype(total_type(function, array._type, dtype))
    run_up(function, moveaxis(out, axis, -1))
    return out


def run_up(function: Any, lanes: Any) -> None:
    if lanes.ndim > 1:
        for lane in lanes:
            run_up(function, lane)
    else:
        for index in range(1, len(lanes)):
            lanes._set(index, function._apply(lanes._get(index - 1), lanes._get(index)))


def sum(a: Any, axis: Any = None, dtype: Const = None, *, keepdims: Const = False) -> Any:
    return reduce(add, asarray(a), axis, dtype, keepdims)


def prod(a: Any, axis: Any = None, dtype: Const = None, *, keepdims: Const = False) -> Any:
    return reduce(multiply, asarray(a), axis, dtype, keepdims)


def max(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    return reduce(maximum, asarray(a), axis, None, keepdims)


def min(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    return reduce(minimum, asarray(a), axis, None, keepdims)


def ptp(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    return max(a, axis, keepdims=keepdims) - min(a, axis, keepdims=keepdims)


def any(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    return reduce(logical_or, asarray(a), axis, None, keepdims)


def all(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    return reduce(logical_and, asarray(a), axis, None, keepdims)


def cumsum(a: Any, axis: Any = None, dtype: Const = None) -> Any:
    return accumulate(add, asarray(a), axis, dtype)


def cumprod(a: Any, axis: Any = None, dtype: Const = None) -> Any:
    return accumulate(multiply, asarray(a), axis, dtype)


def count_true(array: Any) -> int:
    count = 0
    for item in array:
        count = exact_add(count, count_true(item) if array.ndim > 1 else 1 if item else 0)
    return count


def count_nonzero(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    return along(asarray(a), axis, keepdims, int64, lane_count)


def lane_count(lane: Any) -> Any:
    return int64._of(count_true(lane))


def argmax(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    return along(asarray(a), axis, keepdims, int64, best_position, greater)


def argmin(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    return along(asarray(a), axis, keepdims, int64, best_position, less)


def best_position(lane: Any, beats: Any) -> Any:
    if len(lane) == 0:
        fail(ValueError, "attempt to get " + ("argmax" if beats is greater else "argmin") + " of an empty sequence")
    position, best = 0, lane._get(0)
    for index, item in enumerate(lane):
        if lane._type._kind in "fc" and isnan._apply(item):
            return int64._of(index)
        if beats._apply(item, best):
            position, best = index, item
    return int64._of(position)


def reduced_count(array: Any, axis: Any) -> int:
    if axis is None:
        return array.size
    count = 1
    for number in to_shape(axis):
        count *= array.shape[to_axis(number, array.ndim)]
    return count


@inline
def mean_type(scalar: Any, dtype: Const) -> Any:
    return scalar_type(dtype) if dtype is not None else scalar if scalar._kind in "fc" else float64


def mean(a: Any, axis: Any = None, dtype: Const = None, *, keepdims: Const = False) -> Any:
    return mean_of(asarray(a), axis, dtype, keepdims)


@split
def mean_of(array: Any, axis: Any, dtype: Const, keepdims: Const) -> Any:
    scalar = mean_type(array._type, dtype)
    return (reduce(add, array, axis, scalar, keepdims) / reduced_count(array, axis)).astype(scalar, copy=False)


def var(a: Any, axis: Any = None, dtype: Const = None, *, ddof: Any = 0, keepdims: Const = False) -> Any:
    array = asarray(a)
    deviations = array - mean_of(array, axis, dtype, axis is not None)
    count = reduced_count(array, axis) - ddof
    return sum(squared_size(deviations), axis, dtype, keepdims=keepdims) / (count if count > 0 else 0)


def squared_size(x: Any) -> Any:
    return x.real * x.real + x.imag * x.imag if x.dtype.type._kind == "c" else x * x


def std(a: Any, axis: Any = None, dtype: Const = None, *, ddof: Any = 0, keepdims: Const = False) -> Any:
    return sqrt(var(a, axis, dtype, ddof=ddof, keepdims=keepdims))
