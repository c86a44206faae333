"""`FloatingPointError` from the element-wise functions, in the kernel of a script whose `seterr` asks for it."""

from typing import Any, NoReturn

from _xc.floats import is_nan
from _xc.intrinsics import ABSENT, Const, cold, float_abs, inline, tuple_concat
from _xc.limits import stop_unsupported
from _xc.raising import fail

from numpy._arithmetic import add, divide, floor_divide, fmod, multiply, power, reciprocal, remainder, square, subtract
from numpy._conversion import NUMBERS, operand
from numpy._elementary import arctanh, exp, exp2, log, log1p, log2, log10
from numpy._loops import mapped_to
from numpy._scalars import complex128, float32, uint8

DIVIDE = 1
OVER = 2
UNDER = 4
INVALID = 8
INFINITY = 1e999

# The kinds of error that raise. It stays `None` in any other program, which then has none of this code.
raising = None


def raise_for(kinds: int) -> None:
    global raising
    raising = kinds


@inline
def may_raise() -> bool:
    return raising is not None


def silenced(all: Const, divide: Const, over: Const, under: Const, invalid: Const) -> int:
    """The kinds that go on raising, after `seterr` with modes that do not raise."""
    named = (divide is not None) * DIVIDE | (over is not None) * OVER | (under is not None) * UNDER
    return 0 if all is not None else (raising or 0) & ~(named | (invalid is not None) * INVALID)


def require_unchanged(kinds: int) -> None:
    if kinds != raising:
        stop_unsupported("a kernel cannot change the script's np.seterr: use np.errstate")


def check(function: Any, inputs: Any, where: Any, is_operator: bool) -> None:
    """Works the results out beforehand, only to see what goes wrong."""
    if not raising:
        return
    are_scalars = is_operator and isinstance(inputs[0], NUMBERS) and isinstance(inputs[-1], NUMBERS)
    operands = tuple_concat((True if where is ABSENT else operand(where),), as_operands(inputs))
    errors = mapped_to(
        uint8, lambda wanted, *items: uint8._of(error_of(function, items, are_scalars) if wanted else 0), operands
    )
    found = 0
    for error in errors.reshape(-1):
        found |= error._value_
    if found & (raising or 0):
        report(found & (raising or 0), ("scalar " if are_scalars else "") + function.__name__)


@inline
def as_operands(inputs: Any) -> Any:
    return tuple_concat((operand(inputs[0]),), as_operands(inputs[1:])) if len(inputs) else ()


def error_of(function: Any, items: Any, are_scalars: bool) -> int:
    result = function._apply(*items)
    if result._kind in "bc" or isinstance(items[0], (complex, complex128)):
        return 0
    first, last, found = float(items[0]), float(items[-1]), float(result)
    if result._kind != "f":
        if function is floor_divide or function is remainder or function is fmod:
            return DIVIDE if last == 0.0 else 0
        return OVER if are_scalars and has_wrapped(function, first, last, found) else 0
    if is_nan(first) or is_nan(last):
        return 0
    if is_nan(found):
        return INVALID
    if float_abs(first) == INFINITY or float_abs(last) == INFINITY:
        return 0
    if float_abs(found) == INFINITY:
        return DIVIDE if is_pole(function, first, last) else OVER
    least = 1.1754943508222875e-38 if isinstance(result, float32) else 2.2250738585072014e-308
    return UNDER if float_abs(found) < least and first != 0.0 and last != 0.0 and can_underflow(function) else 0


def has_wrapped(function: Any, first: float, last: float, found: float) -> bool:
    if function is not add and function is not subtract and function is not multiply:
        return False
    exact = first + last if function is add else first - last if function is subtract else first * last
    return float_abs(exact - found) > 1e-9 * (float_abs(first) + float_abs(last) + float_abs(exact))


def is_pole(function: Any, first: float, last: float) -> bool:
    if function is divide or function is floor_divide or function is reciprocal:
        return last == 0.0
    is_logarithm = function is log or function is log2 or function is log10 or function is log1p
    return is_logarithm or function is arctanh or (function is power and first == 0.0)


def can_underflow(function: Any) -> bool:
    scales = function is multiply or function is divide or function is square or function is reciprocal
    return scales or function is power or function is exp or function is exp2


@cold
def report(kinds: int, name: str) -> NoReturn:
    what = "divide by zero" if kinds & DIVIDE else "overflow" if kinds & OVER else "underflow" if kinds & UNDER else ""
    fail(FloatingPointError, (what or "invalid value") + " encountered in " + name)
