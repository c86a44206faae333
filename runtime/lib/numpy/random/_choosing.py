"""`choice`. The source gives `_repeating` and `_distinct`, for the draws in which all are equally likely."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import has_method

from numpy._array import new_array
from numpy._axes import to_axis, to_shape, volume
from numpy._conversion import asarray
from numpy._scalars import int64
from numpy._selecting import take
from numpy.random._sampling import sampled


def population_size(a: Any, axis: Any) -> int:
    if has_method(a, "__index__"):
        return to_index(a)
    shape = asarray(a).shape
    return shape[to_axis(axis, len(shape))]


def chosen(source: Any, a: Any, count: int, size: Any, replace: Any, p: Any, axis: Any, shuffle: Any) -> Any:
    shape = () if size is None else to_shape(size)
    wanted = volume(shape)
    if count <= 0 and wanted:
        source._refuse_choice("empty integer" if has_method(a, "__index__") else "empty")
    if not replace and wanted > count:
        source._refuse_choice("too many")
    if p is not None:
        shares = checked_shares(source, p, count)
        picks = weighted(source, shares, wanted) if replace else weighted_distinct(source, shares, wanted)
    elif replace:
        picks = sampled(wanted, int, source._repeating, count)
    else:
        picks = source._distinct(count, wanted, shuffle)
    if has_method(a, "__index__"):
        return int(picks[0]) if size is None else picks.reshape(shape)
    items = asarray(a)
    return items[picks.reshape(shape)] if items.ndim == 1 else take(items, picks.reshape(shape), axis)


def checked_shares(source: Any, p: Any, count: int) -> Any:
    given = asarray(p)
    shares = given.astype(float)
    if len(shares) != count:
        source._refuse_choice("sizes")
    if (shares < 0).any():
        source._refuse_choice("negative")
    if not abs(shares.sum() - 1.0) <= (2.0**-11.5 if given._type._size == 4 else 2.0**-26):
        source._refuse_choice("sum")
    return shares


def weighted(source: Any, shares: Any, wanted: int) -> Any:
    ends = shares.cumsum()
    return (ends / ends[-1]).searchsorted(sampled(wanted, float, source._float), "right")


def weighted_distinct(source: Any, shares: Any, wanted: int) -> Any:
    """Draws as many as are missing, keeps the new ones, and goes on without those."""
    if (shares > 0).sum() < wanted:
        fail(ValueError, "Fewer non-zero entries in p than size")
    picks, found = new_array(int64, (wanted,)), 0
    while found < wanted:
        for pick in weighted(source, shares, wanted - found):
            if shares[pick]:
                picks[found], shares[pick] = pick, 0.0
                found += 1
    return picks
