"""The builtins that ask one object for something."""

from typing import Any

from _xc.indexing import to_index
from _xc.intrinsics import (
    ABSENT,
    Const,
    address_of,
    get_attribute,
    has_method,
    inline,
    int_value,
    is_callable,
    is_constant,
    is_overridden,
    is_subclass,
    mistake,
    split,
    unsupported,
)
from _xc.operators import binary
from _xc.raising import fail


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
    return -2 if result == -1 else int_value(result)


@split
def id(subject: Any, /) -> int:
    if subject is None or isinstance(subject, bool):
        return 1 if subject is None else 3 if subject else 5
    if isinstance(subject, (int, float, str, bytes, tuple, complex, range, slice)):
        unsupported("numbers, strings and tuples have no identity, so they have no `id`", "use the value itself")
    return address_of(subject)


@inline
def abs(number: Any, /) -> Any:
    if has_method(number, "__abs__"):
        return number.__abs__()
    mistake(TypeError, "bad operand type for abs(): '{}'", number)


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
    return base**exp if mod is None else power_modulo(base, exp, mod)


@split
def power_modulo(base: Any, exp: Any, mod: Any) -> Any:
    if has_method(base, "__pow__"):
        result = base.__pow__(exp, mod)
        if result is not NotImplemented:
            return result
    if isinstance(exp, float) or isinstance(mod, float):
        mistake(TypeError, "pow() 3rd argument not allowed unless all arguments are integers")
    mistake(TypeError, "unsupported operand type(s) for ** or pow(): '{}', '{}', '{}'", base, exp, mod)


@inline
def callable(subject: Any, /) -> bool:
    return is_callable(subject)


@inline
def issubclass(cls: Any, classes: Any, /) -> bool:
    if isinstance(cls, type):
        return is_subclass(cls, classes)
    mistake(TypeError, "issubclass() arg 1 must be a class")


@inline
def getattr(subject: Any, name: Const, default: Any = ABSENT, /) -> Any:
    require_literal_name(name)
    if default is ABSENT:
        return get_attribute(subject, name)
    try:
        return get_attribute(subject, name, default)
    except AttributeError:
        return default


@inline
def hasattr(subject: Any, name: Const, /) -> bool:
    require_literal_name(name)
    try:
        return get_attribute(subject, name, ABSENT) is not ABSENT
    except AttributeError:
        return False


@inline
def setattr(subject: Any, name: Const, item: Any, /) -> None:
    require_literal_name(name)
    subject.__setattr__(name, item)


@inline
def require_literal_name(name: Const) -> None:
    if not isinstance(name, str):
        mistake(TypeError, "attribute name must be string, not '{}'", name)
    if not is_constant(name):
        unsupported("an attribute's name cannot be computed", "write it as a literal, or keep the values in a dict")
