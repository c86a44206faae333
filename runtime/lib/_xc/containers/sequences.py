"""What the containers share. Each function takes loop states, which stay in bounds whatever a comparison does."""

from typing import Any

from _xc.containers.indexing import checked_length, clamp, repeated_length, to_index
from _xc.containers.tuples import add_reprs
from _xc.control.iteration import loop_zip
from _xc.intrinsics import (
    STOP,
    address_of,
    buffer_copy,
    buffer_get,
    buffer_new,
    buffer_set,
    exact_add,
    exact_sub,
    fresh,
    has_method,
    inline,
    keep_address,
    lang,
    mistake,
    shared,
)
from _xc.model.comparisons import Greater, GreaterOrEqual, Less, LessOrEqual, order, order_items, same
from _xc.model.objects import NoneType


def includes(state: Any, sought: Any) -> bool:
    for item in state:
        if same(item, sought):
            return True
    return False


def occurrences(state: Any, sought: Any) -> int:
    count = 0
    for item in state:
        if same(item, sought):
            count = exact_add(count, 1)
    return count


def position_of(state: Any, sought: Any, start: int, stop: int) -> int:
    """The first position from `start` up to `stop` that holds the item, or -1."""
    position = 0
    for item in state:
        if position >= stop:
            break
        if position >= start and same(item, sought):
            return position
        position = exact_add(position, 1)
    return -1


def search_bound(bound: Any, length: int) -> int:
    """The `start` or `stop` argument of `index`."""
    if not has_method(bound, "__index__"):
        mistake(TypeError, "slice indices must be integers or have an __index__ method")
    return clamp(to_index(bound), length)


def all_same(left: Any, right: Any) -> bool:
    """For sequences of one length."""
    for pair in loop_zip(left, right):
        if not same(pair[0], pair[1]):
            return False
    return True


def order_sequences(left: Any, right: Any, ordering: Any) -> Any:
    while True:
        first, second = left._step(), right._step()
        if first is STOP or second is STOP:
            return order(0 if first is STOP else 1, 0 if second is STOP else 1, ordering)
        if not same(first[0], second[0]):
            return order_items(first[0], second[0], ordering)
        left, right = first[1], second[1]


class Ordered:
    """Gives a container its four orderings from `_order(other, ordering)`."""

    def __lt__(self, other: Any) -> Any:
        return self._order(other, Less)

    def __le__(self, other: Any) -> Any:
        return self._order(other, LessOrEqual)

    def __gt__(self, other: Any) -> Any:
        return self._order(other, Greater)

    def __ge__(self, other: Any) -> Any:
        return self._order(other, GreaterOrEqual)


@shared
class Visit:
    """A container whose `repr` is under way."""

    def __init__(self, address: int, outer: Any) -> None:
        self._address = address
        self._outer = outer


visits = None


def is_being_shown(address: int) -> bool:
    visit = visits
    while visit is not None:
        if visit._address == address:
            return True
        visit = visit._outer
    return False


def item_repr(item: Any, owner: int) -> str:
    """The `repr` of an item of the container at the address `owner`, to which it may lead back."""
    global visits
    if isinstance(item, (int, float, str, bytes, NoneType)):
        return repr(item)
    outer = visits
    visits = Visit(owner, outer)
    try:
        return repr(item)
    finally:
        visits = outer


@lang("repr_once")
def repr_once(subject: Any, show: Any) -> str:
    """`show(subject)`, unless that is under way already."""
    global visits
    if is_being_shown(address_of(subject)):
        return "..."
    outer = visits
    visits = Visit(address_of(subject), outer)
    try:
        return show(subject)
    finally:
        keep_address(subject)
        visits = outer


def items_repr(state: Any, container: Any, opening: str, closing: str, offset: int = 0) -> str:
    """A view gives an offset, to differ from its container."""
    owner = address_of(container) + offset
    if is_being_shown(owner):
        return opening + "..." + closing
    parts = new_parts()
    for item in state:
        parts.append(item_repr(item, owner))
    keep_address(container)
    return enclosed(parts, opening, closing)


def new_parts() -> Any:
    """Made here so that all such lists have one type."""
    return []


def enclosed(parts: Any, opening: str, closing: str) -> str:
    return opening + ", ".join(parts) + closing


@inline
def copy_items(target: Any, start: int, source: Any, count: int, first: int = 0) -> None:
    """Between the buffers of two containers, which `buffer_move` would make one type."""
    if buffer_copy(target, start, source, first, count):
        return
    index = 0
    while index < count:
        buffer_set(target, exact_add(start, index), buffer_get(source, exact_add(first, index)))
        index = exact_add(index, 1)


@fresh
@inline
def copied_items(source: Any, count: int, first: int = 0) -> Any:
    items = buffer_new(count)
    copy_items(items, 0, source, count, first)
    return items


def sliced_items(source: Any, span: Any) -> Any:
    position, step, count = span
    items = buffer_new(count)
    if step == 1:
        copy_items(items, 0, source, count, position)
        return items
    index = 0
    while index < count:
        buffer_set(items, index, buffer_get(source, position))
        position = exact_add(position, step)
        index = exact_add(index, 1)
    return items


def joined_items(first: Any, first_count: int, second: Any, second_count: int) -> Any:
    items = buffer_new(checked_length(exact_add(first_count, second_count)))
    copy_items(items, 0, first, first_count)
    copy_items(items, first_count, second, second_count)
    return items


@inline
def repeated_items(source: Any, count: int, times: int) -> Any:
    total = repeated_length(count, times)
    items = buffer_new(total)
    index = 0
    if count == 1:
        item = buffer_get(source, 0)
        while index < total:
            buffer_set(items, index, item)
            index = exact_add(index, 1)
    else:
        while index < total:
            copy_items(items, index, source, count)
            index = exact_add(index, count)
    return items


def reverse_items(items: Any, count: int) -> None:
    low, high = 0, exact_sub(count, 1)
    while low < high:
        item = buffer_get(items, low)
        buffer_set(items, low, buffer_get(items, high))
        buffer_set(items, high, item)
        low, high = exact_add(low, 1), exact_sub(high, 1)


def call_repr(name: str, arguments: Any, /, **keywords: Any) -> str:
    parts = new_parts()
    add_reprs(parts, arguments)
    if keywords:
        for key, item in dict(**keywords).items():
            parts.append(key + "=" + repr(item))
    return enclosed(parts, name + "(", ")")
