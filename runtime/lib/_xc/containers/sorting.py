"""A stable sort: binary insertion within short runs, which are then merged."""

from typing import Any

from _xc.containers.sequences import reverse_items
from _xc.intrinsics import (
    buffer_get,
    buffer_move,
    buffer_new,
    buffer_set,
    class_of,
    exact_add,
    exact_mul,
    exact_sub,
    inline,
    is_constant,
)

# Up to this length the comparisons are those that CPython makes, so even items with no total order end up alike.
RUN_LENGTH = 63
SHORT_LENGTH = 24


def sort_items(items: Any, count: int, key: Any, descending: bool) -> None:
    if key is None:
        sort_buffer(items, count, item_precedes, descending)
        return
    pairs = buffer_new(count)
    for index in range(count):
        item = buffer_get(items, index)
        buffer_set(pairs, index, (key(item), item))
    sort_buffer(pairs, count, key_precedes, descending)
    for index in range(count):
        buffer_set(items, index, buffer_get(pairs, index)[1])


@inline
def item_precedes(left: Any, right: Any) -> bool:
    return True if left < right else False


@inline
def key_precedes(left: Any, right: Any) -> bool:
    return True if left[0] < right[0] else False


def sort_buffer(items: Any, count: int, precedes: Any, descending: bool) -> None:
    """If a comparison raises, the buffer still holds every item."""
    if count < 2:
        return
    # Reversing before and after keeps equal items in their order.
    if descending:
        reverse_items(items, count)
    for start in range(0, count, RUN_LENGTH):
        ordered = leading_run(items, count, precedes) if start == 0 else start + 1
        insert_each(items, start, ordered, min(start + RUN_LENGTH, count), precedes)
    if count > RUN_LENGTH:
        merge_runs(items, count, precedes)
    if descending:
        reverse_items(items, count)


def leading_run(items: Any, count: int, precedes: Any) -> int:
    """How many items at the start are in order, once a strictly falling run has been turned round."""
    falling = precedes(buffer_get(items, 1), buffer_get(items, 0))
    end = 2
    while end < count and precedes(buffer_get(items, end), buffer_get(items, exact_sub(end, 1))) == falling:
        end = exact_add(end, 1)
    if falling:
        reverse_items(items, end)
    return end


def insert_each(items: Any, start: int, ordered: int, end: int, precedes: Any) -> None:
    for index in range(ordered, end):
        item = buffer_get(items, index)
        if is_constant(class_of(item)) and class_of(item) is int and end <= SHORT_LENGTH:
            sink(items, index, item)
            continue
        low, high = start, index
        while low < high:
            middle = exact_add(low, high) >> 1
            if precedes(item, buffer_get(items, middle)):
                high = middle
            else:
                low = exact_add(middle, 1)
        buffer_move(items, exact_add(low, 1), items, low, exact_sub(index, low))
        buffer_set(items, low, item)


@inline
def sink(items: Any, index: int, number: int) -> None:
    """Among a few `int`s, whose comparisons nothing can see, this is quicker than searching first."""
    while index > 0 and number < (above := buffer_get(items, exact_sub(index, 1))):
        buffer_set(items, index, above)
        index = exact_sub(index, 1)
    buffer_set(items, index, number)


def merge_runs(items: Any, count: int, precedes: Any) -> None:
    scratch = buffer_new(count)
    width = RUN_LENGTH
    while width < count:
        middle = width
        while middle < count:
            if precedes(buffer_get(items, middle), buffer_get(items, exact_sub(middle, 1))):
                merge(items, scratch, exact_sub(middle, width), middle, min(exact_add(middle, width), count), precedes)
            middle = exact_add(middle, exact_mul(width, 2))
        width = exact_mul(width, 2)


def merge(items: Any, scratch: Any, start: int, middle: int, end: int, precedes: Any) -> None:
    left, right, merged = start, middle, 0
    while left < middle and right < end:
        if precedes(buffer_get(items, right), buffer_get(items, left)):
            buffer_set(scratch, merged, buffer_get(items, right))
            right = exact_add(right, 1)
        else:
            buffer_set(scratch, merged, buffer_get(items, left))
            left = exact_add(left, 1)
        merged = exact_add(merged, 1)
    # What is left of the second run is in its place already.
    buffer_move(items, exact_add(start, merged), items, left, exact_sub(middle, left))
    buffer_move(items, start, scratch, 0, merged)
