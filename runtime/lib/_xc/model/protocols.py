"""Truth, membership and subscripts."""

from typing import Any

from _xc.containers.sequences import includes
from _xc.control.iteration import is_iterable, loop_begin
from _xc.intrinsics import Const, has_method, inline, is_disabled, lang, mistake


@lang("truth")
@inline
def truth(subject: Any) -> bool:
    if has_method(subject, "__bool__"):
        result = subject.__bool__()
        if isinstance(result, bool):
            return result
        mistake(TypeError, "__bool__ should return bool, returned {}", result)
    if has_method(subject, "__len__"):
        return len(subject) != 0
    return True


@lang("contains")
@inline
def contains(container: Any, item: Any) -> bool:
    if has_method(container, "__contains__"):
        return True if container.__contains__(item) else False
    if is_disabled(container, "__contains__"):
        mistake(TypeError, "'{}' object is not a container", container)
    if is_iterable(container):
        return includes(loop_begin(container), item)
    mistake(TypeError, "argument of type '{}' is not iterable", container)


@lang("getitem")
@inline
def getitem(container: Any, index: Any) -> Any:
    if has_method(container, "__getitem__"):
        return container.__getitem__(index)
    if isinstance(container, type):
        if hasattr(container, "__class_getitem__"):
            return container.__class_getitem__(index)
        mistake(TypeError, "type '{!c}' is not subscriptable", container)
    mistake(TypeError, "'{}' object is not subscriptable", container)


@lang("setitem")
@inline
def setitem(container: Any, index: Any, item: Any) -> None:
    if has_method(container, "__setitem__"):
        container.__setitem__(index, item)
    else:
        mistake(TypeError, "'{}' object does not support item assignment", container)


@lang("delitem")
@inline
def delitem(container: Any, index: Any) -> None:
    if has_method(container, "__delitem__"):
        container.__delitem__(index)
    elif has_method(container, "__setitem__"):
        mistake(AttributeError, "__delitem__")
    elif has_method(container, "__len__") and isinstance(index, int):
        mistake(TypeError, "'{}' object doesn't support item deletion", container)
    else:
        mistake(TypeError, "'{}' object does not support item deletion", container)


@lang("pin")
@inline
def pin(number: Any, cls: Any) -> Any:
    """Each machine type has its own range check."""
    return cls._pin(number)


@lang("property_or_fallback")
def property_or_fallback(getter: Any, instance: Any, name: Const) -> Any:
    try:
        return getter(instance)
    except AttributeError:
        return instance.__getattr__(name)
