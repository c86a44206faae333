"""Applying a user's function over arrays."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import split, tuple_concat, unsupported

from numpy._array import new_array
from numpy._axes import is_valid
from numpy._conversion import NUMBERS, asarray
from numpy._dtype import scalar_type, weak_type
from numpy._loops import broadcast_all, fill, refuse_shapes, shape_of_all, shapes_text
from numpy._selecting import where


class vectorize:
    def __init__(self, pyfunc: Any, otypes: Any = None) -> None:
        self.pyfunc = pyfunc
        self._types = otypes

    def __call__(self, *arguments: Any) -> Any:
        operands = arrays(arguments)
        shape = shape_of_all(operands)
        if not is_valid(shape):
            refuse_shapes(shapes_text(operands))
        if self._types is not None:
            return self._mapped(scalar_type(self._types[0]), operands, shape)
        if 0 in shape:
            fail(ValueError, "cannot call `vectorize` on size 0 inputs unless `otypes` is set")
        # As in numpy, the first result decides the dtype.
        return self._mapped(type_of(self.pyfunc(*firsts(operands))), operands, shape)

    @split
    def _mapped(self, scalar: Any, operands: Any, shape: Any) -> Any:
        out = new_array(scalar, shape)
        fill(out, lambda *items: scalar._assigned(self.pyfunc(*plain(items))), broadcast_all(operands, shape))
        return out


@split
def type_of(result: Any) -> Any:
    if not isinstance(result, NUMBERS):
        unsupported("vectorize() takes a function that returns one number", "use a list comprehension")
    return scalar_type(weak_type(result))


def arrays(items: Any) -> Any:
    return tuple_concat((asarray(items[0]),), arrays(items[1:])) if len(items) else ()


def firsts(operands: Any) -> Any:
    return tuple_concat((operands[0].flat[0],), firsts(operands[1:])) if len(operands) else ()


def plain(items: Any) -> Any:
    return tuple_concat((items[0].item(),), plain(items[1:])) if len(items) else ()


def select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    if not isinstance(condlist, tuple) or not isinstance(choicelist, tuple):
        unsupported("select() needs its conditions and choices written out in the call", "or use np.where()")
    if len(condlist) != len(choicelist):
        fail(ValueError, "list of cases must be same length as list of conditions")
    rest = select(condlist[1:], choicelist[1:], default) if len(condlist) > 1 else default
    if len(condlist) > 1 and isinstance(choicelist[0], NUMBERS) != isinstance(choicelist[-1], NUMBERS):
        unsupported("select() needs choices that are all arrays or all numbers", "use np.full_like() or np.where()")
    return where(condlist[0], choicelist[0], rest)
