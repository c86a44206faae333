"""A binary heap in a list. Items move as they do in CPython, so the list looks the same."""

from typing import Any

from _xc.control.iteration import advance
from _xc.control.raising import fail
from _xc.intrinsics import (
    STOP,
    Const,
    buffer_get,
    buffer_set,
    class_of,
    exact_add,
    exact_mul,
    exact_sub,
    fresh,
    inline,
    is_fixed_tuple,
    mistake,
)


def heappush(heap: Any, item: Any, /) -> None:
    _require_list(heap, "heappush() argument 1")
    heap._append(item)
    _rise(heap, item, exact_sub(heap._size, 1), 0)


def heappop(heap: Any, /) -> Any:
    _require_list(heap, "heappop() argument")
    if heap._size == 0:
        fail(IndexError, "index out of range")
    last = list.pop(heap)
    return _replace_root(heap, last) if heap._size else last


def heapreplace(heap: Any, item: Any, /) -> Any:
    _require_list(heap, "heapreplace() argument 1")
    return _replace_root(heap, item)


def heappushpop(heap: Any, item: Any, /) -> Any:
    _require_list(heap, "heappushpop() argument 1")
    return _replace_root(heap, item) if heap._size and buffer_get(heap._items, 0) < item else item


def heapify(heap: Any, /) -> None:
    _require_list(heap, "heapify() argument")
    for position in reversed(range(heap._size >> 1)):
        _sink(heap, buffer_get(heap._items, position), position)


@fresh
def nsmallest(n: Any, iterable: Any, key: Any = None) -> Any:
    return _best(n, iterable, key, False, [])


@fresh
def nlargest(n: Any, iterable: Any, key: Any = None) -> Any:
    return _best(n, iterable, key, True, [])


def merge(*iterables: Any, key: Any = None, reverse: Any = False) -> Any:
    # Each head is a rank, an item and its source. They stay in the order of their sources, so the first of equals wins.
    heads = []
    for iterable in iterables:
        source = iter(iterable)
        item = advance(source)
        if item is not STOP:
            heads.append((item if key is None else key(item), item, source))
    while heads:
        best = 0
        for index in range(1, len(heads)):
            if _outranks(heads[index][0], heads[best][0], reverse):
                best = index
        rank, item, source = heads[best]
        yield item
        item = advance(source)
        if item is STOP:
            del heads[best]
        else:
            heads[best] = rank if len(heads) == 1 else item if key is None else key(item), item, source


@inline
def _outranks(rank: Any, other: Any, largest: Any) -> Any:
    return other < rank if largest else rank < other


def _best(count: Any, iterable: Any, key: Any, largest: bool, chosen: Any) -> Any:
    """Keeps only `count` items at a time, best first."""
    if count <= 0:
        return chosen
    ranks = []
    for item in iterable:
        rank = item if key is None else key(item)
        if len(ranks) >= count:
            if not _outranks(rank, ranks[-1], largest):
                continue
            ranks.pop()
            chosen.pop()
        low, high = 0, len(ranks)
        while low < high:
            middle = (low + high) >> 1
            if _outranks(rank, ranks[middle], largest):
                high = middle
            else:
                low = middle + 1
        ranks.insert(low, rank)
        chosen.insert(low, item)
    return chosen


@inline
def _require_list(heap: Any, argument: Const) -> None:
    if not isinstance(heap, list):
        mistake(TypeError, "{!c} must be list, not {}", argument, heap)


def _replace_root(heap: Any, item: Any) -> Any:
    if heap._size == 0:
        fail(IndexError, "index out of range")
    root = buffer_get(heap._items, 0)
    _sink(heap, item, 0)
    return root


@inline
def _precedes(heap: Any, length: int, first: Any, second: Any) -> bool:
    result = _is_less(first, second)
    if heap._size != length:
        fail(RuntimeError, "list changed size during iteration")
    return result


@inline
def _is_less(first: Any, second: Any) -> bool:
    """Most heaps hold tuples that start with a time or a priority."""
    if is_fixed_tuple(first) and is_fixed_tuple(second) and len(first) > 0 and len(second) > 0:
        left, right = first[0], second[0]
        if class_of(left) is int and class_of(right) is int:
            return left < right if left != right else _is_less(first[1:], second[1:])
    return True if first < second else False


@inline
def _rise(heap: Any, item: Any, position: int, top: int) -> None:
    """Like `_sink`, it takes the position for a hole, and fills the last hole with the item whatever happens."""
    length = heap._size
    try:
        while position > top:
            parent = exact_sub(position, 1) >> 1
            above = buffer_get(heap._items, parent)
            if not _precedes(heap, length, item, above):
                break
            buffer_set(heap._items, position, above)
            position = parent
    finally:
        _fill(heap, position, item)


def _sink(heap: Any, item: Any, top: int) -> None:
    """All the way to a leaf and then back up, which takes fewer comparisons than stopping on the way down."""
    position, length = top, heap._size
    try:
        while position < length >> 1:
            left = exact_add(exact_mul(position, 2), 1)
            child = right = exact_add(left, 1)
            if right == length or _precedes(
                heap, length, buffer_get(heap._items, left), buffer_get(heap._items, right)
            ):
                child = left
            buffer_set(heap._items, position, buffer_get(heap._items, child))
            position = child
    except BaseException:
        _fill(heap, position, item)
        raise
    _rise(heap, item, position, top)


@inline
def _fill(heap: Any, position: int, item: Any) -> None:
    if position < heap._size:
        buffer_set(heap._items, position, item)
