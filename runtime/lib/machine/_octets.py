"""The bytes of text or of a buffer. Unlike a `memoryview` this allocates nothing, so a handler can use a bus."""

from typing import Any

from _xc.binary.octets import Span, set_byte
from _xc.intrinsics import make, value
from _xc.micropython.lenient_buffers import readable_span, writable_span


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


def readable(data: Any) -> Octets:
    return Octets(readable_span(data))


def writable(buffer: Any) -> Octets:
    return Octets(writable_span(buffer))
