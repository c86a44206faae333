"""From one draw to an array of them, with parameters that broadcast."""

from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import Const, cold, inline, split, tuple_concat

from numpy._array import ndarray, new_array
from numpy._axes import common_shape, is_valid, stretches, to_shape
from numpy._conversion import NUMBERS, asarray
from numpy._dtype import scalar_type
from numpy._loops import array_count, broadcast_all, fill, shape_of_all
from numpy._scalars import generic
from numpy._shaping import elements


@split
def sampled(size: Any, dtype: Const, draw: Any, *parameters: Any) -> Any:
    """`draw(*parameters)` for each element. A parameter is one of Python's numbers, or an array."""
    if size is None and array_count(parameters) == 0:
        return draw(*parameters)
    shape = shape_of_all(parameters) if size is None else to_shape(size)
    if size is None and not is_valid(shape):
        refuse_parameters()
    return filled_by(new_array(scalar_type(dtype), shape), draw, parameters)


def filled_by(out: Any, draw: Any, parameters: Any) -> Any:
    shape = common_shape(shape_of_all(parameters), out.shape)
    if len(shape) != out.ndim or not stretches(shape, out.shape):
        refuse_parameters()
    scalar = out._type
    fill(out, lambda *items: scalar._of(draw(*plain(items))), broadcast_all(parameters, out.shape))
    return out


@cold
def refuse_parameters() -> NoReturn:
    fail(ValueError, "shape mismatch: objects cannot be broadcast to a single shape")


@inline
def plain(items: Any) -> Any:
    if len(items) == 0:
        return ()
    first = items[0]
    return tuple_concat((first._value_ if isinstance(first, generic) else first,), plain(items[1:]))


@split
def real(parameter: Any) -> Any:
    return float(parameter) if isinstance(parameter, NUMBERS) else asarray(parameter, float)


@split
def whole(parameter: Any) -> Any:
    return int(parameter) if isinstance(parameter, NUMBERS) else asarray(parameter, int)


def is_ever(condition: Any) -> bool:
    """Of a `bool`, or of an array of them."""
    return any(elements(condition)) if isinstance(condition, ndarray) else bool(condition)


def check_finite(numbers: Any, complaint: str) -> None:
    if is_ever(numbers - numbers != 0.0):
        fail(OverflowError, complaint)


def not_negative(parameter: Any, name: str) -> Any:
    numbers = real(parameter)
    if is_ever(numbers < 0.0):
        fail(ValueError, name + " < 0")
    return numbers


def positive(parameter: Any, name: str) -> Any:
    numbers = real(parameter)
    if is_ever(numbers <= 0.0):
        fail(ValueError, name + " <= 0")
    return numbers
