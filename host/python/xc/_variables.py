"""The globals, closure variables and class attributes that a kernel takes as data, as the fields of one object."""

import types
from collections.abc import Callable, Hashable, MutableMapping
from typing import Any

from xc._lookups import looked_up
from xc._numpy_generators import GENERATOR_STATE, generator_state, set_generator_state
from xc._shapes import MISSING

Getter = Callable[[], Any]
Setter = Callable[[Any], None]

_COMPUTED = "__value_of_"
_CACHED = "__value_of_the_cached_"
HASH_FIELD = "__value_of___hash____"


class Variables:
    """Getting and setting go to the real variable, with `MISSING` for one that has no value."""

    def __init__(self) -> None:
        self.fields: dict[Hashable, str] = {}
        self.labels: dict[str, str] = {}
        self._access: dict[str, tuple[Getter, Setter]] = {}

    def declare(self, key: Hashable, label: str, access: tuple[Getter, Setter]) -> str:
        """Gives the name of its field, which the compiler's messages may show."""
        if key not in self.fields:
            is_free = label not in self.labels and label.isidentifier() and not label.startswith("__")
            self.fields[key] = label if is_free else f"{label} ({len(self.fields)})"
        name = self.fields[key]
        self.labels[name], self._access[name] = label, access
        return name

    def get(self, name: str) -> Any:
        return self._access[name][0]()

    def set(self, name: str, value: Any) -> None:
        self._access[name][1](value)


def in_mapping(mapping: MutableMapping[str, Any], name: str) -> tuple[Getter, Setter]:
    def assign(value: Any) -> None:
        if value is MISSING:
            mapping.pop(name, None)
        else:
            mapping[name] = value

    return lambda: mapping.get(name, MISSING), assign


def in_cell(cell: types.CellType) -> tuple[Getter, Setter]:
    def read() -> Any:
        try:
            return cell.cell_contents
        except ValueError:
            return MISSING

    return read, lambda value: setattr(cell, "cell_contents", value)


def in_class(cls: type, name: str) -> tuple[Getter, Setter]:
    return lambda: vars(cls).get(name, MISSING), lambda value: setattr(cls, name, value)


def class_member(cls: type, name: str) -> Any:
    """As the class or a base holds it. No descriptor runs."""
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name]
    return MISSING


def computed_field(attribute: str) -> str:
    """The name of a field that stands for a property's value."""
    return f"{_COMPUTED}{attribute}__"


def cached_field(attribute: str) -> str:
    """The name of a field that stands for what a `cached_property` has kept."""
    return f"{_CACHED}{attribute}__"


def is_computed(name: str) -> bool:
    return name.startswith(_COMPUTED)


def field_value(subject: Any, name: str) -> Any:
    """An instance's own attribute. No property runs."""
    if type(subject) is Variables:
        return subject.get(name)
    if name.startswith(_CACHED):
        return vars(subject).get(name.removeprefix(_CACHED)[:-2], MISSING)
    own = getattr(subject, "__dict__", None)
    if own is not None and name in own:
        return own[name]
    found = class_member(type(subject), name)
    if isinstance(found, types.MemberDescriptorType | types.GetSetDescriptorType):
        return getattr(subject, name, MISSING)
    if name == GENERATOR_STATE:
        return generator_state(subject)
    if name == HASH_FIELD:
        return hash(subject)
    if is_computed(name):
        try:
            return getattr(subject, name.removeprefix(_COMPUTED)[:-2])
        except Exception:
            return MISSING
    fallback = getattr(type(subject), "__getattr__", None)
    if found is MISSING and fallback and not name.startswith("__") and not is_called_each_time(fallback):
        value = looked_up(subject, name)
        return MISSING if callable(value) else value
    return MISSING


def set_field(subject: Any, name: str, value: Any, is_intercepted: bool) -> None:
    """With `is_intercepted`, the kernel has already been through the class's own `__setattr__`."""
    if type(subject) is Variables:
        subject.set(name, value)
    elif name == GENERATOR_STATE:
        set_generator_state(subject, value)
    elif name.startswith(_CACHED):
        vars(subject)[name.removeprefix(_CACHED)[:-2]] = value
    elif value is MISSING:
        delattr(subject, name)
    elif hasattr(subject, "__dataclass_fields__") or (is_intercepted and has_own(type(subject), "__setattr__")):
        object.__setattr__(subject, name, value)
    else:
        setattr(subject, name, value)


def has_own(cls: type, method: str) -> bool:
    """Whether the class's version of a special method is written in Python."""
    return isinstance(class_member(cls, method), types.FunctionType)


def is_called_each_time(fallback: object) -> bool:
    """Whether a `__getattr__` gives plain data of a stated type. Any other is asked in advance, if it only looks up."""
    result = getattr(fallback, "__annotations__", {}).get("return")
    return getattr(result, "__name__", result) in ("bool", "int", "float", "complex", "str", "bytes")
