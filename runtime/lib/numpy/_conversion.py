"""Arrays from Python's numbers and nested sequences."""

from array import array as typed_array
from collections import deque
from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import Const, cold, inline, is_constant, is_fixed_tuple, lang, split, tuple_concat, unsupported
from _xc.numbers.big import Wide

from numpy._array import ndarray, new_array
from numpy._axes import skip, take
from numpy._creation import frombuffer
from numpy._dtype import promote, scalar_type, weak_type
from numpy._loops import as_type, converted, copy_into
from numpy._scalars import float64, generic, uint8, uint64

NUMBERS = (generic, int, float, complex)
SEQUENCES = (ndarray, list, tuple, range, deque, bytearray, typed_array)


@inline
def is_operand(x: Any) -> bool:
    return isinstance(x, NUMBERS) or isinstance(x, SEQUENCES)


@inline
def operand(x: Any) -> Any:
    """Python's numbers stay as they are, so that their type stays weak."""
    return x if isinstance(x, NUMBERS) else asarray(x)


@inline
@split
def asarray(a: Any, dtype: Const = None) -> Any:
    if isinstance(a, ndarray):
        return a if dtype is None else as_type(a, scalar_type(dtype))
    if isinstance(a, bytearray):
        return asarray(frombuffer(a, uint8), dtype)
    return from_nested(a, nested_type(a) if dtype is None else scalar_type(dtype))


@lang("numpy_array")
@inline
@split
def array(object: Any, dtype: Const = None, *, copy: Const = True) -> Any:
    if isinstance(object, (ndarray, bytearray)) and copy:
        source = asarray(object)
        return converted(source, source._type if dtype is None else scalar_type(dtype))
    return asarray(object, dtype)


@split
def from_nested(nested: Any, scalar: Any) -> Any:
    shape = nested_shape(nested)
    out = new_array(scalar, shape)
    store_nested(out, nested, shape)
    return out


@split
def nested_type(nested: Any) -> Any:
    """It is a union only where the values decide, as in a list that may hold both ints and floats."""
    if isinstance(nested, ndarray):
        return nested._type
    if isinstance(nested, Wide):
        return uint64
    if isinstance(nested, bytearray):
        return uint8
    if isinstance(nested, typed_array):
        unsupported("the dtype of an array.array is not known at compile time", "give one, as in dtype=np.int16")
    if not isinstance(nested, SEQUENCES):
        return scalar_type(weak_type(nested))
    if is_fixed_tuple(nested):
        if len(nested) <= 1:
            return nested_type(nested[0]) if len(nested) else float64
        return wider(nested_type(nested[0]), nested_type(nested[1:]))
    if len(nested) == 0:
        if not may_hold(nested, float):
            refuse_empty()
        return float64
    scalar = nested_type(nested[0])
    for item in nested:
        scalar = wider(scalar, nested_type(item))
    return scalar


@inline
@split
def wider(first: Any, second: Any) -> Any:
    return promote(first, second)


@inline
def may_hold(items: Any, classes: Any) -> bool:
    """By the type alone: the answer about the first item is a literal only if no item could be an instance."""
    return not is_constant(begins_with(items, classes))


def begins_with(items: Any, classes: Any) -> bool:
    for item in items:
        return isinstance(item, classes)
    return False


@split
def nested_shape(nested: Any) -> Any:
    if isinstance(nested, ndarray):
        return nested.shape
    if not isinstance(nested, SEQUENCES):
        if not isinstance(nested, (str, bytes)) and nested is not None:
            weak_type(nested)
        return ()
    if len(nested) == 0:
        if not is_fixed_tuple(nested) and not may_hold(nested, NUMBERS):
            refuse_empty()
        return (0,)
    return tuple_concat((len(nested),), nested_shape(nested[0]))


@split
def store_nested(out: Any, nested: Any, shape: Any) -> None:
    if len(out._axes) == 0:
        if isinstance(nested, SEQUENCES) and not (isinstance(nested, ndarray) and nested.ndim == 0):
            refuse_ragged(shape)
        out._type._assigned(nested)._store(out._data, out._offset)
    elif not isinstance(nested, SEQUENCES) or len(nested) != len(out):
        refuse_ragged(take(shape, skip(shape, out._axes)))
    elif isinstance(nested, ndarray) and nested.ndim == out.ndim and nested.shape == out.shape:
        copy_into(out, nested)
    elif is_fixed_tuple(nested):
        store_items(out, 0, nested, shape)
    else:
        for index, item in enumerate(nested):
            store_nested(out._row(index), item, shape)


@inline
def store_items(out: Any, index: int, items: Any, shape: Any) -> None:
    if len(items):
        store_nested(out._row(index), items[0], shape)
        store_items(out, index + 1, items[1:], shape)


@cold
def refuse_empty() -> NoReturn:
    fail(
        ValueError,
        "xc fixes an array's dtype and dimensions at compile time, and an empty list would change them: "
        "give a dtype, or test for the empty list first",
    )


@cold
def refuse_ragged(shape: Any) -> NoReturn:
    fail(
        ValueError,
        "setting an array element with a sequence. The requested array has an inhomogeneous shape after "
        f"{len(shape)} dimensions. The detected shape was {shape} + inhomogeneous part.",
    )
