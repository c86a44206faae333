"""`tuple`: of a length that is part of the type, or of any length and one type of item.

A function here that is `@split` takes either kind. Over the fixed kind it is a recursion, so that the items keep
their own types.
"""

from typing import Any, NoReturn

from _xc.containers.indexing import MAX_LENGTH, locate, to_index
from _xc.containers.sequences import (
    Ordered,
    all_same,
    enclosed,
    includes,
    joined_items,
    new_parts,
    occurrences,
    order_sequences,
    position_of,
    repeated_items,
    search_bound,
    sliced_items,
)
from _xc.control.arguments import splat
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail
from _xc.intrinsics import (
    STOP,
    Const,
    allocate,
    buffer_get,
    buffer_length,
    buffer_new,
    buffer_set,
    cold,
    exact_add,
    exact_sub,
    fresh,
    has_method,
    inline,
    int_lt,
    is_fixed_tuple,
    lang,
    make,
    mistake,
    size,
    split,
    tuple_at,
    tuple_concat,
    tuple_length,
    unsigned_shr,
    value,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
)
from _xc.model.comparisons import opposite, order, order_items, same

# A longer sum is a `VariableTuple`, so that a loop that keeps adding has finitely many types.
MAX_FIXED_SUM = 6

# The primes of xxHash, as signed numbers. Sharing CPython's hash gives sets of tuples CPython's order.
PRIME_1 = -7046029288634856825
PRIME_2 = -4417276706812531889
PRIME_5 = 2870177450012600261


@lang("Tuple")
class tuple(Ordered):
    _is_indexed = True
    _is_sequence = True

    @fresh
    def __new__(cls, iterable: Any = (), /) -> Any:
        contents = splat(iterable)
        if cls is tuple:
            return contents
        instance = allocate(cls)
        instance._contents = contents
        return instance

    @inline
    def _as_tuple(self) -> Any:
        """One of the two plain kinds, also for an instance of a subclass."""
        return self if is_fixed_tuple(self) else self._contents

    @inline
    def __len__(self) -> int:
        return tuple_length(self) if is_fixed_tuple(self) else len(self._as_tuple())

    @inline
    def _loop(self) -> Any:
        return make(FixedTupleLoop, self, 0) if is_fixed_tuple(self) else self._as_tuple()._loop()

    def __iter__(self) -> Any:
        return tuple_iterator(self._loop())

    @inline
    def __getitem__(self, index: Any) -> Any:
        if not is_fixed_tuple(self):
            return self._as_tuple()[index]
        if isinstance(index, slice):
            return self._variable()[index]
        return tuple_at(self, locate(tuple_index(index), tuple_length(self), refuse_tuple_index))

    @fresh
    def _variable(self) -> Any:
        items = buffer_new(len(self._as_tuple()))
        index = 0
        for item in self._loop():
            buffer_set(items, index, item)
            index = exact_add(index, 1)
        return tuple_from(items)

    def __contains__(self, item: Any) -> bool:
        return holds(self._as_tuple(), item)

    def count(self, item: Any, /) -> int:
        return occurrences(self._loop(), item)

    def index(self, item: Any, start: Any = 0, stop: Any = MAX_LENGTH, /) -> int:
        length = len(self._as_tuple())
        position = position_of(self._loop(), item, search_bound(start, length), search_bound(stop, length))
        if position < 0:
            fail(ValueError, "tuple.index(x): x not in tuple")
        return position

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, tuple):
            return NotImplemented
        return concatenate(self._as_tuple(), other._as_tuple(), MAX_FIXED_SUM)

    def __mul__(self, times: Any) -> Any:
        if not has_method(times, "__index__"):
            return NotImplemented
        items = self._variable()._items
        return tuple_from(repeated_items(items, buffer_length(items), to_index(times)))

    __rmul__ = __mul__

    def __ne__(self, other: Any) -> Any:
        return opposite(tuple.__eq__(self, other))

    def __eq__(self, other: Any) -> Any:
        return tuples_equal(self._as_tuple(), other._as_tuple()) if isinstance(other, tuple) else NotImplemented

    def _order(self, other: Any, ordering: Any) -> Any:
        if not isinstance(other, tuple):
            return NotImplemented
        return order_tuples(self._as_tuple(), other._as_tuple(), ordering)

    def __hash__(self) -> int:
        items = self._as_tuple()
        result = wrapping_add(mix_items(PRIME_5, items), len(items) ^ (PRIME_5 ^ 3527539))
        return 1546275796 if result == -1 else result

    def __repr__(self) -> str:
        items, parts = self._as_tuple(), new_parts()
        add_reprs(parts, items)
        return enclosed(parts, "(", ",)" if len(items) == 1 else ")")


