"""A binary heap in a list. Items move as they do in CPython, so the list looks the same."""

from typing import Any

from _xc.control.iteration import advance
from _xc.control.raising import fail
from _xc.intrinsics import (
    STOP,
    Const,
    buffer_get,
    buffer_set,
    exact_add,
    exact_mul,
    exact_sub,
    fresh,
    inline,
    mistake,
)


def heappush(heap: Any, item: Any, /) -> None:
    _require_list(heap, "heappush() argument 1")
    heap._append(item)
    _rise(heap, exact_sub(heap._size, 1), 0)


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
        _sink(heap, position)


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
    buffer_set(heap._items, 0, item)
    _sink(heap, 0)
    return root


@inline
def _precedes(heap: Any, first: int, second: int) -> bool:
    length = heap._size
    result = True if buffer_get(heap._items, first) < buffer_get(heap._items, second) else False
    if heap._size != length:
        fail(RuntimeError, "list changed size during iteration")
    return result


@inline
def _swap(items: Any, first: int, second: int) -> None:
    item = buffer_get(items, first)
    buffer_set(items, first, buffer_get(items, second))
    buffer_set(items, second, item)


def _rise(heap: Any, position: int, top: int) -> None:
    while position > top:
        parent = exact_sub(position, 1) >> 1
        if not _precedes(heap, position, parent):
            return
        _swap(heap._items, position, parent)
        position = parent


def _sink(heap: Any, top: int) -> None:
    """All the way to a leaf and then back up, which takes fewer comparisons than stopping on the way down."""
    position, length = top, heap._size
    while position < length >> 1:
        child = exact_add(exact_mul(position, 2), 1)
        if exact_add(child, 1) < length and not _precedes(heap, child, exact_add(child, 1)):
            child = exact_add(child, 1)
        _swap(heap._items, position, child)
        position = child
    _rise(heap, position, top)
