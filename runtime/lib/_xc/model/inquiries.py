"""The builtins that ask one object for something."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.containers.tuples import VariableTuple
from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    address_of,
    class_of,
    float_bits,
    has_method,
    identity_of,
    inline,
    int_value,
    is_callable,
    is_fixed_tuple,
    is_identical,
    is_overridden,
    is_subclass,
    lang,
    mistake,
    split,
    unsigned_shr,
    wrapping_add,
    wrapping_mul,
)
from _xc.model.objects import method
from _xc.model.operators import binary
from _xc.numbers.big import Wide
from _xc.numbers.big_operators import plain_power


@lang("len")
@inline
@split
def len(container: Any, /) -> int:
    if not has_method(container, "__len__"):
        mistake(TypeError, "object of type '{}' has no len()", container)
    if not is_overridden(container, "__len__"):
        return container.__len__()
    length = to_index(container.__len__())
    if length < 0:
        fail(ValueError, "__len__() should return >= 0")
    return length


@inline
@split
def hash(subject: Any, /) -> int:
    if not has_method(subject, "__hash__"):
        mistake(TypeError, "unhashable type: '{}'", subject)
    result = subject.__hash__()
    if not is_overridden(subject, "__hash__"):
        return result
    if not isinstance(result, int):
        mistake(TypeError, "__hash__ method should return an integer")
    if isinstance(result, Wide):
        return result.__hash__()
    return -2 if result == -1 else int_value(result)


@split
def id(subject: Any, /) -> int:
    if subject is None or isinstance(subject, bool):
        return 1 if subject is None else 3 if subject else 5
    # These have no identity, and `is` compares what they hold. So their numbers come from that.
    if class_of(subject) is int:
        return mixed(1, subject)
    if class_of(subject) is float:
        return mixed(2, float_bits(subject))
    # One of these may be freed sooner than in CPython, and then only an equal one may get its number.
    if class_of(subject) is str or class_of(subject) is bytes:
        return mixed(address_of(subject._data) + (1 if isinstance(subject, str) else 2), subject.__hash__())
    if isinstance(subject, VariableTuple):
        number = mixed(5, address_of(subject._items))
        for item in subject:
            number = mixed(number, id(item))
        return number
    if class_of(subject) is complex:
        return mixed(mixed(3, id(subject.real)), id(subject.imag))
    if isinstance(subject, (range, slice)):
        return mixed(4, id((subject.start, subject.stop, subject.step)))
    if isinstance(subject, method):
        return mixed(address_of(subject), id(subject.__self__))
    if is_fixed_tuple(subject):
        return mixed(id(subject[1:]), id(subject[0])) if len(subject) else 7
    if isinstance(subject, type):
        # Counts as comparing the class, so that a statement which makes it twice is stopped.
        is_identical(subject, subject)
    return identity_of(subject)


def mixed(seed: int, number: int) -> int:
    """A number above every address, which two different pairs share about once in 2**61 times."""
    for _ in range(2):
        number = wrapping_mul(wrapping_add(number ^ unsigned_shr(number, 32), seed), 0x2545_F491_4F6C_DD1D)
    return unsigned_shr(number, 3) | (1 << 61)


@lang("abs")
@inline
def abs(number: Any, /) -> Any:
    if has_method(number, "__abs__"):
        return number.__abs__()
    mistake(TypeError, "bad operand type for abs(): '{}'", number)


@lang("round")
@inline
def round(number: Any, ndigits: Any = None) -> Any:
    if has_method(number, "__round__"):
        return number.__round__() if ndigits is None else number.__round__(ndigits)
    mistake(TypeError, "type {} doesn't define __round__ method", number)


@inline
def divmod(dividend: Any, divisor: Any, /) -> Any:
    return binary(dividend, divisor, "__divmod__", "__rdivmod__", "divmod()")


@inline
def pow(base: Any, exp: Const, mod: Any = None) -> Any:
    return plain_power(base, exp) if mod is None else power_modulo(base, exp, mod)


@split
def power_modulo(base: Any, exp: Any, mod: Any) -> Any:
    if has_method(base, "__pow__"):
        result = base.__pow__(exp, mod)
        if result is not NotImplemented:
            return result
    if isinstance(exp, float) or isinstance(mod, float):
        mistake(TypeError, "pow() 3rd argument not allowed unless all arguments are integers")
    mistake(TypeError, "unsupported operand type(s) for ** or pow(): '{}', '{}', '{}'", base, exp, mod)


@lang("callable")
@inline
def callable(subject: Any, /) -> bool:
    return is_callable(subject)


@lang("issubclass")
@inline
def issubclass(cls: Any, classes: Any, /) -> bool:
    if isinstance(cls, type):
        return is_subclass(cls, classes)
    mistake(TypeError, "issubclass() arg 1 must be a class")
