"""Values on their way to and from a function that a user's `.pyi` file declares."""

from typing import Any

from _xc.binary.octets import outside_address
from _xc.containers.indexing import to_index
from _xc.intrinsics import get_attribute, has_method, inline, lang, mistake, split
from _xc.numbers.floats import to_float


@lang("to_c")
@inline
@split
def to_c(argument: Any, cls: Any) -> Any:
    """A number for a parameter annotated `cls`, or the address of a buffer's first byte."""
    if cls is bool:
        return bool(argument)
    if cls is int:
        return to_index(argument)
    if cls is float:
        return to_float(argument)
    if get_attribute(cls, "_pin", None) is not None:
        return cls._pin(argument)._to_c()
    if has_method(argument, "_check_writeable") and cls is not bytes:
        argument._check_writeable()
    if not has_method(argument, "_span"):
        mistake(TypeError, "a bytes-like object is required, not '{}'", argument)
    if cls is not bytes and cls is not memoryview and isinstance(argument, bytes):
        mistake(TypeError, "a writable bytes-like object is required, not '{}'", argument)
    return outside_address(argument._span())


@lang("from_c")
@inline
def from_c(number: Any, cls: Any) -> Any:
    return number if cls is int or cls is float else cls._from_c(number)
