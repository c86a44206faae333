"""Writing into an array that exists: `out=`, `where=`, `copyto` and `ufunc.at`."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, Const, inline, mistake, split, tuple_concat, unsupported

from numpy._array import ndarray
from numpy._axes import shape_text, stretched, stretches
from numpy._conversion import NUMBERS, asarray, operand
from numpy._dtype import promote, scalar_type, weak_type
from numpy._errors import Watch, needs_watch
from numpy._indexing import assign, exchanged, located, picks, refuse_assignment, sliced, to_keys
from numpy._loops import apart, apply, can_cast, check_output, copy_into, elsewhere, fill, itself, masked, result_class
from numpy._scalars import bool_, generic


def call(function: Any, operands: Any, out: Any, where: Any, dtype: Const, casting: Const) -> Any:
    """A universal function with any of its options."""
    converted = as_operands(function, operands, dtype, casting)
    if dtype is not None and result_class(function._apply, converted) is not scalar_type(dtype):
        unsupported("this numpy function cannot compute in that dtype", "convert its result with astype()")
    return apply(function, converted, out, to_mask(where), casting)


def as_operands(function: Any, operands: Any, dtype: Const, casting: Const) -> Any:
    if len(operands) == 0:
        return ()
    first = operand(operands[0])
    if dtype is not None:
        scalar, given = scalar_type(dtype), first._type if isinstance(first, ndarray) else weak_type(first)
        if promote(scalar, given) is not scalar and not can_cast(scalar_type(given), scalar, casting):
            mistake(
                TypeError,
                "Cannot cast ufunc '{!c}' input from dtype('{!c}') to dtype('{!c}') with casting rule '{!c}'",
                function,
                scalar_type(given),
                scalar,
                casting,
            )
        first = asarray(first, scalar)
    return tuple_concat((first,), as_operands(function, operands[1:], dtype, casting))


@inline
def to_mask(where: Any) -> Any:
    if where is ABSENT:
        return ABSENT
    if isinstance(where, ndarray):
        check_cast(where._type, bool_, "safe")
    return asarray(where, bool_)


@inline
def check_cast(source: Any, target: Any, casting: Const, subject: Const = "array data") -> None:
    if not can_cast(source, target, casting):
        mistake(
            TypeError,
            "Cannot cast {!c} from dtype('{!c}') to dtype('{!c}') according to the rule '{!c}'",
            subject,
            source,
            target,
            casting,
        )


@split
def copyto(dst: Any, src: Any, casting: Const = "same_kind", where: Any = ABSENT) -> None:
    if not isinstance(dst, ndarray):
        mistake(TypeError, "copyto() argument 1 must be a numpy.ndarray, not {}", dst)
    dst._check_writeable()
    if isinstance(src, NUMBERS) and not isinstance(src, generic) and promote(dst._type, weak_type(src)) is dst._type:
        values = asarray(src, dst._type)
    else:
        values = asarray(src)
    check_cast(values._type, dst._type, casting, "array data" if values.ndim else "scalar")
    if where is ABSENT:
        assign(dst, values)
        return
    mask = to_mask(where)
    if not stretches(values.shape, dst.shape):
        refuse_assignment(shape_text(values.shape), shape_text(dst.shape))
    if not stretches(mask.shape, dst.shape):
        found, wanted = shape_text(mask.shape), shape_text(dst.shape)
        fail(ValueError, f"could not broadcast where mask from shape {found} into shape {wanted}")
    fill(dst, masked(itself), (spread(apart(mask, dst), dst.shape), dst, spread(apart(values, dst), dst.shape)))


@inline
def spread(array: Any, shape: Any) -> Any:
    return array._with_axes(stretched(array._axes, shape))


@inline
def delivered(result: Any, out: Any, casting: Const, complaint: str) -> Any:
    """For a function that has made its result in full. The complaint is about the shape of `out`."""
    if out is None:
        return result
    check_output(out)
    values = asarray(result)
    check_cast(values._type, out._type, casting)
    if values.ndim != out.ndim or values.shape != out.shape:
        fail(ValueError, complaint)
    copy_into(out, values)
    return out


def apply_at(function: Any, array: Any, key: Any, others: Any) -> None:
    """Unlike `array[key] += other`, this applies the function once for each time that an element is picked."""
    if needs_watch():
        with Watch(function.__name__):
            return apply_at(function, array, key, others)
    if not isinstance(array, ndarray):
        mistake(TypeError, "first operand must be array")
    array._check_writeable()
    keys = to_keys(key)
    if not picks(keys):
        view = sliced(array, keys)
        apply(function, (view, asarray(others[0])) if len(others) else (view,), view, ABSENT, "unsafe")
        return
    block, offsets, leading = located(array, keys)
    rows = None
    if len(others):
        values = elsewhere(asarray(others[0]), array)
        shape = exchanged(tuple_concat(offsets.shape, block.shape), offsets._axes, leading)
        if not stretches(values.shape, shape):
            fail(ValueError, "array is not broadcastable to correct shape")
        values = values._with_axes(exchanged(stretched(values._axes, shape), leading, offsets._axes))
        rows = values.reshape(tuple_concat((offsets.size,), block.shape))
    for index, offset in enumerate(offsets.ravel()):
        view = block._view(block._offset + int(offset), block._axes)
        fill(view, function._apply, (view,) if rows is None else (view, rows._row(index)))
