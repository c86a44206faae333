"""Viper's casts. A word is an `int` of 32 bits, and a pointer into a buffer keeps the buffer's bounds."""

from typing import Any, NoReturn

from machine._ownership import note_own_drivers

from _xc.binary.octets import outside_address
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import (
    Const,
    cold,
    exact_add,
    has_method,
    i32,
    inline,
    lang,
    make,
    memory_get,
    memory_set,
    mistake,
    split,
    u8,
    u16,
    u32,
    value,
    volatile_get,
    volatile_set,
    wrap,
)
from _xc.micropython.lenient_buffers import readable_span


@value(distinct=True)
class BufferPointer:
    _bytes: Any
    _kind: Const
    _width: Const
    _is_writable: Const

    @inline
    def _address(self) -> int:
        return outside_address(self._bytes)

    @inline
    def _offset(self, index: int) -> int:
        if not 0 <= index < self._bytes.length() // self._width:
            refuse_access("lies outside its buffer")
        offset = exact_add(self._bytes.start, index * self._width)
        if offset % self._width:
            refuse_access("is not aligned")
        return offset

    @inline
    def __getitem__(self, index: int) -> int:
        return memory_get(self._bytes.data, self._kind, self._offset(index))

    @inline
    def __setitem__(self, index: int, item: Any) -> None:
        if not self._is_writable:
            refuse_access("writes to bytes or a str")
        memory_set(self._bytes.data, self._kind, self._offset(index), signed(item))


@value(distinct=True)
class AddressPointer:
    _start: Any
    _kind: Const
    _width: Const

    @inline
    def _address(self) -> int:
        return self._start

    @inline
    def __getitem__(self, index: int) -> int:
        return volatile_get(self._kind, wrap(u32, self._start + index * self._width))

    @inline
    def __setitem__(self, index: int, item: Any) -> None:
        note_own_drivers()
        volatile_set(self._kind, wrap(u32, self._start + index * self._width), signed(item))


@cold
def refuse_access(reason: str) -> NoReturn:
    stop_unsupported("an access through a viper pointer " + reason)


@lang("viper_unsigned")
@inline
@split
def unsigned(subject: Any) -> int:
    return wrap(u32, signed(subject))


@lang("viper_signed")
@inline
@split
def signed(subject: Any) -> int:
    if isinstance(subject, int):
        return wrap(i32, subject)
    if subject is None:
        return 0
    if isinstance(subject, (BufferPointer, AddressPointer)):
        return wrap(i32, subject._address())
    if isinstance(subject, str) or has_method(subject, "_span"):
        return signed(ptr8(subject))
    mistake(TypeError, "can't convert {} to int", subject)


@inline
@split
def pointer(subject: Any, kind: Const, width: Const) -> Any:
    if isinstance(subject, BufferPointer):
        return make(BufferPointer, subject._bytes, kind, width, subject._is_writable)
    if isinstance(subject, (int, AddressPointer)):
        return make(AddressPointer, unsigned(subject), kind, width)
    return make(BufferPointer, readable_span(subject), kind, width, not isinstance(subject, (bytes, str)))


@lang("viper_ptr8")
@inline
def ptr8(subject: Any) -> Any:
    return pointer(subject, u8, 1)


@lang("viper_ptr16")
@inline
def ptr16(subject: Any) -> Any:
    return pointer(subject, u16, 2)


@lang("viper_ptr32")
@inline
def ptr32(subject: Any) -> Any:
    return pointer(subject, i32, 4)
