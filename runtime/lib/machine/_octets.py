"""The bytes of text or of a buffer. Unlike a `memoryview` this allocates nothing, so a handler can use a bus."""

from typing import Any

from _xc.intrinsics import get_attribute, make, mistake, split, value
from _xc.octets import Span, set_byte, span_of, whole
from _xc.raising import fail


@value
class Octets:
    """Its users keep their indices in range."""

    _range: Span

    def __new__(cls, span: Span) -> Any:
        return make(cls, span)

    def __len__(self) -> int:
        return self._range.length()

    def __getitem__(self, index: int) -> int:
        return self._range.at(index)

    def __setitem__(self, index: int, byte: int) -> None:
        set_byte(self._range.data, self._range.start + index, byte)


@split
def readable(data: Any) -> Octets:
    return Octets(whole(data._data) if isinstance(data, str) else span_of(data))


@split
def writable(buffer: Any) -> Octets:
    if isinstance(buffer, bytes):
        mistake(TypeError, "a writable bytes-like object is required, not '{}'", buffer)
    if get_attribute(buffer, "readonly", False):
        fail(TypeError, "cannot modify read-only memory")
    return Octets(span_of(buffer))
