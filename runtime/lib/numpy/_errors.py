"""`FloatingPointError`, in the kernel of a script whose `seterr` asks for it.

As in numpy, each step of an operation sets flags, and they are looked at once its result is written.
"""

from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import Const, class_of, cold, float_abs, inline, shared
from _xc.numbers.floats import is_nan

from numpy._arithmetic import (
    absolute,
    add,
    divide,
    floor_divide,
    fmod,
    multiply,
    negative,
    power,
    reciprocal,
    remainder,
    scalar_power,
    square,
    subtract,
)
from numpy._elementary import arctanh, exp, exp2, log, log1p, log2, log10
from numpy._scalars import float32, generic, uint32, uint64

DIVIDE = 1
OVER = 2
UNDER = 4
INVALID = 8
EVERY_KIND = 15
INFINITY = 1e999
LEAST_SINGLE = 1.1754943508222875e-38
LEAST_DOUBLE = 2.2250738585072014e-308

# The outermost operation that is under way.
watch = None
# The kinds of error that raise, and four bits higher those whose mode is `call`, `log` or `print`.
# It stays `None` in any other program, which then has none of this code.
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
    return 0 if all is not None else (raising or 0) & ~((named | (invalid is not None) * INVALID) * 0x11)


def require_unchanged(kinds: int) -> None:
    if kinds != raising:
        stop_unsupported("a kernel cannot change the script's np.seterr: use np.errstate")


@inline
def needs_watch() -> bool:
    """An operation that finds this true runs itself again, inside a `Watch`."""
    return raising is not None and watch is None


@shared
class Watch:
    """numpy does not report the kinds in `ignored`. For those in `doubted` it takes other steps, and so may differ."""

    def __init__(self, name: str, ignored: int = 0, doubted: int = 0) -> None:
        self._name, self._ignored, self._doubted = name, ignored, doubted
        self._found = self._suspected = 0
        self._is_on_scalars = False

    def __enter__(self) -> Any:
        global watch
        self._outer, watch = watch, self
        return self

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        global watch
        watch = self._outer
        wanted = (raising or 0) & ~(self._ignored * 0x11) if kind is None else 0
        if (self._found | self._suspected) & wanted >> 4:
            refuse_mode()
        if self._found & wanted & ~self._doubted:
            report(self._found & wanted & ~self._doubted, "scalar " * self._is_on_scalars + self._name)
        if (self._found | self._suspected) & wanted:
            stop_unsupported(f"xc cannot tell whether np.seterr makes numpy raise in {self._name}: use np.errstate")


def note_step(function: Any, first: Any, last: Any, result: Any) -> None:
    """The operands are raw numbers, and the same one if the function is unary."""
    current = watch
    if current is None or result._kind == "b":
        return
    if isinstance(first, complex) or result._kind == "c":
        current._suspected |= complex_suspicions(function, complex(first), complex(last), complex(result))
    elif result._kind == "f":
        least = LEAST_SINGLE if isinstance(result, float32) else LEAST_DOUBLE
        current._found |= real_error(function, float(first), float(last), float(result), least)
    elif function is floor_divide or function is remainder or function is fmod:
        current._found |= DIVIDE if last == 0 else 0
        is_flipped = function is floor_divide and result._kind == "i" and last == -1 and first < 0
        current._found |= OVER if is_flipped and result._value_ < 0 else 0
    elif current._is_on_scalars and has_wrapped(
        function, float(result._of(first)), float(result._of(last)), float(result)
    ):
        current._found |= OVER


def note_cast(source: Any, result: Any) -> None:
    if isinstance(source, generic) and source._kind not in "fc":
        return
    number, found = float(source.real), float(result)
    if result._kind == "f":
        is_tiny = float_abs(found) < LEAST_SINGLE and found != number and isinstance(source, generic)
        kinds = OVER if float_abs(found) == INFINITY != float_abs(number) else UNDER if is_tiny else 0
    else:
        # The sizes in which x86-64 converts.
        limit = 9223372036854775808.0 if result._size == 8 or class_of(result) is uint32 else 2147483648.0
        fits = (number == -limit or number > -limit - 1.0) and number < limit * (2 if class_of(result) is uint64 else 1)
        kinds = 0 if fits else INVALID
    current = watch
    # One of Python's numbers is converted before the operation begins.
    if current is not None and (isinstance(source, generic) or current._ignored):
        current._found |= kinds
    elif kinds & (raising or 0):
        report(kinds, "cast")
    elif kinds & (raising or 0) >> 4:
        refuse_mode()


def real_error(function: Any, first: float, last: float, found: float, least: float) -> int:
    if is_nan(first) or is_nan(last):
        return 0
    if is_nan(found):
        return INVALID
    if float_abs(first) == INFINITY or float_abs(last) == INFINITY:
        return 0
    if float_abs(found) == INFINITY:
        return DIVIDE if is_pole(function, first, last) else OVER
    if float_abs(found) >= least or first == 0.0 or last == 0.0 or not can_underflow(function):
        return 0
    # A result that is small and still exact is no underflow.
    undone = found / last if function is multiply else found * last if function is divide else INFINITY
    return 0 if undone == first and (function is not multiply or found / first == last) else UNDER


def complex_suspicions(function: Any, first: complex, last: complex, found: complex) -> int:
    is_finite = float_abs(found.real) < INFINITY and float_abs(found.imag) < INFINITY
    kinds = 0 if is_finite or first != first or last != last else DIVIDE | OVER | INVALID
    if function is add or function is subtract:
        return kinds
    is_tiny = least_part(first) * least_part(last) < LEAST_DOUBLE or least_part(found) < LEAST_DOUBLE
    return kinds | (UNDER if is_tiny or (function is exp and found == 0) else 0)


def least_part(number: complex) -> float:
    """Of those that are not zero."""
    return min(float_abs(number.real) or 1.0, float_abs(number.imag) or 1.0)


def has_wrapped(function: Any, first: float, last: float, found: float) -> bool:
    if function is negative or function is absolute:
        return found != (-first if function is negative else float_abs(first))
    if function is not add and function is not subtract and function is not multiply:
        return False
    exact = first + last if function is add else first - last if function is subtract else first * last
    return float_abs(exact - found) > 1e-9 * (float_abs(first) + float_abs(last) + float_abs(exact))


def is_pole(function: Any, first: float, last: float) -> bool:
    if function is divide or function is floor_divide or function is reciprocal:
        return last == 0.0
    is_logarithm = function is log or function is log2 or function is log10 or function is log1p
    return is_logarithm or function is arctanh or ((function is power or function is scalar_power) and first == 0.0)


def can_underflow(function: Any) -> bool:
    scales = function is multiply or function is divide or function is square or function is reciprocal
    return scales or function is power or function is scalar_power or function is exp or function is exp2


@cold
def refuse_mode() -> NoReturn:
    stop_unsupported("a kernel can follow only np.seterr's modes 'raise', 'warn' and 'ignore'")


@cold
def report(kinds: int, name: str) -> NoReturn:
    what = "divide by zero" if kinds & DIVIDE else "overflow" if kinds & OVER else "underflow" if kinds & UNDER else ""
    fail(FloatingPointError, (what or "invalid value") + " encountered in " + name)
