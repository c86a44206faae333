"""Reductions. Each brings the axes to reduce into one last axis, and runs a kernel on every such *lane*."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, class_of, exact_add, get_attribute, inline, mistake, split, tuple_concat

from numpy._arithmetic import add, divide, multiply, subtract
from numpy._array import new_array
from numpy._axes import filled, lengths, memory_order, replaced, to_axis, to_shape, volume, without
from numpy._bitwise import logical_and, logical_or
from numpy._comparisons import greater, less, maximum, minimum
from numpy._conversion import asarray
from numpy._dtype import scalar_type
from numpy._elementary import isnan, sqrt
from numpy._errors import Watch, needs_watch
from numpy._loops import apart, check_output, copy_into, fill
from numpy._outputs import delivered, to_mask
from numpy._scalars import bool_, float64, int64, uint64
from numpy._shaping import broadcast_to, elements, moveaxis, reshape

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
def total_type(function: Any, scalar: Any, dtype: Const, out: Any) -> Any:
    if out is not None:
        check_output(out)
    if dtype is not None:
        return scalar_type(dtype)
    if out is not None:
        return class_of(function._apply(out._type._convert(1), scalar._convert(1)))
    if (function is add or function is multiply) and scalar._kind in "biu":
        return uint64 if scalar._kind == "u" else int64
    return class_of(function._apply(scalar._convert(1), scalar._convert(1)))


@split
def reduce(
    function: Any,
    array: Any,
    axis: Any,
    dtype: Const,
    keepdims: Const,
    out: Any = None,
    initial: Any = ABSENT,
    where: Any = ABSENT,
) -> Any:
    if needs_watch():
        with Watch("reduce"):
            return reduce(function, array, axis, dtype, keepdims, out, initial, where)
    scalar = total_type(function, array._type, dtype, out)
    if out is not None:
        result = asarray(reduce(function, array, axis, scalar, keepdims, None, initial, where))
        check_reduced(function, result.shape, out.shape)
        copy_into(out, result)
        return out
    if initial is not ABSENT or where is not ABSENT:
        return reduce_some(function, array, axis, scalar, keepdims, initial, where)
    if function is not add or scalar._kind not in "fc":
        return along(array, axis, keepdims, scalar, folded, function, scalar)
    if axis is None:
        return along(array._with_axes(memory_order(array._axes)), None, keepdims, scalar, float_sum, scalar, True)
    return along(array, axis, keepdims, scalar, float_sum, scalar, is_innermost(array._axes, axis))


def check_reduced(function: Any, shape: Any, found: Any) -> None:
    subject = "output parameter for reduction operation "
    if len(found) != len(shape):
        counts = f"Found {len(found)} but expected {len(shape)}"
        fail(ValueError, f"{subject}{function.__name__} has the wrong number of dimensions: {counts}")
    if found != shape:
        fail(ValueError, f"{subject}{function.__name__} has the shape {found}, and the result has {shape}")


def reduce_some(function: Any, array: Any, axis: Any, scalar: Any, keepdims: Const, initial: Any, where: Any) -> Any:
    if initial is ABSENT and get_attribute(function, "_identity", None) is None:
        mistake(
            ValueError,
            "reduction operation '{!c}' does not have an identity, so to use a where mask one has to specify 'initial'",
            function,
        )
    start = scalar._assigned(function._identity if initial is ABSENT else initial)
    mask = lanes_of(broadcast_to(True if where is ABSENT else to_mask(where), array.shape), axis)
    pairwise = axis is None or is_innermost(array._axes, axis)
    return along(array, axis, keepdims, scalar, folded_where, mask, function, start, pairwise)


def folded_where(lane: Any, mask: Any, function: Any, total: Any, pairwise: bool) -> Any:
    """numpy adds each unbroken run of floats on its own."""
    index = 0
    while index < len(lane):
        end = index + 1
        if mask._get(index):
            if function is add and total._kind in "fc" and pairwise:
                while end < len(lane) and mask._get(end):
                    end += 1
                total += pairwise_sum(lane, class_of(total), index, end)
            else:
                total = function._apply(total, total._cast(lane._get(index)))
        index = end
    return total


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
def accumulate(function: Any, array: Any, axis: Any, dtype: Const, out: Any = None) -> Any:
    if needs_watch():
        with Watch("accumulate"):
            return accumulate(function, array, axis, dtype, out)
    if axis is None:
        return accumulate(function, elements(array), 0, dtype, out)
    scalar = total_type(function, array._type, dtype, out)
    if out is not None and (out.ndim != array.ndim or out.shape != array.shape):
        fail(ValueError, "provided out is the wrong size for the accumulation.")
    if out is not None and out._type is scalar:
        copy_into(out, apart(array, out))
        run_up(function, moveaxis(out, axis, -1))
        return out
    totals = array.astype(scalar)
    run_up(function, moveaxis(totals, axis, -1))
    return delivered(totals, out, "unsafe", "")


def run_up(function: Any, lanes: Any) -> None:
    if lanes.ndim > 1:
        for lane in lanes:
            run_up(function, lane)
    else:
        for index in range(1, len(lanes)):
            lanes._set(index, function._apply(lanes._get(index - 1), lanes._get(index)))


def sum(
    a: Any,
    axis: Any = None,
    dtype: Const = None,
    out: Any = None,
    keepdims: Const = False,
    initial: Any = ABSENT,
    where: Any = ABSENT,
) -> Any:
    return reduce(add, asarray(a), axis, dtype, keepdims, out, initial, where)


def prod(
    a: Any,
    axis: Any = None,
    dtype: Const = None,
    out: Any = None,
    keepdims: Const = False,
    initial: Any = ABSENT,
    where: Any = ABSENT,
) -> Any:
    return reduce(multiply, asarray(a), axis, dtype, keepdims, out, initial, where)


def max(
    a: Any, axis: Any = None, out: Any = None, keepdims: Const = False, initial: Any = ABSENT, where: Any = ABSENT
) -> Any:
    return reduce(maximum, asarray(a), axis, None, keepdims, out, initial, where)


def min(
    a: Any, axis: Any = None, out: Any = None, keepdims: Const = False, initial: Any = ABSENT, where: Any = ABSENT
) -> Any:
    return reduce(minimum, asarray(a), axis, None, keepdims, out, initial, where)


def ptp(a: Any, axis: Any = None, out: Any = None, keepdims: Const = False) -> Any:
    return subtract(max(a, axis, keepdims=keepdims), min(a, axis, keepdims=keepdims), out)


def any(a: Any, axis: Any = None, out: Any = None, keepdims: Const = False, *, where: Any = ABSENT) -> Any:
    return reduce(logical_or, asarray(a), axis, bool_, keepdims, out, ABSENT, where)


def all(a: Any, axis: Any = None, out: Any = None, keepdims: Const = False, *, where: Any = ABSENT) -> Any:
    return reduce(logical_and, asarray(a), axis, bool_, keepdims, out, ABSENT, where)


def cumsum(a: Any, axis: Any = None, dtype: Const = None, out: Any = None) -> Any:
    return accumulate(add, asarray(a), axis, dtype, out)


def cumprod(a: Any, axis: Any = None, dtype: Const = None, out: Any = None) -> Any:
    return accumulate(multiply, asarray(a), axis, dtype, out)


def count_true(array: Any) -> int:
    count = 0
    for item in array:
        count = exact_add(count, count_true(item) if array.ndim > 1 else 1 if item else 0)
    return count


def count_nonzero(a: Any, axis: Any = None, *, keepdims: Const = False) -> Any:
    return along(asarray(a), axis, keepdims, int64, lane_count)


def lane_count(lane: Any) -> Any:
    return int64._of(count_true(lane))


def argmax(a: Any, axis: Any = None, out: Any = None, *, keepdims: Const = False) -> Any:
    positions = along(asarray(a), axis, keepdims, int64, best_position, greater)
    return delivered(positions, out, "same_kind", "output array does not match result of np.argmax.")


def argmin(a: Any, axis: Any = None, out: Any = None, *, keepdims: Const = False) -> Any:
    positions = along(asarray(a), axis, keepdims, int64, best_position, less)
    return delivered(positions, out, "same_kind", "output array does not match result of np.argmin.")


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


def reduced_count(array: Any, axis: Any, keepdims: Const, where: Any) -> Any:
    if where is not ABSENT:
        return count_nonzero(broadcast_to(to_mask(where), array.shape), axis, keepdims=keepdims)
    if axis is None:
        return array.size
    count = 1
    for number in to_shape(axis):
        count *= array.shape[to_axis(number, array.ndim)]
    return count


@inline
def mean_type(scalar: Any, dtype: Const) -> Any:
    return scalar_type(dtype) if dtype is not None else scalar if scalar._kind in "fc" else float64


def mean(
    a: Any, axis: Any = None, dtype: Const = None, out: Any = None, keepdims: Const = False, *, where: Any = ABSENT
) -> Any:
    return mean_of(asarray(a), axis, dtype, out, keepdims, where)


@split
def mean_of(array: Any, axis: Any, dtype: Const, out: Any, keepdims: Const, where: Any) -> Any:
    scalar, count = mean_type(array._type, dtype), reduced_count(array, axis, keepdims, where)
    if out is None:
        return (reduce(add, array, axis, scalar, keepdims, None, ABSENT, where) / count).astype(scalar, copy=False)
    total = reduce(add, array, axis, dtype if array._type._kind in "fc" else scalar, keepdims, out, ABSENT, where)
    return divide(total, count, out, casting="unsafe")


def var(
    a: Any,
    axis: Any = None,
    dtype: Const = None,
    out: Any = None,
    ddof: Any = 0,
    keepdims: Const = False,
    *,
    where: Any = ABSENT,
) -> Any:
    array = asarray(a)
    deviations = array - mean_of(array, axis, dtype, None, axis is not None, where)
    count = reduced_count(array, axis, keepdims, where) - ddof
    total = sum(squared_size(deviations), axis, dtype, out, keepdims, ABSENT, where)
    if where is ABSENT:
        return divide(total, count if count > 0 else 0, out, casting="unsafe")
    return divide(total, maximum(count, 0), out, casting="unsafe").astype(total.dtype.type, copy=False)


def squared_size(x: Any) -> Any:
    return x.real * x.real + x.imag * x.imag if x.dtype.type._kind == "c" else x * x


def std(
    a: Any,
    axis: Any = None,
    dtype: Const = None,
    out: Any = None,
    ddof: Any = 0,
    keepdims: Const = False,
    *,
    where: Any = ABSENT,
) -> Any:
    return sqrt(var(a, axis, dtype, out, ddof, keepdims, where=where), out)
