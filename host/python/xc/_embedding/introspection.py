"""What a class or a function of the script's says of itself."""

import enum
import sys
import types
import typing
from typing import Any

from xc._variables import has_own


def is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields") and hasattr(cls, "_make")


def has_own_new(cls: type) -> bool:
    """Whether the script's code has a say in making an instance, before `__init__`."""
    owner = next(base for base in cls.__mro__ if "__new__" in vars(base))
    has_new = isinstance(cls.__new__, types.FunctionType) and "_fields" not in vars(owner)
    return not issubclass(cls, enum.Enum) and (has_new or has_own(type(cls), "__call__"))


def invariant_names(cls: type) -> set[str]:
    names: set[str] = set()
    for base in cls.__mro__:
        names.update(vars(base).get("kernel_invariants", ()))
        names.update(name for name, hint in own_annotations(base).items() if "Final" in str(hint))
    return names


def class_members(cls: type, names: set[str]) -> dict[str, Any]:
    """Those of the names that the class or a base holds. No descriptor runs."""
    return {name: vars(base)[name] for base in reversed(cls.__mro__) for name in names.intersection(vars(base))}


def own_annotations(cls: type) -> dict[str, Any]:
    """In the class of a kind of function, the name is a descriptor for its instances."""
    written = vars(cls).get("__annotations__")
    return written if isinstance(written, dict) else {}


def hints_of(subject: Any) -> dict[str, Any]:
    owners = reversed(subject.__mro__) if isinstance(subject, type) else [subject]
    hints = {}
    for owner in owners:
        namespace = getattr(owner, "__globals__", None) or vars(sys.modules.get(getattr(owner, "__module__", ""), sys))
        written = own_annotations(owner) if isinstance(owner, type) else getattr(owner, "__annotations__", {})
        for name, hint in written.items():
            holder = types.SimpleNamespace(__annotations__={name: hint})
            try:
                hints[name] = typing.get_type_hints(holder, namespace)[name]
            except (NameError, TypeError, SyntaxError, AttributeError):
                hints.update({} if isinstance(hint, str) else {name: hint})
    return hints
