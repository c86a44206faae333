"""Arrays of indices, and the objects that make arrays from subscripts."""

from typing import Any

from _xc.intrinsics import Const, tuple_concat, unsupported

from numpy._axes import to_shape
from numpy._conversion import NUMBERS, asarray, wider
from numpy._creation import arange, grids, linspace, sizes
from numpy._dtype import scalar_type, weak_type
from numpy._joining import column_stack, concatenate, stack
from numpy._selecting import nonzero, where
from numpy._shaping import atleast_1d


def indices(dimensions: Any, dtype: Const = int) -> Any:
    shape = to_shape(dimensions)
    return stack(grids(ranges(shape, dtype), shape, 0, False))


def ranges(shape: Any, dtype: Const) -> Any:
    return tuple_concat((arange(shape[0], dtype=dtype),), ranges(shape[1:], dtype)) if len(shape) else ()


def diag_indices(n: Any) -> Any:
    positions = arange(n)
    return positions, positions


def lower_triangle(rows: Any, columns: Any, k: Any) -> Any:
    return arange(rows)[:, None] + k >= arange(columns)


def tril(m: Any, k: Any = 0) -> Any:
    array = asarray(m)
    return where(lower_triangle(array.shape[-2], array.shape[-1], k), array, array._type(0))


def triu(m: Any, k: Any = 0) -> Any:
    array = asarray(m)
    return where(lower_triangle(array.shape[-2], array.shape[-1], k - 1), array._type(0), array)


def tril_indices(n: Any, k: Any = 0, m: Any = None) -> Any:
    return nonzero(lower_triangle(n, n if m is None else m, k))


def triu_indices(n: Any, k: Any = 0, m: Any = None) -> Any:
    return nonzero(~lower_triangle(n, n if m is None else m, k - 1))


def spanned(bounds: Any, dense: bool) -> Any:
    """The numbers of a slice. An imaginary step counts points, the end included."""
    start, step = 0 if bounds.start is None else bounds.start, 1 if bounds.step is None else bounds.step
    if isinstance(step, complex):
        count = int(abs(step))
        if dense:
            return arange(count) * ((bounds.stop - start) / (count - 1) if count != 1 else 1.0) + start
        return linspace(start, bounds.stop, count)
    numbers = arange(start, bounds.stop, step)
    return arange(len(numbers)) * step + numbers._type(start) if dense else numbers


def all_spanned(keys: Any) -> Any:
    return tuple_concat((spanned(keys[0], True),), all_spanned(keys[1:])) if len(keys) else ()


class MGridClass:
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return spanned(key, isinstance(key.step, complex))
        vectors = all_spanned(key)
        return stack(grids(vectors, sizes(vectors), 0, False))


class AxisConcatenator:
    def __init__(self, join: Any) -> None:
        self._join = join

    def __getitem__(self, key: Any) -> Any:
        keys = key if isinstance(key, tuple) else (key,)
        return self._join(pieces(keys, scalar_type(common_type(keys))))


def piece(key: Any) -> Any:
    if isinstance(key, str):
        unsupported("np.r_ and np.c_ take no directives", "use np.concatenate()")
    return spanned(key, False) if isinstance(key, slice) else atleast_1d(key)


def common_type(keys: Any) -> Any:
    first = weak_type(keys[0]) if isinstance(keys[0], NUMBERS) else piece(keys[0])._type
    return wider(first, common_type(keys[1:])) if len(keys) > 1 else first


def pieces(keys: Any, scalar: Any) -> Any:
    if len(keys) == 0:
        return ()
    first = asarray(keys[:1], scalar) if isinstance(keys[0], NUMBERS) else piece(keys[0])
    return tuple_concat((first,), pieces(keys[1:], scalar))


def side_by_side(arrays: Any) -> Any:
    if arrays[0].ndim > 2:
        unsupported("np.c_ takes only vectors and matrices", "use np.concatenate()")
    return column_stack(arrays)


mgrid = MGridClass()
r_ = AxisConcatenator(concatenate)
c_ = AxisConcatenator(side_by_side)
