"""The one loop behind all element-wise work. Its operands are arrays and numbers, and its kernel takes one of each."""

from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    Const,
    address_of,
    class_of,
    cold,
    inline,
    is_constant,
    mistake,
    split,
    tuple_concat,
    unsupported,
)

from numpy._array import ndarray, new_array
from numpy._axes import column_vote, common_shape, is_valid, shape_text, stretched, stretches
from numpy._dtype import promote
from numpy._errors import EVERY_KIND, Watch, may_raise, needs_watch


def fill(out: Any, kernel: Any, operands: Any) -> None:
    """The operands begin with the axes of `out`. Any that they have beyond those go to the kernel."""
    if len(out._axes) == 0:
        out._type._cast(kernel(*results(operands)))._store(out._data, out._offset)
    elif len(out._axes) == 1:
        for index in range(len(out)):
            out._set(index, out._type._cast(kernel(*results(rows(operands, index)))))
    else:
        for index in range(len(out)):
            fill(out._row(index), kernel, rows(operands, index))


@inline
def rows(operands: Any, index: int) -> Any:
    if len(operands) == 0:
        return ()
    first = operands[0]
    return tuple_concat((first._row(index) if isinstance(first, ndarray) else first,), rows(operands[1:], index))


@inline
def results(operands: Any) -> Any:
    if len(operands) == 0:
        return ()
    first = operands[0]
    return tuple_concat((first._result() if isinstance(first, ndarray) else first,), results(operands[1:]))


@inline
def result_class(kernel: Any, operands: Any) -> Any:
    if may_raise():
        with Watch("", EVERY_KIND):
            return class_of(kernel(*samples(operands)))
    return class_of(kernel(*samples(operands)))


@inline
def samples(operands: Any) -> Any:
    """A scalar in place of each array, for asking a kernel what type it gives."""
    if len(operands) == 0:
        return ()
    first = operands[0]
    return tuple_concat((first._type._convert(1) if isinstance(first, ndarray) else first,), samples(operands[1:]))


@inline
def shape_of_all(operands: Any) -> Any:
    if len(operands) == 0:
        return ()
    first, rest = operands[0], shape_of_all(operands[1:])
    return common_shape(first.shape, rest) if isinstance(first, ndarray) else rest


@inline
def broadcast_all(operands: Any, shape: Any) -> Any:
    if len(operands) == 0:
        return ()
    first = operands[0]
    if isinstance(first, ndarray):
        first = first._with_axes(stretched(first._axes, shape))
    return tuple_concat((first,), broadcast_all(operands[1:], shape))


@inline
def column_votes(operands: Any) -> int:
    if len(operands) == 0:
        return 0
    first = operands[0]
    return (column_vote(first._axes) if isinstance(first, ndarray) else 0) + column_votes(operands[1:])


@inline
def array_count(operands: Any) -> int:
    if len(operands) == 0:
        return 0
    return array_count(operands[1:]) + (1 if isinstance(operands[0], ndarray) else 0)


def new_like(scalar: Any, shape: Any, operands: Any, is_cleared: bool = False) -> Any:
    """In Fortran's order if the operands are, as in numpy: it decides the order in which a sum adds up."""
    if len(shape) > 1 and column_votes(operands) > 0:
        return new_array(scalar, shape[::-1], is_cleared).T
    return new_array(scalar, shape, is_cleared)


def each(kernel: Any, *operands: Any) -> Any:
    return mapped(kernel, operands)._result()


@split
def mapped(kernel: Any, operands: Any) -> Any:
    """A new array. The kernel has no effect, and is tried once on samples."""
    return mapped_to(result_class(kernel, operands), kernel, operands)


def mapped_to(scalar: Any, kernel: Any, operands: Any) -> Any:
    shape = shape_of_all(operands)
    if array_count(operands) == 1:
        out = new_like(scalar, shape, operands)
        fill(out, kernel, operands)
        return out
    if not is_valid(shape):
        refuse_shapes(shapes_text(operands))
    out = new_like(scalar, shape, operands)
    fill(out, kernel, broadcast_all(operands, shape))
    return out


