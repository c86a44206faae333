"""Binary search in a sorted sequence."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import exact_add, exact_sub, inline


def bisect_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    return _search(a, x, to_index(lo), hi, key, _is_before)


def bisect_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    return _search(a, x, to_index(lo), hi, key, _is_not_after)


def insort_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    a.insert(bisect_left(a, x if key is None else key(x), lo, hi, key=key), x)


def insort_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    a.insert(bisect_right(a, x if key is None else key(x), lo, hi, key=key), x)


bisect = bisect_right
insort = insort_right


@inline
def _is_before(rank: Any, sought: Any) -> Any:
    return rank < sought


@inline
def _is_not_after(rank: Any, sought: Any) -> Any:
    return not sought < rank


@inline
def _search(items: Any, sought: Any, low: int, limit: Any, key: Any, is_passed: Any) -> int:
    if low < 0:
        fail(ValueError, "lo must be non-negative")
    high = len(items) if limit is None or to_index(limit) == -1 else to_index(limit)
    while low < high:
        middle = exact_add(low, exact_sub(high, low) >> 1)
        if is_passed(items[middle] if key is None else key(items[middle]), sought):
            low = exact_add(middle, 1)
        else:
            high = middle
    return low
