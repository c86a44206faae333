"""Choosing elements by a condition or by their positions."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, inline, mistake, split, unsupported

from numpy._array import new_array
from numpy._axes import replaced, to_axis, to_shape, unravel, volume
from numpy._comparisons import maximum, minimum
from numpy._conversion import NUMBERS, asarray, operand
from numpy._dtype import promote, scalar_type, weak_type
from numpy._joining import stack
from numpy._loops import apply, mapped
from numpy._outputs import delivered
from numpy._reductions import count_true
from numpy._scalars import int64
from numpy._shaping import broadcast_to, elements, moveaxis


@split
def where(condition: Any, x: Any = ABSENT, y: Any = ABSENT, /) -> Any:
    if x is ABSENT:
        return nonzero(condition)
    if y is ABSENT:
        mistake(ValueError, "either both or neither of x and y should be given")
    return mapped(choose, (asarray(condition), operand(x), operand(y)))


@inline
def choose(condition: Any, x: Any, y: Any) -> Any:
    scalar = scalar_type(promote(weak_type(x), weak_type(y)))
    return cast_number(scalar, x) if condition else cast_number(scalar, y)


@inline
def cast_number(scalar: Any, number: Any) -> Any:
    """With no check of the range."""
    return scalar._cast(scalar_type(weak_type(number))._convert(number))


class Clip:
    @staticmethod
    @inline
    def _apply(x: Any, low: Any, high: Any) -> Any:
        if low is not None:
            x = maximum._apply(bound(low, x), x)
        return x if high is None else minimum._apply(bound(high, x), x)


@inline
def bound(limit: Any, x: Any) -> Any:
    """A Python integer beyond the range of the elements is no error."""
    if isinstance(limit, int) and x._kind in "iu" and (x._size < 8 or x._kind == "u"):
        limit = max(limit, 0 if x._kind == "u" else -1 << x._size * 8 - 1)
        return limit if x._size == 8 else min(limit, (1 << x._size * 8 - (x._kind == "i")) - 1)
    return limit


@split
def clip(a: Any, a_min: Any = None, a_max: Any = None, out: Any = None, *, min: Any = None, max: Any = None) -> Any:
    low, high = min if a_min is None else a_min, max if a_max is None else a_max
    if isinstance(a, NUMBERS) and is_limit(low) and is_limit(high) and out is None:
        return Clip._apply(scalar_type(weak_type(a))._convert(a), low, high)
    return apply(
        Clip, (asarray(a), low if is_limit(low) else asarray(low), high if is_limit(high) else asarray(high)), out
    )


@inline
def is_limit(limit: Any) -> bool:
    return limit is None or isinstance(limit, NUMBERS)


def flatnonzero(a: Any) -> Any:
    items = elements(asarray(a))
    out, count = new_array(int64, (count_true(items),)), 0
    for index, item in enumerate(items):
        if item:
            out._set(count, int64._of(index))
            count += 1
    return out


def nonzero(a: Any) -> Any:
    array = asarray(a)
    if array.ndim == 0:
        mistake(ValueError, "Calling nonzero on 0d arrays is not allowed.")
    return unravel(flatnonzero(array), array.shape)


def argwhere(a: Any) -> Any:
    return stack(nonzero(a), 1)


def unravel_index(indices: Any, shape: Any) -> Any:
    positions, lengths = asarray(indices), to_shape(shape)
    for position in elements(positions):
        if not 0 <= position < volume(lengths):
            fail(ValueError, f"index {position} is out of bounds for array with size {volume(lengths)}")
    return unravel(positions.astype(int64)._result(), lengths)


def take(a: Any, indices: Any, axis: Any = None, out: Any = None, mode: Const = "raise") -> Any:
    array = elements(asarray(a)) if axis is None else asarray(a)
    result = taken(array, asarray(indices), 0 if axis is None else axis, mode)
    return delivered(result, out, "unsafe", "output array does not match result of ndarray.take")


def taken(array: Any, indices: Any, axis: Any, mode: Const) -> Any:
    rows = moveaxis(array, axis, 0)
    if mode != "raise":
        if mode != "wrap" and mode != "clip":
            fail(ValueError, f"clipmode must be one of 'clip', 'raise', or 'wrap' (got '{mode}')")
        indices = asarray(indices % len(rows) if mode == "wrap" else clip(indices, 0, len(rows) - 1))
    if array.ndim == 1:
        return rows[indices]
    if indices.ndim > 1:
        unsupported("take() along an axis needs one index or a vector of them", "index the array itself")
    return moveaxis(rows[indices], 0, axis).copy() if indices.ndim else rows[indices].copy()


def repeat(a: Any, repeats: Any, axis: Any = None) -> Any:
    array = asarray(a)
    if axis is None:
        return repeat(elements(array), repeats, 0)
    rows = moveaxis(array, axis, 0)
    counts = broadcast_to(repeats, len(rows))
    if (counts < 0).any():
        fail(ValueError, "negative dimensions are not allowed")
    out = new_array(array._type, replaced(array.shape, to_axis(axis, array.ndim), to_index(counts.sum())))
    target, start = moveaxis(out, axis, 0), 0
    for row, count in zip(rows, counts):
        target[start : start + to_index(count)] = row
        start += to_index(count)
    return out
