"""`bytes`."""

from typing import Any, NoReturn

from _xc.binary.common import ByteString
from _xc.binary.construction import constructed
from _xc.binary.octets import Span, byte_at, hash_memory, whole
from _xc.containers.indexing import locate, to_subscript
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    Const,
    Memory,
    allocate,
    cold,
    has_method,
    inline,
    lang,
    make,
    memory_length,
    mistake,
    value,
)
from _xc.text.quoting import quoted_bytes


@lang("Bytes")
@value
class bytes(ByteString):
    _data: Memory

    def __new__(cls, source: Any = ABSENT, encoding: Const = ABSENT, errors: Const = ABSENT) -> Any:
        data = constructed(0 if source is ABSENT else source, encoding, errors, "bytes")
        if cls is bytes:
            return make(bytes, data)
        instance = allocate(cls)
        instance._data = data
        return instance

    def __bytes__(self) -> "bytes":
        return make(bytes, self._data)

    def __repr__(self) -> str:
        return quoted_bytes(self._span(), False)

    def __hash__(self) -> int:
        return hash_memory(self._data)

    @inline
    def __len__(self) -> int:
        return memory_length(self._data)

    _count = __len__

    @inline
    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._slice(index._plain())
        if not has_method(index, "__index__"):
            mistake(TypeError, "byte indices must be integers or slices, not {}", index)
        return byte_at(self._data, locate(to_subscript(index), memory_length(self._data), refuse_bytes_index))

    def __iter__(self) -> Any:
        return bytes_iterator(self._loop())

    @inline
    def _span(self) -> Span:
        return whole(self._data)

    @inline
    def _adopt(self, data: Memory) -> "bytes":
        return make(bytes, data)


@cold
def refuse_bytes_index() -> NoReturn:
    fail(IndexError, "index out of range")


class bytes_iterator(LoopIterator): ...
