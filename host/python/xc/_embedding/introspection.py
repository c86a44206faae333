"""What a class or a function of the script's says of itself."""

import enum
import inspect
import sys
import sysconfig
import types
import typing
from collections.abc import Iterator
from typing import Any

from xc._shapes import is_cython_function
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
    hints: dict[str, Any] = {}
    for owner in owners:
        namespace = getattr(owner, "__globals__", None) or vars(sys.modules.get(getattr(owner, "__module__", ""), sys))
        written = own_annotations(owner) if isinstance(owner, type) else getattr(owner, "__annotations__", {})
        hints.update(_evaluated(written, namespace))
    return hints


def global_hint(namespace: dict[str, Any], name: str) -> Any:
    written = namespace.get("__annotations__", {})
    return dict(_evaluated({name: written[name]}, namespace)).get(name) if name in written else None


def _evaluated(written: dict[str, Any], namespace: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, hint in written.items():
        try:
            yield name, typing.get_type_hints(types.SimpleNamespace(__annotations__={name: hint}), namespace)[name]
        except (NameError, TypeError, SyntaxError, AttributeError):
            yield from () if isinstance(hint, str) else [(name, hint)]


def is_foreign(subject: object) -> bool:
    """Whether the script's author cannot annotate this function or class.

    This package's own functions count, since they stand for methods that only the host can look up.
    """
    module = str(getattr(subject, "__module__", ""))
    if is_cython_function(subject) or module.startswith("xc._"):
        return True
    if isinstance(subject, type):
        path = "" if module == "__main__" else getattr(sys.modules.get(module), "__file__", None)
    else:
        code = getattr(inspect.unwrap(subject), "__code__", None) if callable(subject) else None
        path = code.co_filename if code else None
    installed = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    return path is None or path.startswith((*installed, "<frozen")) or "-packages/" in path


def is_data(member: object) -> bool:
    """Whether a class's member is no method or property, so that an instance's attribute may take its place."""
    return isinstance(member, types.MemberDescriptorType) or not hasattr(type(member), "__get__")