def apply(function: Any, operands: Any, out: Any, where: Any = ABSENT, casting: Const = "same_kind") -> Any:
    """A universal function. `where` is an array of booleans."""
    if out is None and where is ABSENT:
        return mapped(function._apply, operands)._result()
    scalar = result_class(function._apply, operands)
    if out is None:
        return mapped_to(scalar, masked(function._apply), tuple_concat((where, scalar._convert(0)), operands))._result()
    if isinstance(out, tuple) and len(out) == 1:
        return apply(function, operands, out[0], where, casting)
    check_output(out)
    check_result(function, scalar, out._type, casting)
    mask = () if where is ABSENT else (where,)
    shape = common_shape(shape_of_all(tuple_concat(operands, mask)), out.shape)
    if not is_valid(shape):
        refuse_shapes(shapes_text(tuple_concat(tuple_concat(operands, (out,)), mask)))
    if len(shape) != out.ndim or not stretches(shape, out.shape):
        refuse_output(shape_text(out.shape), shape_text(shape))
    if where is ABSENT:
        fill(out, function._apply, broadcast_all(all_apart(operands, out), out.shape))
    else:
        operands = all_apart(tuple_concat((where, out), operands), out)
        fill(out, masked(function._apply), broadcast_all(operands, out.shape))
    return out


@inline
def masked(kernel: Any) -> Any:
    return lambda wanted, old, *items: old._cast(kernel(*items)) if wanted else old


@inline
def check_output(out: Any) -> None:
    if not isinstance(out, ndarray):
        mistake(TypeError, "return arrays must be of ArrayType")
    if not out._writeable:
        mistake(ValueError, "output array is read-only")


@inline
def check_result(function: Const, scalar: Any, target: Any, casting: Const) -> None:
    if not can_cast(scalar, target, casting):
        mistake(
            TypeError,
            "Cannot cast ufunc '{!c}' output from dtype('{!c}') to dtype('{!c}') with casting rule '{!c}'",
            function,
            scalar,
            target,
            casting,
        )


@inline
def can_cast(source: Any, target: Any, casting: Const) -> bool:
    if not is_constant(casting):
        unsupported("`casting` must be known at compile time", "write it out, as in casting='unsafe'")
    if casting == "same_kind":
        return kind_rank(source) <= kind_rank(target)
    if casting == "safe":
        return promote(source, target) is target
    if casting == "no" or casting == "equiv":
        return source is target
    if casting != "unsafe":
        mistake(ValueError, "casting must be one of 'no', 'equiv', 'safe', 'same_kind', 'unsafe' (got '{!c}')", casting)
    return True


@inline
def kind_rank(scalar: Any) -> int:
    kind = scalar._kind
    return 0 if kind == "b" else 1 if kind == "u" else 2 if kind == "i" else 3 if kind == "f" else 4


@inline
def all_apart(operands: Any, out: Any) -> Any:
    return tuple_concat((apart(operands[0], out),), all_apart(operands[1:], out)) if len(operands) else ()


def apart(source: Any, out: Any) -> Any:
    """The source, or a copy of it if writing `out` could change an element before it is read."""
    if not isinstance(source, ndarray) or address_of(source._data) != address_of(out._data):
        return source
    if source._offset == out._offset and source._axes is out._axes and source._type is out._type:
        return source
    return source.copy()


def elsewhere(source: Any, out: Any) -> Any:
    """The source, or a copy of it if it shares memory with `out` at all."""
    return source.copy() if out is not None and address_of(source._data) == address_of(out._data) else source


@inline
def itself(item: Any) -> Any:
    return item


def copy_into(out: Any, source: Any) -> None:
    """From a scalar, or from an array of the same shape that does not overlap."""
    if needs_watch():
        with Watch("cast"):
            return copy_into(out, source)
    fill(out, itself, (source,))


def converted(array: Any, scalar: Any) -> Any:
    out = new_like(scalar, array.shape, (array,))
    copy_into(out, array)
    return out


@inline
def as_type(array: Any, scalar: Any) -> Any:
    return array if array._type is scalar else converted(array, scalar)


@cold
def shapes_text(operands: Any) -> str:
    if len(operands) == 0:
        return ""
    first = operands[0]
    return (shape_text(first.shape) if isinstance(first, ndarray) else "()") + " " + shapes_text(operands[1:])


@cold
def refuse_shapes(shapes: str) -> NoReturn:
    fail(ValueError, "operands could not be broadcast together with shapes " + shapes)


@cold
def refuse_output(found: str, wanted: str) -> NoReturn:
    fail(ValueError, f"non-broadcastable output operand with shape {found} doesn't match the broadcast shape {wanted}")