@lang("VariableTuple")
@value
class VariableTuple(tuple):
    _items: Any

    @inline
    def _as_tuple(self) -> Any:
        return self

    _variable = _as_tuple

    @inline
    def __len__(self) -> int:
        return buffer_length(self._items)

    @inline
    def _loop(self) -> Any:
        return make(BufferLoop, self._items, 0)

    @inline
    def __getitem__(self, index: Any) -> Any:
        items = self._items
        if isinstance(index, slice):
            return tuple_from(sliced_items(items, index._span(buffer_length(items))))
        return buffer_get(items, locate(tuple_index(index), buffer_length(items), refuse_tuple_index))


@lang("NestedTuple")
class NestedTuple(tuple):
    """A tuple on the heap, whose type can hold itself, as that of a tree must."""

    _contents: Any


@lang("nested_tuple")
@fresh
@inline
def nested_tuple(contents: Any) -> Any:
    instance = allocate(NestedTuple)
    instance._contents = contents
    return instance


@lang("tuple_from")
@inline
def tuple_from(items: Any) -> Any:
    return make(VariableTuple, items)


@inline
def tuple_index(index: Any) -> int:
    if has_method(index, "__index__"):
        return to_index(index)
    mistake(TypeError, "tuple indices must be integers or slices, not {}", index)


@cold
def refuse_tuple_index() -> NoReturn:
    fail(IndexError, "tuple index out of range")


@split
def concatenate(first: Any, second: Any, longest_fixed: Const) -> Any:
    if is_fixed_tuple(first) and is_fixed_tuple(second) and len(first) + len(second) <= longest_fixed:
        return tuple_concat(first, second)
    return tuple_from(joined_items(first._variable()._items, len(first), second._variable()._items, len(second)))


@inline
@split
def holds(items: Any, sought: Any) -> bool:
    if not is_fixed_tuple(items):
        return includes(items._loop(), sought)
    return len(items) != 0 and (same(items[0], sought) or holds(items[1:], sought))


@split
def tuples_equal(left: Any, right: Any) -> bool:
    if len(left) != len(right):
        return False
    if is_fixed_tuple(left) and is_fixed_tuple(right):
        return len(left) == 0 or (same(left[0], right[0]) and tuples_equal(left[1:], right[1:]))
    return all_same(left._loop(), right._loop())


@lang("order_tuples")
@split
def order_tuples(left: Any, right: Any, ordering: Any) -> Any:
    if not (is_fixed_tuple(left) and is_fixed_tuple(right)):
        return order_sequences(left._loop(), right._loop(), ordering)
    if len(left) == 0 or len(right) == 0:
        return order(len(left), len(right), ordering)
    if same(left[0], right[0]):
        return order_tuples(left[1:], right[1:], ordering)
    return order_items(left[0], right[0], ordering)


@split
def mix_items(state: int, items: Any) -> int:
    if is_fixed_tuple(items):
        return mix_items(mix(state, hash(items[0])), items[1:]) if len(items) else state
    for item in items:
        state = mix(state, hash(item))
    return state


def mix(state: int, lane: int) -> int:
    state = wrapping_add(state, wrapping_mul(lane, PRIME_2))
    return wrapping_mul(wrapping_shl(state, 31) | unsigned_shr(state, 33), PRIME_1)


@split
def add_reprs(parts: Any, items: Any) -> None:
    if not is_fixed_tuple(items):
        for item in items:
            parts.append(repr(item))
    elif len(items):
        parts.append(repr(items[0]))
        add_reprs(parts, items[1:])


class tuple_iterator(LoopIterator): ...


@value
class FixedTupleLoop:
    _tuple: Any
    _index: size

    @inline
    def _step(self) -> Any:
        items, index = self._tuple, self._index
        if int_lt(index, tuple_length(items)):
            return tuple_at(items, index), make(FixedTupleLoop, items, exact_add(index, 1))
        return STOP

    @inline
    def _turns(self) -> int:
        return exact_sub(tuple_length(self._tuple), self._index)

    @inline
    def _steps_taken(self) -> int:
        return self._index


@value
class BufferLoop:
    _items: Any
    _index: size

    @inline
    def _step(self) -> Any:
        items, index = self._items, self._index
        if int_lt(index, buffer_length(items)):
            return buffer_get(items, index), make(BufferLoop, items, exact_add(index, 1))
        return STOP

    @inline
    def _turns(self) -> int:
        return exact_sub(buffer_length(self._items), self._index)

    @inline
    def _steps_taken(self) -> int:
        return self._index
