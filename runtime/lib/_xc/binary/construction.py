"""Bytes from other objects."""

from typing import Any

from _xc.binary.octets import Span, enlarged, new_memory, set_byte, whole
from _xc.containers.indexing import to_index
from _xc.control.iteration import is_iterable
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    Const,
    Memory,
    assume,
    class_of,
    exact_add,
    has_method,
    inline,
    is_overridden,
    memory_length,
    memory_unfilled,
    mistake,
    split,
    unsigned_lt,
)
from _xc.numbers.big import Wide
from _xc.text.codecs import encoded


@inline
def byte_value(number: Any, complaint: str = "byte must be in range(0, 256)") -> int:
    byte = -1 if isinstance(number, Wide) else to_index(number)
    if not unsigned_lt(byte, 256):
        fail(ValueError, complaint)
    return assume(byte, 0, 255)


@split
def constructed(source: Any, encoding: Const, errors: Const, name: Const) -> Memory:
    """New memory for a call of the class with this name."""
    if encoding is not ABSENT:
        if not isinstance(source, str):
            mistake(TypeError, "encoding without a string argument")
        return whole(encoded(source._plain(), encoding, "strict" if errors is ABSENT else errors)).copy()
    if isinstance(source, str):
        mistake(TypeError, "string argument without an encoding")
    if errors is not ABSENT:
        mistake(TypeError, "errors without a string argument")
    if name == "bytes" and has_method(source, "__bytes__"):
        return source_span(source).copy()
    if has_method(source, "__index__") and not has_method(source, "__len__"):
        count = to_index(source)
        if count < 0:
            fail(ValueError, "negative count")
        return new_memory(count)
    if has_method(source, "_span"):
        return gathered(source).copy()
    return collected(source, name)


@split
def source_span(source: Any) -> Span:
    """The bytes of anything that `bytes()` takes, other than a count or a `str`."""
    if has_method(source, "__bytes__"):
        result = source.__bytes__()
        if not isinstance(result, bytes):
            mistake(TypeError, "__bytes__ returned non-bytes (type {})", result)
        return result._span()
    if has_method(source, "_span"):
        return gathered(source)
    return whole(collected(source, "bytes"))


@inline
def gathered(source: Any) -> Span:
    """Like `_span()`, but an object whose items lie apart gives a copy."""
    return source._gathered() if has_method(source, "_gathered") else source._span()


def collected(source: Any, name: Const) -> Memory:
    if isinstance(source, str) or not is_iterable(source):
        mistake(TypeError, "cannot convert '{}' object to {!c}", source, name)
    complaint = ("bytes" if name == "bytes" else "byte") + " must be in range(0, 256)"
    is_sized = class_of(source) is list or (isinstance(source, tuple) and not is_overridden(source, "__len__"))
    data, count = memory_unfilled(len(source) if is_sized else 32), 0
    for item in source:
        byte = byte_value(item, complaint)
        if count == memory_length(data):
            data = enlarged(data, count, exact_add(count, 1))
        set_byte(data, count, byte)
        count = exact_add(count, 1)
    return data if count == memory_length(data) else Span(data, 0, count).copy()
