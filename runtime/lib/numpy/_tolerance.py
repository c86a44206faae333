"""Near equality, and what to do about nans and infinities."""

from typing import Any

from _xc.intrinsics import Const, is_constant, unsupported

from numpy import _errors
from numpy._conversion import asarray, operand
from numpy._dtype import finfo, promote, scalar_type, weak_type
from numpy._elementary import isfinite, isinf, isnan
from numpy._loops import each


def isclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: Any = False) -> Any:
    if _errors.needs_watch():
        with _errors.Watch("isclose", _errors.INVALID, _errors.EVERY_KIND):
            return isclose(a, b, rtol, atol, equal_nan)
    return each(is_near, operand(a), operand(b), rtol, atol, bool(equal_nan))


def is_near(a: Any, b: Any, relative: Any, absolute: Any, equal_nan: bool) -> Any:
    scalar = scalar_type(promote(promote(weak_type(a), weak_type(b)), float))
    x, y = scalar._convert(a), scalar._convert(b)
    return (abs(x - y) <= absolute + relative * abs(y)) & isfinite(y) | (x == y) | isnan(x) & isnan(y) & equal_nan


def allclose(a: Any, b: Any, rtol: Any = 1e-5, atol: Any = 1e-8, equal_nan: Any = False) -> bool:
    return bool(asarray(isclose(a, b, rtol, atol, equal_nan)).all())


def array_equal(a1: Any, a2: Any) -> bool:
    first, second = asarray(a1), asarray(a2)
    return first.shape == second.shape and bool(asarray(first == second).all())


def nan_to_num(x: Any, *, nan: Any = 0.0, posinf: Any = None, neginf: Any = None) -> Any:
    return each(finite, asarray(x), nan, posinf, neginf)


def finite(x: Any, nan: Any, posinf: Any, neginf: Any) -> Any:
    if x._kind in "biu":
        return x
    most = finfo(x.dtype).max
    if isinf(x):
        return (
            x._convert(most if posinf is None else posinf) if x > 0 else x._convert(-most if neginf is None else neginf)
        )
    return x._convert(nan) if isnan(x) else x


class errstate:
    """xc prints none of numpy's warnings, so it can silence only what a host script has asked to raise."""

    def __init__(
        self, *, all: Const = None, divide: Const = None, over: Const = None, under: Const = None, invalid: Const = None
    ) -> None:
        require_quiet(all, divide, over, under, invalid)
        if _errors.may_raise():
            self._other = _errors.silenced(all, divide, over, under, invalid)

    def __enter__(self) -> None:
        self._swap()

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        self._swap()

    def _swap(self) -> None:
        kinds = _errors.raising
        if kinds is not None:
            _errors.raise_for(self._other)
            self._other = kinds


def seterr(
    all: Const = None, divide: Const = None, over: Const = None, under: Const = None, invalid: Const = None
) -> None:
    require_quiet(all, divide, over, under, invalid)
    if _errors.may_raise():
        _errors.require_unchanged(_errors.silenced(all, divide, over, under, invalid))


def require_quiet(all: Const, divide: Const, over: Const, under: Const, invalid: Const) -> None:
    if not (is_quiet(all) and is_quiet(divide) and is_quiet(over) and is_quiet(under) and is_quiet(invalid)):
        unsupported("numpy's floating-point errors can only be ignored", "test the result with np.isfinite()")


def is_quiet(mode: Const) -> bool:
    return mode is None or (is_constant(mode) and (mode == "ignore" or mode == "warn"))
