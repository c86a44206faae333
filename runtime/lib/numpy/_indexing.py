"""Subscripts. Integers, slices, `None` and `...` give a view; arrays and lists pick elements."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    cold,
    exact_add,
    has_method,
    inline,
    is_fixed_tuple,
    mistake,
    split,
    tuple_concat,
    unsigned_lt,
    unsupported,
    wrapping_add,
    wrapping_mul,
)
from _xc.model.objects import ellipsis

from numpy._array import ndarray, new_array
from numpy._axes import (
    Axis,
    common_shape,
    is_valid,
    lengths,
    refuse_index,
    shape_text,
    skip,
    stretched,
    stretches,
    take,
)
from numpy._conversion import SEQUENCES, asarray
from numpy._loops import apart, copy_into, fill
from numpy._reductions import count_true
from numpy._scalars import bool_, int32, int64
from numpy._selecting import nonzero


@inline
@split
def get_item(array: Any, key: Any) -> Any:
    keys = to_keys(key)
    if picks(keys):
        return gather(array, keys)
    view = sliced(array, keys)
    return view if has_ellipsis(keys) else view._result()


@inline
@split
def set_item(array: Any, key: Any, source: Any) -> None:
    array._check_writeable()
    keys = to_keys(key)
    if picks(keys):
        scatter(array, keys, source)
        return
    view = sliced(array, keys)
    if len(view._axes):
        assign(view, source)
    else:
        view._type._assigned(source)._store(view._data, view._offset)


@inline
def to_keys(key: Any) -> Any:
    if not isinstance(key, tuple):
        return (to_key(key),)
    if not is_fixed_tuple(key):
        unsupported("the number of an array's indices must be known at compile time", "write them out, as in a[i, j]")
    return tuple_concat((to_key(key[0]),), to_keys(key[1:])) if len(key) else ()


@inline
def to_key(key: Any) -> Any:
    """An `int`, a slice, `None`, `...`, or an array of integers or booleans."""
    if isinstance(key, (bool, bool_)):
        unsupported("a single bool is not supported as an array's index", "convert it with int()")
    if has_method(key, "__index__"):
        return to_index(key)
    if key is None or isinstance(key, (slice, ellipsis)):
        return key
    if not isinstance(key, SEQUENCES):
        mistake(
            IndexError,
            "only integers, slices (`:`), ellipsis (`...`), numpy.newaxis (`None`) and integer or boolean arrays "
            "are valid indices",
        )
    picker = asarray(key) if isinstance(key, ndarray) or len(key) else new_array(int64, (0,))
    if picker._type._kind in "fc":
        mistake(IndexError, "arrays used as indices must be of integer (or boolean) type")
    return picker if picker.ndim else to_key(picker._result())


@inline
def picks(keys: Any) -> bool:
    return len(keys) > 0 and (isinstance(keys[0], ndarray) or picks(keys[1:]))


@inline
def has_ellipsis(keys: Any) -> bool:
    return len(keys) > 0 and (isinstance(keys[0], ellipsis) or has_ellipsis(keys[1:]))


@inline
def axes_used(keys: Any) -> int:
    if len(keys) == 0:
        return 0
    key = keys[0]
    if key is None or isinstance(key, ellipsis):
        return axes_used(keys[1:])
    return axes_used(keys[1:]) + (key.ndim if isinstance(key, ndarray) and key._type is bool_ else 1)


@inline
def check_count(array: Any, keys: Any) -> None:
    if axes_used(keys) > array.ndim:
        mistake(
            IndexError,
            "too many indices for array: array is {!c}-dimensional, but {!c} were indexed",
            array.ndim,
            axes_used(keys),
        )


@inline
def sliced(array: Any, keys: Any) -> Any:
    check_count(array, keys)
    offset, axes = narrowed(array._offset, array._axes, keys, array.ndim)
    return array._view(offset, axes)


@inline
def narrowed(offset: int, axes: Any, keys: Any, rank: int) -> Any:
    if len(keys) == 0:
        return offset, axes
    key = keys[0]
    if isinstance(key, int):
        index = checked_index(key, axes[0].length, rank - len(axes))
        return narrowed(wrapping_add(offset, wrapping_mul(index, axes[0].stride)), axes[1:], keys[1:], rank)
    offset, kept, axes, keys = next_kept(offset, axes, keys)
    offset, rest = narrowed(offset, axes, keys, rank)
    return offset, tuple_concat(kept, rest)


@inline
def next_kept(offset: int, axes: Any, keys: Any) -> Any:
    """One step for a slice, `None` or `...`: the offset, the axes that it gives, and the axes and keys that remain."""
    key = keys[0]
    if key is None:
        return offset, (Axis(1, 0),), axes, keys[1:]
    if isinstance(key, slice):
        start, step, count = key._span(axes[0].length)
        stride = axes[0].stride
        if count:
            offset = wrapping_add(offset, wrapping_mul(start, stride))
        return offset, (Axis(count, wrapping_mul(step, stride) if count > 1 else stride),), axes[1:], keys[1:]
    if has_ellipsis(keys[1:]):
        mistake(IndexError, "an index can only have a single ellipsis ('...')")
    return (offset, axes[:1], axes[1:], keys) if len(axes) > axes_used(keys) else (offset, (), axes, keys[1:])


@inline
def checked_index(index: int, length: int, axis: int) -> int:
    if unsigned_lt(index, length):
        return index
    if index >= 0 or exact_add(index, length) < 0:
        refuse_index(index, axis, length)
    return exact_add(index, length)


@split
def assign(view: Any, source: Any) -> None:
    if not isinstance(source, SEQUENCES):
        copy_into(view, view._type._assigned(source))
        return
    values = apart(source, view) if isinstance(source, ndarray) else asarray(source, view._type)
    if not stretches(values.shape, view.shape):
        refuse_assignment(shape_text(values.shape), shape_text(view.shape))
    copy_into(view, values._with_axes(stretched(values._axes, view.shape)))


def gather(array: Any, keys: Any) -> Any:
    if is_whole_mask(array, keys):
        return gather_masked(array, keys[0])
    block, offsets, leading = located(array, keys)
    out = new_array(array._type, tuple_concat(offsets.shape, block.shape))
    rows = out.reshape(tuple_concat((offsets.size,), block.shape))
    for index, offset in enumerate(offsets.ravel()):
        copy_into(rows._row(index), block._view(block._offset + int(offset), block._axes))
    return out._with_axes(exchanged(out._axes, offsets._axes, leading))


def scatter(array: Any, keys: Any, source: Any) -> None:
    if is_whole_mask(array, keys) and not isinstance(source, SEQUENCES):
        check_mask(keys[0].shape, array.shape, 0)
        fill(array, chosen, (apart(keys[0], array), array._type._assigned(source), array))
        return
    block, offsets, leading = located(array, keys)
    values = asarray(source, array._type)
    shape = exchanged(tuple_concat(offsets.shape, block.shape), offsets._axes, leading)
    if not stretches(values.shape, shape):
        refuse_values(values.shape, shape, is_whole_mask(array, keys))
    values = values._with_axes(exchanged(stretched(values._axes, shape), leading, offsets._axes))
    rows = values.copy().reshape(tuple_concat((offsets.size,), block.shape))
    for index, offset in enumerate(offsets.ravel()):
        copy_into(block._view(block._offset + int(offset), block._axes), rows._row(index))


@inline
def chosen(condition: Any, first: Any, second: Any) -> Any:
    return first if condition else second


@inline
def exchanged(items: Any, first: Any, second: Any) -> Any:
    """Swaps the two leading runs, which are as long as `first` and `second`."""
    rest = skip(items, first)
    return tuple_concat(tuple_concat(take(rest, second), take(items, first)), skip(rest, second))


@inline
def is_whole_mask(array: Any, keys: Any) -> bool:
    return len(keys) == 1 and keys[0]._type is bool_ and keys[0].ndim == array.ndim


def gather_masked(array: Any, mask: Any) -> Any:
    check_mask(mask.shape, array.shape, 0)
    out = new_array(array._type, (count_true(mask),))
    count = 0
    for item, wanted in zip(array.ravel(), mask.ravel()):
        if wanted:
            out._set(count, item)
            count = exact_add(count, 1)
    return out


def check_mask(mask: Any, shape: Any, axis: int) -> None:
    if len(mask):
        if mask[0] != shape[0]:
            refuse_mask(axis, shape[0], mask[0])
        check_mask(mask[1:], shape[1:], axis + 1)


def located(array: Any, keys: Any) -> Any:
    """The block that each pick yields, the picks' offsets, and the block's axes that come before the picks' own."""
    check_count(array, keys)
    offset, axes, pickers = separated(array._offset, array._axes, keys, array.ndim)
    shape = picked_shape(pickers)
    if not is_valid(shape):
        fail(
            IndexError,
            "shape mismatch: indexing arrays could not be broadcast together with shapes " + picked_text(pickers),
        )
    offsets = new_array(int32, shape)
    add_offsets(offsets, pickers)
    return array._view(offset, axes), offsets, leading_axes(array._axes, keys)


