"""Products, permutations and combinations. Each counts through positions, in code that all item types share."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.iteration import Iterator
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, STOP, fresh, is_fixed_tuple, mistake, shared, split, tuple_concat


@shared
class Positions:
    """The first choice is given, and `_move` turns each into the next."""

    def __init__(self, chosen: Any, is_possible: bool) -> None:
        self._chosen = list(chosen)
        self._is_possible = is_possible
        self._is_first = True

    def _advance(self, move: Any, bounds: Any) -> bool:
        if self._is_possible and not self._is_first:
            self._is_possible = move(self._chosen, bounds)
        self._is_first = False
        return self._is_possible


def next_in_product(chosen: Any, lengths: Any) -> bool:
    for place in reversed(range(len(chosen))):
        chosen[place] += 1
        if chosen[place] < lengths[place % len(lengths)]:
            return True
        chosen[place] = 0
    return False


def next_combination(chosen: Any, length: int) -> bool:
    for place in reversed(range(len(chosen))):
        if chosen[place] < length - len(chosen) + place:
            for later, position in enumerate(range(place, len(chosen)), chosen[place] + 1):
                chosen[position] = later
            return True
    return False


def next_with_replacement(chosen: Any, length: int) -> bool:
    for place in reversed(range(len(chosen))):
        if chosen[place] < length - 1:
            following = chosen[place] + 1
            for position in range(place, len(chosen)):
                chosen[position] = following
            return True
    return False


def next_permutation(chosen: Any, width: int) -> bool:
    """All positions are listed, the unused ones in rising order after the first `width`."""
    reverse_from(chosen, width)
    pivot = len(chosen) - 2
    while pivot >= 0 and chosen[pivot] > chosen[pivot + 1]:
        pivot -= 1
    if pivot < 0:
        return False
    successor = len(chosen) - 1
    while chosen[successor] < chosen[pivot]:
        successor -= 1
    chosen[pivot], chosen[successor] = chosen[successor], chosen[pivot]
    reverse_from(chosen, pivot + 1)
    return True


def reverse_from(chosen: Any, low: int) -> None:
    high = len(chosen) - 1
    while low < high:
        chosen[low], chosen[high] = chosen[high], chosen[low]
        low, high = low + 1, high - 1


def width_from(r: Any) -> int:
    width = to_index(r)
    if width < 0:
        fail(ValueError, "r must be non-negative")
    return width


class Selection(Iterator):
    def _pick(self, move: Any, bound: int) -> Any:
        if not self._positions._advance(move, bound):
            return STOP
        return [self._pool[self._positions._chosen[place]] for place in range(self._width)]._frozen()


class combinations(Selection):
    def __init__(self, iterable: Any, r: Any) -> None:
        self._width = width_from(r)
        self._pool = list(iterable)
        self._positions = Positions(range(min(self._width, len(self._pool))), self._width <= len(self._pool))

    def _next(self) -> Any:
        return self._pick(next_combination, len(self._pool))


class combinations_with_replacement(Selection):
    def __init__(self, iterable: Any, r: Any) -> None:
        self._width = width_from(r)
        self._pool = list(iterable)
        self._positions = Positions([0] * self._width, self._width == 0 or len(self._pool) > 0)

    def _next(self) -> Any:
        return self._pick(next_with_replacement, len(self._pool))


class permutations(Selection):
    def __init__(self, iterable: Any, r: Any = None) -> None:
        self._pool = list(iterable)
        if r is not None and not isinstance(r, int):
            mistake(TypeError, "Expected int as r")
        self._width = len(self._pool) if r is None else width_from(r)
        self._positions = Positions(range(len(self._pool)), self._width <= len(self._pool))

    def _next(self) -> Any:
        return self._pick(next_permutation, self._width)


class product(Iterator):
    def __init__(self, *iterables: Any, repeat: Any = ABSENT) -> None:
        rounds = 1 if repeat is ABSENT else to_index(repeat)
        if rounds < 0:
            fail(ValueError, "repeat argument cannot be negative")
        self._lengths = []
        pools = pools_of(iterables, self._lengths)
        # Without `repeat`, each place keeps its own type.
        self._pools = pools if repeat is ABSENT else pools * rounds
        self._positions = Positions([0] * len(self._pools), rounds == 0 or all(self._lengths))

    def _next(self) -> Any:
        if not self._positions._advance(next_in_product, self._lengths):
            return STOP
        return row_of(self._pools, self._positions._chosen, 0)


@fresh
@split
def pools_of(iterables: Any, lengths: Any) -> Any:
    if not is_fixed_tuple(iterables):
        return [pool_of(iterable, lengths) for iterable in iterables]._frozen()
    if len(iterables) == 0:
        return ()
    return tuple_concat((pool_of(iterables[0], lengths),), pools_of(iterables[1:], lengths))


@fresh
def pool_of(iterable: Any, lengths: Any) -> Any:
    pool = list(iterable)
    lengths.append(len(pool))
    return pool


@split
def row_of(pools: Any, chosen: Any, start: int) -> Any:
    if not is_fixed_tuple(pools):
        return [pool[chosen[place]] for place, pool in enumerate(pools)]._frozen()
    if len(pools) == 0:
        return ()
    return tuple_concat((pools[0][chosen[start]],), row_of(pools[1:], chosen, start + 1))
