"""Sorting and searching. A nan comes after everything else."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const, exact_add, inline, mistake, tuple_concat

from numpy._array import new_array
from numpy._conversion import asarray
from numpy._loops import mapped_to
from numpy._scalars import bool_, int64
from numpy._selecting import flatnonzero
from numpy._shaping import elements, moveaxis


@inline
def precedes(a: Any, b: Any) -> bool:
    return bool(a < b) or (a._kind == "f" and bool(b != b) and bool(a == a))


@inline
def by_value(a: Any, b: Any, lane: Any) -> bool:
    return precedes(a, b)


@inline
def by_element(a: Any, b: Any, lane: Any) -> bool:
    """For indices into the lane. Ties keep their order."""
    first, second = lane._get(a._value_), lane._get(b._value_)
    return precedes(first, second) or (not precedes(second, first) and a._value_ < b._value_)


def heap_sort(items: Any, before: Any, lane: Any) -> None:
    """It needs no memory and no stack."""
    count = len(items)
    for root in range(count // 2 - 1, -1, -1):
        sift(items, root, count, items._get(root), before, lane)
    for end in range(count - 1, 0, -1):
        item = items._get(end)
        items._set(end, items._get(0))
        sift(items, 0, end, item, before, lane)


def sift(items: Any, hole: int, end: int, item: Any, before: Any, lane: Any) -> None:
    while (child := exact_add(exact_add(hole, hole), 1)) < end:
        if child + 1 < end and before(items._get(child), items._get(child + 1), lane):
            child += 1
        if not before(item, items._get(child), lane):
            break
        items._set(hole, items._get(child))
        hole = child
    items._set(hole, item)


def sort_lanes(lanes: Any, before: Any, keys: Any) -> None:
    if lanes.ndim == 1:
        heap_sort(lanes, before, keys)
    else:
        for index in range(len(lanes)):
            sort_lanes(lanes._row(index), before, keys._row(index))


def sort_in_place(array: Any, axis: int) -> None:
    if not array._writeable:
        mistake(ValueError, "sort array is read-only")
    lanes = moveaxis(array, axis, -1)
    sort_lanes(lanes, by_value, lanes)


def sort(a: Any, axis: Any = -1, kind: Any = None) -> Any:
    out = asarray(a).flatten() if axis is None else asarray(a).copy()
    out.sort(0 if axis is None else axis)
    return out


def argsort(a: Any, axis: Any = -1, kind: Any = None, *, stable: Any = None) -> Any:
    array = asarray(a)
    if axis is None:
        return argsort(elements(array))
    out = new_array(int64, array.shape)
    lanes = moveaxis(out, axis, -1)
    lanes[...] = range(lanes.shape[-1])
    sort_lanes(lanes, by_element, moveaxis(array, axis, -1))
    return out


def searchsorted(a: Any, v: Any, side: str = "left") -> Any:
    if side != "left" and side != "right":
        fail(ValueError, f"search side must be 'left' or 'right' (got '{side}')")
    if asarray(a).ndim != 1:
        mistake(ValueError, "object too deep for desired array")
    return mapped_to(int64, insertion_point, (asarray(v), (asarray(a),), side == "right"))._result()


def insertion_point(sought: Any, table: Any, right: bool) -> Any:
    """The table comes in a tuple, so that it is not broadcast."""
    items, low, high = table[0], 0, len(table[0])
    while low < high:
        middle = (low + high) >> 1
        if not precedes(sought, items._get(middle)) if right else precedes(items._get(middle), sought):
            low = middle + 1
        else:
            high = middle
    return int64._of(low)


def digitize(x: Any, bins: Any, right: Any = False) -> Any:
    edges, side = asarray(bins), "left" if right else "right"
    if (edges[1:] >= edges[:-1]).all():
        return searchsorted(edges, x, side)
    if not (edges[1:] <= edges[:-1]).all():
        fail(ValueError, "bins must be monotonically increasing or decreasing")
    return len(edges) - searchsorted(edges[::-1], x, side)


def unique(ar: Any, return_index: Const = False, return_inverse: Const = False, return_counts: Const = False) -> Any:
    array = asarray(ar)
    items = sort(array, None)
    is_first = new_array(bool_, items.shape)
    for index in range(len(items)):
        is_first[index] = index == 0 or precedes(items._get(index - 1), items._get(index))
    values = items[is_first]
    extras = (argsort(array, None)[is_first],) if return_index else ()
    if return_inverse:
        extras = tuple_concat(extras, (searchsorted(values, array),))
    if return_counts:
        extras = tuple_concat(extras, (searchsorted(items, values, "right") - flatnonzero(is_first),))
    return tuple_concat((values,), extras) if len(extras) else values


def isin(element: Any, test_elements: Any, *, invert: Any = False) -> Any:
    return mapped_to(bool_, is_among, (asarray(element), (elements(asarray(test_elements)),), bool(invert)))


def is_among(item: Any, table: Any, invert: bool) -> Any:
    for candidate in table[0]:
        if candidate == item:
            return bool_._of(not invert)
    return bool_._of(invert)