def separated(offset: int, axes: Any, keys: Any, rank: int) -> Any:
    """Applies the plain keys, and pairs each array of indices with its axis and that axis's number."""
    if len(keys) == 0:
        return offset, axes, ()
    key, number = keys[0], rank - len(axes)
    if isinstance(key, int):
        return separated(narrowed(offset, axes, keys[:1], rank)[0], axes[1:], keys[1:], rank)
    if not isinstance(key, ndarray):
        offset, kept, axes, keys = next_kept(offset, axes, keys)
        offset, rest, pickers = separated(offset, axes, keys, rank)
        return offset, tuple_concat(kept, rest), pickers
    if key._type is bool_:
        check_mask(key.shape, lengths(axes), number)
        return separated(offset, axes, tuple_concat(nonzero(key), keys[1:]), rank)
    offset, rest, pickers = separated(offset, axes[1:], keys[1:], rank)
    return offset, rest, tuple_concat(((key, axes[0], number),), pickers)


def leading_axes(axes: Any, keys: Any) -> Any:
    """As many as come before the picks. numpy puts the picks first if a slice stands between two of them."""
    if not isinstance(keys[0], (int, ndarray)):
        _, kept, axes, rest = next_kept(0, axes, keys)
        return () if are_parted(keys, False, False) else tuple_concat(kept, leading_axes(axes, rest))
    return ()


