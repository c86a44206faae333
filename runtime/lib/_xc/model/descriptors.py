"""`property` and its kin as values. Where one is a method's decorator, the compiler needs no object for it."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import class_of, fresh, lang


@lang("Property")
class property:
    _name = None

    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None) -> None:
        self.fget = fget
        self.fset = fset
        self.fdel = fdel
        self.__doc__ = doc

    def __set_name__(self, owner: Any, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        return self._required(self.fget, instance, "getter")(instance)

    def __set__(self, instance: Any, item: Any) -> None:
        self._required(self.fset, instance, "setter")(instance, item)

    def __delete__(self, instance: Any) -> None:
        self._required(self.fdel, instance, "deleter")(instance)

    def _required(self, function: Any, instance: Any, role: str) -> Any:
        if function is None:
            subject = "property" if self._name is None else f"property {self._name!r}"
            fail(AttributeError, f"{subject} of {class_of(instance).__qualname__!r} object has no {role}")
        return function

    @fresh
    def getter(self, function: Any, /) -> Any:
        return property(function, self.fset, self.fdel, self.__doc__)

    @fresh
    def setter(self, function: Any, /) -> Any:
        return property(self.fget, function, self.fdel, self.__doc__)

    @fresh
    def deleter(self, function: Any, /) -> Any:
        return property(self.fget, self.fset, function, self.__doc__)


@lang("StaticMethod")
class staticmethod:
    def __init__(self, function: Any, /) -> None:
        self.__func__ = function

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self.__func__

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.__func__(*arguments, **keywords)


@lang("ClassMethod")
class classmethod:
    def __init__(self, function: Any, /) -> None:
        self.__func__ = function

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        function, cls = self.__func__, class_of(instance) if owner is None else owner
        return lambda *arguments, **keywords: function(cls, *arguments, **keywords)


@lang("property_of")
def property_of(getter: Any, setter: Any, deleter: Any) -> property:
    return property(getter, setter, deleter)


@lang("static_method")
def static_method(function: Any) -> staticmethod:
    return staticmethod(function)


@lang("class_method")
def class_method(function: Any) -> classmethod:
    return classmethod(function)
