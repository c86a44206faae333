"""Buffers as MicroPython's own classes take them: text serves as its UTF-8."""

from typing import Any

from _xc.binary.octets import Span, span_of, whole
from _xc.control.raising import fail
from _xc.intrinsics import get_attribute, mistake, split


@split
def readable_span(data: Any) -> Span:
    return whole(data._data) if isinstance(data, str) else span_of(data)


@split
def writable_span(buffer: Any) -> Span:
    if isinstance(buffer, bytes):
        mistake(TypeError, "a writable bytes-like object is required, not '{}'", buffer)
    if get_attribute(buffer, "readonly", False):
        fail(TypeError, "cannot modify read-only memory")
    return span_of(buffer)
