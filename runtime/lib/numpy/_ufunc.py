"""Universal functions. Each is a class, so that it is part of the types, and calling it applies it.

`_apply` takes scalars or Python's numbers and gives a scalar. It picks the type to compute in with `_loop`, and hands
the raw numbers to `_integer`, `_float` or `_complex`.
"""

from typing import Any, NoReturn

from _xc.intrinsics import ABSENT, Const, inline, mistake, split, tuple_concat, unsupported

from numpy._arithmetic import multiply, power, scalar_power
from numpy._array import ndarray
from numpy._axes import Axis, filled
from numpy._comparisons import equal, not_equal
from numpy._conversion import NUMBERS, asarray, is_operand, operand
from numpy._dtype import inexact_type, promote, scalar_type, weak_type
from numpy._errors import Watch, may_raise, needs_watch, note_step
from numpy._loops import apply
from numpy._outputs import apply_at, call
from numpy._reductions import accumulate, reduce
from numpy._scalars import bool_


class ufunc:
    @classmethod
    @inline
    def _loop(cls, common: Any) -> Any:
        return common

    @classmethod
    def _integer(cls, scalar: Any, *raw: Any) -> NoReturn:
        cls._refuse()

    _float = _integer

    @classmethod
    def _complex(cls, scalar: Any, *raw: Any) -> NoReturn:
        unsupported("this numpy function is not supported for complex numbers", "apply it to .real and .imag")

    @classmethod
    def _refuse(cls) -> NoReturn:
        mistake(
            TypeError,
            "ufunc '{!c}' not supported for the input types, and the inputs could not be safely coerced to any "
            "supported types according to the casting rule ''safe''",
            cls,
        )


class Unary(ufunc):
    @inline
    @split
    def __new__(
        cls, x: Any, /, out: Any = None, *, where: Any = ABSENT, dtype: Const = None, casting: Const = "same_kind"
    ) -> Any:
        if needs_watch():
            with Watch(cls.__name__):
                return cls(x, out, where=where, dtype=dtype, casting=casting)
        if where is not ABSENT or dtype is not None:
            return call(cls, (x,), out, where, dtype, casting)
        if isinstance(x, NUMBERS) and out is None:
            return cls._apply(x)
        return apply(cls, (operand(x),), out, ABSENT, casting)

    @classmethod
    @inline
    def _operate(cls, x: Any) -> Any:
        if needs_watch():
            with Watch(cls.__name__) as watch:
                watch._is_on_scalars = isinstance(x, NUMBERS)
                return cls(x)
        return cls(x)

    @classmethod
    def at(cls, a: Any, indices: Any, /) -> None:
        apply_at(cls, a, indices, ())

    @classmethod
    @inline
    def _apply(cls, x: Any) -> Any:
        scalar = cls._loop(scalar_type(weak_type(x)))
        raw = scalar._convert(x)._value_
        if scalar._kind == "f":
            result = cls._float(scalar, raw)
        else:
            result = cls._complex(scalar, raw) if scalar._kind == "c" else cls._integer(scalar, raw)
        if may_raise():
            note_step(cls, raw, raw, result)
        return result


class Binary(ufunc):
    @inline
    @split
    def __new__(
        cls,
        x: Any,
        y: Any,
        /,
        out: Any = None,
        *,
        where: Any = ABSENT,
        dtype: Const = None,
        casting: Const = "same_kind",
    ) -> Any:
        if needs_watch():
            with Watch(cls.__name__):
                return cls(x, y, out, where=where, dtype=dtype, casting=casting)
        if where is not ABSENT or dtype is not None:
            return call(cls, (x, y), out, where, dtype, casting)
        if isinstance(x, NUMBERS) and isinstance(y, NUMBERS) and out is None:
            return cls._apply(x, y)
        return apply(cls, (operand(x), operand(y)), out, ABSENT, casting)

    @classmethod
    @inline
    def _apply(cls, x: Any, y: Any) -> Any:
        scalar = cls._loop(scalar_type(promote(weak_type(x), weak_type(y))))
        a, b = scalar._convert(x)._value_, scalar._convert(y)._value_
        if scalar._kind == "f":
            result = cls._float(scalar, a, b)
        else:
            result = cls._complex(scalar, a, b) if scalar._kind == "c" else cls._integer(scalar, a, b)
        if may_raise():
            note_step(cls, a, b, result)
        return result

    @classmethod
    @inline
    @split
    def _operate(cls, x: Any, y: Any) -> Any:
        """As an operator, which leaves operands that it does not know to their own methods."""
        if needs_watch():
            with Watch(cls.__name__) as watch:
                watch._is_on_scalars = isinstance(x, NUMBERS) and isinstance(y, NUMBERS)
                return cls._operate(x, y)
        if isinstance(x, NUMBERS) and isinstance(y, NUMBERS):
            return scalar_power._apply(x, y) if cls is power else cls._apply(x, y)
        if is_operand(x) and is_operand(y):
            if cls is multiply and not isinstance(x, ndarray) and not isinstance(y, ndarray):
                # A scalar times a sequence repeats it.
                return NotImplemented
            if cls is power and isinstance(x, ndarray) and x._type is bool_ and isinstance(y, int):
                unsupported("the dtype of a power of booleans depends on the exponent", "convert with astype(int)")
            return apply(cls, (operand(x), operand(y)), None)
        if isinstance(x, ndarray) and (cls is equal or cls is not_equal):
            unsupported("an array can be compared only with numbers and arrays", "to test for None, write `is None`")
        return NotImplemented

    @classmethod
    def at(cls, a: Any, indices: Any, b: Any, /) -> None:
        apply_at(cls, a, indices, (b,))

    @classmethod
    def reduce(
        cls,
        array: Any,
        axis: Any = 0,
        dtype: Const = None,
        out: Any = None,
        keepdims: Const = False,
        initial: Any = ABSENT,
        where: Any = ABSENT,
    ) -> Any:
        return reduce(cls, asarray(array), axis, dtype, keepdims, out, initial, where)

    @classmethod
    def accumulate(cls, array: Any, axis: Any = 0, dtype: Const = None, out: Any = None) -> Any:
        return accumulate(cls, asarray(array), axis, dtype, out)

    @classmethod
    def outer(cls, x: Any, y: Any, /, *, out: Any = None) -> Any:
        first, second = asarray(x), asarray(y)
        return cls(first._with_axes(tuple_concat(first._axes, filled(second._axes, Axis(1, 0)))), second, out)


class Inexact:
    """Computes in floats."""

    @classmethod
    @inline
    def _loop(cls, common: Any) -> Any:
        return inexact_type(common)
