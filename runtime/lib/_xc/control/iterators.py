"""The builtins that are iterators."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.containers.tuples import tuple_from
from _xc.containers.unpacking import refuse_too_few, take_exactly
from _xc.control.arguments import splat_concat
from _xc.control.iteration import Iterator, advance, call_or_stop
from _xc.control.raising import fail
from _xc.intrinsics import (
    STOP,
    Const,
    allocate,
    buffer_new,
    buffer_set,
    cold,
    exact_sub,
    fresh,
    has_method,
    is_constant,
    is_disabled,
    is_fixed_tuple,
    lang,
    mistake,
    split,
    tuple_concat,
)


@lang("Enumerate")
class enumerate(Iterator):
    def __init__(self, iterable: Any, start: Any = 0) -> None:
        self._count = to_index(start)
        self._source = iter(iterable)

    def _next(self) -> Any:
        item = advance(self._source)
        if item is STOP:
            return STOP
        count = self._count
        self._count = count + 1
        return count, item

    def __next__(self) -> Any:
        item = self._source.__next__()
        self._count += 1
        return self._count - 1, item


class map(Iterator):
    def __init__(self, function: Any, /, *iterables: Any) -> None:
        if is_fixed_tuple(iterables) and len(iterables) == 0:
            mistake(TypeError, "map() must have at least two arguments.")
        self._function = function
        self._sources = iterators_of(iterables)

    def _next(self) -> Any:
        items = advance_all(self._sources)
        return STOP if items is STOP else call_or_stop(self._function, *items)

    def __next__(self) -> Any:
        return self._function(*next_of_each(self._sources))


class filter(Iterator):
    def __init__(self, function: Any, iterable: Any, /) -> None:
        self._function = function
        self._source = iter(iterable)

    def _next(self) -> Any:
        function = self._function
        while True:
            item = advance(self._source)
            if item is STOP:
                return STOP
            if function is None:
                if item:
                    return item
            else:
                verdict = call_or_stop(function, item)
                if verdict is STOP:
                    return STOP
                if verdict:
                    return item

    def __next__(self) -> Any:
        function = self._function
        while True:
            item = self._source.__next__()
            if item if function is None else function(item):
                return item


@lang("Zip")
class zip(Iterator):
    def __init__(self, *iterables: Any, strict: Any = None) -> None:
        self._sources = iterators_of(iterables)
        # Its type says whether `strict` was given, so that other programs leave out the check.
        self._strict = None if strict is None else bool(strict)
        self._rows = None if is_fixed_tuple(iterables) else iterables

    def _next(self) -> Any:
        sources = self._sources
        if len(sources) == 0:
            return STOP
        if not self._strict:
            return advance_all(sources)
        first = advance(sources[0])
        if first is STOP:
            require_ended(sources[1:], 1)
            return STOP
        return splat_concat((first,), advance_strictly(sources[1:], 1))

    def __next__(self) -> Any:
        if self._strict or len(self._sources) == 0:
            return Iterator.__next__(self)
        return next_of_each(self._sources)

    def _unpack(self, count: Const) -> Any:
        """In `names, values = zip(*pairs)`, each column keeps its own type."""
        rows = self._rows
        if rows is not None:
            if len(rows) == 0:
                refuse_too_few(count, 0)
            if has_length(rows[0], count):
                remaining = len(list(self))
                if remaining < count:
                    refuse_too_few(count, remaining)
                return columns(rows, 0, count)
        return take_exactly(self, count)


def has_length(row: Any, count: Const) -> bool:
    """Whether the type alone says that the row is a tuple of this length."""
    if is_constant(isinstance(row, tuple)) and isinstance(row, tuple):
        length = len(row._as_tuple())
        return is_constant(length) and length == count
    return False


@fresh
def columns(rows: Any, index: Const, count: Const) -> Any:
    if index == count:
        return ()
    column = []
    for row in rows:
        column.append(row._as_tuple()[index])
    return tuple_concat((column._frozen(),), columns(rows, index + 1, count))


@split
def iterators_of(iterables: Any) -> Any:
    if not is_fixed_tuple(iterables):
        return [iter(iterable) for iterable in iterables]._frozen()
    if len(iterables) == 0:
        return ()
    return tuple_concat((iter(iterables[0]),), iterators_of(iterables[1:]))


@split
def advance_all(sources: Any) -> Any:
    """A tuple of the next item of each, or `STOP` as soon as one has ended."""
    if not is_fixed_tuple(sources):
        items = buffer_new(len(sources))
        for index, source in enumerate(sources):
            item = advance(source)
            if item is STOP:
                return STOP
            buffer_set(items, index, item)
        return tuple_from(items)
    if len(sources) == 0:
        return ()
    item = advance(sources[0])
    if item is STOP:
        return STOP
    rest = advance_all(sources[1:])
    return STOP if rest is STOP else tuple_concat((item,), rest)


@split
def next_of_each(sources: Any) -> Any:
    """Like `advance_all`, but a `StopIteration` passes through with its value."""
    if not is_fixed_tuple(sources):
        return [source.__next__() for source in sources]._frozen()
    if len(sources) == 0:
        return ()
    return tuple_concat((sources[0].__next__(),), next_of_each(sources[1:]))


@split
def advance_strictly(sources: Any, position: int) -> Any:
    if not is_fixed_tuple(sources):
        return [required_item(source, index) for index, source in enumerate(sources, position)]._frozen()
    if len(sources) == 0:
        return ()
    return tuple_concat((required_item(sources[0], position),), advance_strictly(sources[1:], position + 1))


def required_item(source: Any, position: int) -> Any:
    item = advance(source)
    if item is STOP:
        refuse_lengths(position, "shorter")
    return item


@split
def require_ended(sources: Any, position: int) -> None:
    if len(sources):
        if advance(sources[0]) is not STOP:
            refuse_lengths(position, "longer")
        require_ended(sources[1:], position + 1)


@cold
def refuse_lengths(position: int, comparison: str) -> NoReturn:
    others = "argument 1" if position == 1 else f"arguments 1-{position}"
    fail(ValueError, f"zip() argument {position + 1} is {comparison} than {others}")


@lang("Reversed")
class reversed(Iterator):
    def __new__(cls, sequence: Any, /) -> Any:
        if has_method(sequence, "__reversed__"):
            return sequence.__reversed__()
        if not has_method(sequence, "__getitem__") or is_disabled(sequence, "__reversed__"):
            mistake(TypeError, "'{}' object is not reversible", sequence)
        backwards = allocate(cls)
        backwards._sequence = sequence
        backwards._remaining = len(sequence)
        return backwards

    def _next(self) -> Any:
        index = exact_sub(self._remaining, 1)
        if index < 0:
            return STOP
        self._remaining = 0
        try:
            item = self._sequence[index]
        except (IndexError, StopIteration):
            return STOP
        self._remaining = index
        return item
