"""Attributes by name: `getattr` and its kin, and the hooks for a name that is computed."""

from typing import Any, NoReturn

from _xc.binary.octets import byte_at
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    ABSENT,
    Const,
    assign_attribute,
    call_special,
    class_of,
    cold,
    delete_attribute,
    exact_add,
    get_attribute,
    inline,
    is_constant,
    is_overridden,
    lang,
    make,
    memory_length,
    mistake,
    never_inline,
    reading_may_raise,
    split,
    unsupported,
    value,
)
from _xc.model.objects import module

SPACE = 32


@value(distinct=True)
class NamePattern:
    """A computed name, with how it is known to start and to end."""

    text: Any
    prefix: Const
    suffix: Const


@lang("getattr")
@inline
def getattr(subject: Any, name: Const, default: Any = ABSENT, /) -> Any:
    require_name(name)
    if default is ABSENT:
        return get_attribute(subject, name)
    if not reading_may_raise(subject, name):
        return get_attribute(subject, name, default)
    try:
        return get_attribute(subject, name, default)
    except AttributeError:
        return default


@lang("hasattr")
@inline
def hasattr(subject: Any, name: Const, /) -> bool:
    require_name(name)
    if not reading_may_raise(subject, name):
        return get_attribute(subject, name, ABSENT) is not ABSENT
    try:
        return get_attribute(subject, name, ABSENT) is not ABSENT
    except AttributeError:
        return False


@lang("setattr")
@inline
def setattr(subject: Any, name: Const, item: Any, /) -> None:
    require_name(name)
    assign_attribute(subject, name, item)


@lang("delattr")
@inline
@split
def delattr(subject: Any, name: Const, /) -> None:
    require_name(name)
    if is_overridden(subject, "__delattr__"):
        call_special(subject, "__delattr__", name.text if isinstance(name, NamePattern) else name)
    else:
        delete_attribute(subject, name)


@lang("vars")
@inline
@split
def vars(subject: Any = ABSENT, /) -> Any:
    if subject is ABSENT:
        unsupported("a function's variables cannot be listed", "keep the values in a dict")
    if isinstance(subject, (int, float, str, bytes, tuple)) or class_of(subject) in (list, dict, set, object):
        fail(TypeError, "vars() argument must have __dict__ attribute")
    return subject.__dict__


@inline
def require_name(name: Const) -> None:
    if not isinstance(name, (str, NamePattern)):
        mistake(TypeError, "attribute name must be string, not '{}'", name)


@lang("name_with_pattern")
@inline
def name_with_pattern(text: Const, prefix: Const, suffix: Const) -> Any:
    return text if is_constant(text) or not isinstance(text, str) else make(NamePattern, text, prefix, suffix)


@lang("pattern_of_name")
@inline
def pattern_of_name(name: Any) -> Any:
    if isinstance(name, NamePattern):
        return name
    if isinstance(name, str):
        return make(NamePattern, str.__str__(name), "", "")
    fail(TypeError, "attribute name must be string, not '" + class_of(name).__name__ + "'")


@lang("position_of_name")
@never_inline
def position_of_name(name: str, served: str, barred: str) -> int:
    """Each name in the two lists ends with a space. One that is not served has the position after the last."""
    position, is_served = search(name, served)
    if not is_served and (search(name, barred)[1] or (name.startswith("__") and name.endswith("__"))):
        stop_unsupported("the attribute '" + name + "' cannot be reached by a computed name")
    return position


def search(name: str, names: str) -> Any:
    wanted, listed = name._data, names._data
    position, matched = 0, 0
    for index in range(memory_length(listed)):
        byte = byte_at(listed, index)
        if byte == SPACE:
            if matched == memory_length(wanted):
                return position, True
            position, matched = exact_add(position, 1), 0
        elif 0 <= matched < memory_length(wanted) and byte_at(wanted, matched) == byte:
            matched = exact_add(matched, 1)
        else:
            matched = -1
    return position, False


@lang("no_attribute")
@cold
def no_attribute(owner: Any, name: str) -> NoReturn:
    if isinstance(owner, module):
        subject = "module '" + owner.__name__ + "'"
    elif isinstance(owner, type):
        subject = "type object '" + owner.__name__ + "'"
    else:
        subject = "'" + class_of(owner).__name__ + "' object"
    fail(AttributeError, subject + " has no attribute '" + name + "'")
