"""Universal functions. Each is a class, so that it is part of the types, and calling it applies it.

`_apply` takes scalars or Python's numbers and gives a scalar. It picks the type to compute in with `_loop`, and hands
the raw numbers to `_integer`, `_float` or `_complex`.
"""

from typing import Any, NoReturn

from _xc.intrinsics import inline, mistake, split, unsupported
from _xc.wide import WideInteger

from numpy._dtype import inexact_type, promote, scalar_type, weak_type
from numpy._scalars import generic

NUMBERS = (generic, int, float, complex, WideInteger)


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
    def __new__(cls, x: Any, /) -> Any:
        return cls._apply(x)

    @classmethod
    @inline
    def _apply(cls, x: Any) -> Any:
        scalar = cls._loop(scalar_type(weak_type(x)))
        raw = scalar._convert(x)._value_
        if scalar._kind == "f":
            return cls._float(scalar, raw)
        return cls._complex(scalar, raw) if scalar._kind == "c" else cls._integer(scalar, raw)


class Binary(ufunc):
    @inline
    @split
    def __new__(cls, x: Any, y: Any, /) -> Any:
        return cls._apply(x, y)

    @classmethod
    @inline
    def _apply(cls, x: Any, y: Any) -> Any:
        scalar = cls._loop(scalar_type(promote(weak_type(x), weak_type(y))))
        a, b = scalar._convert(x)._value_, scalar._convert(y)._value_
        if scalar._kind == "f":
            return cls._float(scalar, a, b)
        return cls._complex(scalar, a, b) if scalar._kind == "c" else cls._integer(scalar, a, b)

    @classmethod
    @inline
    @split
    def _operate(cls, x: Any, y: Any) -> Any:
        """As an operator, which leaves operands that it does not know to their own methods."""
        if isinstance(x, NUMBERS) and isinstance(y, NUMBERS):
            return cls._apply(x, y)
        return NotImplemented


class Inexact:
    """Computes in floats."""

    @classmethod
    @inline
    def _loop(cls, common: Any) -> Any:
        return inexact_type(common)
