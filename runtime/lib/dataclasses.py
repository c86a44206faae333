"""Functions on dataclasses. The frontend writes their methods, in `expand/dataclass.rs`."""

from copy import deepcopy
from typing import Any, NoReturn

from _xc.control.arguments import store_each
from _xc.intrinsics import (
    Const,
    class_of,
    form,
    fresh,
    get_attribute,
    has_method,
    is_fixed_tuple,
    lang,
    mistake,
    split,
)

dataclass = form()
field = form()
InitVar = form()
KW_ONLY = form()


class FrozenInstanceError(AttributeError): ...


@lang("refuse_store")
def _refuse_store(instance: Any, name: Const) -> NoReturn:
    mistake(FrozenInstanceError, "cannot assign to field '{!c}'", name)


def is_dataclass(obj: Any) -> bool:
    return get_attribute(obj, "__field_names__", None) is not None


def _require_instance(subject: Any, function: Const) -> None:
    if not has_method(subject, "__field_names__"):
        mistake(TypeError, "{!c}() should be called on dataclass instances", function)


@fresh
def replace(instance: Any, /, **changes: Any) -> Any:
    _require_instance(instance, "replace")
    return instance.__replace__(**changes)


@fresh
def astuple(instance: Any) -> Any:
    _require_instance(instance, "astuple")
    return _plain_items(instance.__field_values__(), False)


@fresh
def asdict(instance: Any) -> Any:
    _require_instance(instance, "asdict")
    result = dict()
    store_each(result, instance.__field_names__(), _plain_items(instance.__field_values__(), True))
    return result


@split
def _plain_items(items: Any, as_dicts: Const) -> Any:
    return (_plain(items[0], as_dicts), *_plain_items(items[1:], as_dicts)) if len(items) else ()


@split
def _plain(subject: Any, as_dicts: Const) -> Any:
    if has_method(subject, "__field_names__"):
        return asdict(subject) if as_dicts else astuple(subject)
    if is_fixed_tuple(subject):
        return _plain_items(subject, as_dicts)
    if has_method(subject, "_asdict"):
        return class_of(subject)(*_plain_items(subject._as_tuple(), as_dicts))
    if isinstance(subject, (list, tuple)):
        return class_of(subject)([_plain(item, as_dicts) for item in subject])
    if class_of(subject) is dict:
        return {key: _plain(item, as_dicts) for key, item in subject.items()}
    return deepcopy(subject)


class Field:
    def __init__(self, name: str) -> None:
        self.name = name


def fields(subject: Any) -> Any:
    """Each has only its `name`."""
    if not is_dataclass(subject):
        mistake(TypeError, "must be called with a dataclass type or instance")
    names = subject.__field_names__(None) if isinstance(subject, type) else subject.__field_names__()
    return tuple([Field(name) for name in names])
