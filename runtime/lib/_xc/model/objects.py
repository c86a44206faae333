"""`object`, `type`, and the classes of values that have only an identity."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    address_of,
    allocate,
    bind,
    class_of,
    delete_attribute,
    fresh,
    has_method,
    inline,
    is_subclass,
    lang,
    mistake,
    plain_attribute,
    set_attribute,
    unsupported,
)


@lang("Object")
class object:
    @fresh
    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        if not isinstance(cls, type):
            mistake(TypeError, "object.__new__(X): X is not a type object ({})", cls)
        if is_subclass(cls, (int, float, complex, str, bytes, memoryview, tuple, range, slice, type, NoneType)):
            mistake(TypeError, "object.__new__({!c}) is not safe, use {!c}.__new__()", cls, cls)
        instance = allocate(cls)
        if has_method(instance, "_prepare"):
            instance._prepare(*arguments, **keywords)
        return instance

    @inline
    def __init__(self) -> None:
        pass

    @classmethod
    def __init_subclass__(cls) -> None:
        pass

    @inline
    def __setattr__(self, name: Const, item: Any) -> None:
        set_attribute(self, name, item)

    @inline
    def __getattribute__(self, name: Const) -> Any:
        return plain_attribute(self, name)

    @inline
    def __delattr__(self, name: Const) -> None:
        delete_attribute(self, name)

    @inline
    def __eq__(self, other: Any) -> Any:
        return True if self is other else NotImplemented

    @inline
    def __ne__(self, other: Any) -> Any:
        equal = self.__eq__(other)
        return NotImplemented if equal is NotImplemented else not equal

    @inline
    def __hash__(self) -> int:
        return address_of(self) >> 3

    def __repr__(self) -> str:
        return "<" + full_name(class_of(self)) + " object at " + hex(address_of(self)) + ">"

    @inline
    def __str__(self) -> str:
        return self.__repr__()

    def __format__(self, spec: Const) -> str:
        if spec != "":
            fail(TypeError, "unsupported format string passed to " + class_of(self).__name__ + ".__format__")
        return str(self)


@lang("Type")
class type:
    @inline
    def __new__(cls, instance: Any, *definition: Any) -> Any:
        if len(definition):
            unsupported("`type()` cannot make a class at run time", "write a `class` statement")
        return class_of(instance)

    def __repr__(self) -> str:
        return "<class '" + full_name(self) + "'>"

    __str__ = __repr__

    @inline
    def __bool__(self) -> bool:
        return True

    @inline
    def __eq__(self, other: Any) -> Any:
        return True if self is other else NotImplemented

    @inline
    def __ne__(self, other: Any) -> Any:
        return False if self is other else NotImplemented

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self(*arguments, **keywords)

    @inline
    def __or__(self, other: Any) -> Any:
        unsupported("a union of classes is not a value", "give `isinstance` a tuple of classes")

    __ror__ = __or__


@lang("EnumType")
class EnumType(type):
    """The class of every class that has `_class_iter`."""

    def __repr__(self) -> str:
        return self._class_repr()

    __str__ = __repr__

    def __iter__(self) -> Any:
        return self._class_iter()

    def __reversed__(self) -> Any:
        return self._class_reversed()

    def __len__(self) -> int:
        return self._class_len()

    def __contains__(self, item: Any) -> bool:
        return self._class_contains(item)

    def __getitem__(self, key: Any) -> Any:
        return self._class_getitem(key)

    @property
    def __members__(self) -> Any:
        return self._class_members()


def full_name(cls: Any) -> str:
    home = cls.__module__
    return cls.__qualname__ if home == "builtins" else home + "." + cls.__qualname__


@lang("Function")
class function:
    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self(*arguments, **keywords)

    def __repr__(self) -> str:
        if class_of(self) is builtin_function_or_method:
            return "<built-in function " + self.__name__ + ">"
        return "<function " + self.__qualname__ + " at " + hex(address_of(self)) + ">"


@lang("Method")
class method:
    @inline
    def __new__(cls, function: Any, receiver: Any, /) -> Any:
        return bind(function, receiver)

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self(*arguments, **keywords)

    def __repr__(self) -> str:
        return "<bound method " + self.__qualname__ + " of " + repr(self.__self__) + ">"

    def __eq__(self, other: Any) -> Any:
        return self is other if isinstance(other, method) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.__name__) ^ (address_of(self.__self__) >> 3)


@lang("BuiltinFunctionOrMethod")
class builtin_function_or_method:
    """What `type` gives for a `function` or a `method` that CPython has in C."""

    def __repr__(self) -> str:
        return self.__repr__()


@lang("Module")
class module:
    def __repr__(self) -> str:
        return "<module '" + self.__name__ + "'>"


@lang("NoneType")
class NoneType:
    @inline
    def __new__(cls) -> None:
        return None

    @inline
    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "None"


@lang("NotImplementedType")
class NotImplementedType:
    def __repr__(self) -> str:
        return "NotImplemented"


@lang("Ellipsis")
class ellipsis:
    def __repr__(self) -> str:
        return "Ellipsis"


@lang("Box")
class Box:
    """A variable that closures share. The compiler gives it its field."""
