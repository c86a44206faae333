"""The hooks for displays and `class` statements."""

from typing import Any

from _xc.containers.tuples import tuple_from
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    Const,
    buffer_get,
    buffer_length,
    has_method,
    has_own_value,
    inline,
    is_constant,
    lang,
    unsupported,
)


@lang("dict_from")
def dict_from(keys: Any, values: Any) -> Any:
    result = dict()
    for index in range(buffer_length(keys)):
        result._store(buffer_get(keys, index), buffer_get(values, index))
    return result


@lang("add_mapping")
@inline
def add_mapping(target: Any, mapping: Any) -> None:
    target._merge(mapping)


@lang("set_from")
def set_from(items: Any) -> Any:
    return set(tuple_from(items))


@lang("dispatch")
def dispatch() -> None:
    """Never called. It names the code that the compiler writes to choose among the members of a wide union."""


@lang("require_base")
@inline
def require_base(actual: Any, expected: Any) -> None:
    if actual is not expected:
        if is_constant(actual):
            unsupported("a base class must be known at compile time", "give each class a name of its own")
        stop_unsupported("a base class must be known at compile time: give each class a name of its own")


@lang("require_first_run")
@inline
def require_first_run(has_run: bool, reason: Const) -> None:
    if has_run:
        stop_unsupported(reason)


@lang("require_special_method")
@inline
def require_special_method(cls: Any, name: Const) -> None:
    if not has_own_value(cls, name):
        unsupported("whether a class has '" + name + "' must be known at compile time", "define it on every path")


@lang("require_same_class")
@inline
def require_same_class(decorated: Any, original: Any) -> None:
    if decorated is not original:
        unsupported("the decorator of a class in a function must return that class", "move the class to the top level")


@lang("name_descriptor")
@inline
def name_descriptor(member: Any, owner: Any, name: str) -> None:
    if has_method(member, "__set_name__"):
        member.__set_name__(owner, name)