def are_parted(keys: Any, begun: Const, ended: Const) -> bool:
    if len(keys) == 0:
        return False
    if isinstance(keys[0], (int, ndarray)):
        return ended or are_parted(keys[1:], True, False)
    return are_parted(keys[1:], begun, begun)


def picked_shape(pickers: Any) -> Any:
    return common_shape(pickers[0][0].shape, picked_shape(pickers[1:])) if len(pickers) else ()


def picked_text(pickers: Any) -> str:
    return shape_text(pickers[0][0].shape) + " " + picked_text(pickers[1:]) if len(pickers) else ""


def add_offsets(offsets: Any, pickers: Any) -> None:
    if len(pickers):
        indices, axis, number = pickers[0]
        fill(offsets, advanced, (offsets, indices._with_axes(stretched(indices._axes, offsets.shape)), axis, number))
        add_offsets(offsets, pickers[1:])


@inline
def advanced(offset: Any, index: Any, axis: Axis, number: int) -> Any:
    return int32._of(
        wrapping_add(offset._value_, wrapping_mul(checked_index(index._value_, axis.length, number), axis.stride))
    )


@cold
def refuse_assignment(source: str, target: str) -> NoReturn:
    fail(ValueError, f"could not broadcast input array from shape {source} into shape {target}")


@cold
def refuse_mask(axis: int, length: int, found: int) -> NoReturn:
    fail(
        IndexError,
        f"boolean index did not match indexed array along axis {axis}; size of axis is {length} but size of "
        f"corresponding boolean axis is {found}",
    )


@cold
def refuse_values(found: Any, wanted: Any, masked: bool) -> NoReturn:
    if masked and len(found) == 1:
        fail(
            ValueError,
            f"NumPy boolean array indexing assignment cannot assign {found[0]} input values to the {wanted[0]} "
            "output values where the mask is true",
        )
    fail(
        ValueError,
        f"shape mismatch: value array of shape {shape_text(found)} could not be broadcast to indexing result of "
        f"shape {shape_text(wanted)}",
    )
