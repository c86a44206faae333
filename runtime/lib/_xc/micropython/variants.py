"""What a module that was written for MicroPython calls in place of the library's own functions.

docs/micropython.md lists these rules.
"""

import binascii
import hashlib
import struct
import time
from array import array
from hashlib._blocks import Blocks
from io import BytesIO
from typing import Any

import utime

from _xc.binary.items import UnsignedChar
from _xc.control import coroutines, generators
from _xc.control.iteration import is_iterable
from _xc.intrinsics import ABSENT, Const, fresh, has_method, inline, is_overridden, replaces, split, wrap
from _xc.micropython import packing
from _xc.model import operators, protocols

__lang__ = ("micropython_variants",)


# A number that is stored keeps its low bits.
@inline
@split
def cut(item: Any, number: Any) -> Any:
    return wrap(item.kind, number) if isinstance(number, int) and not item.is_float else number


@split
def each_cut(item: Any, source: Any) -> Any:
    if has_method(source, "_span") or isinstance(source, str) or not is_iterable(source):
        return source
    return (cut(item, number) for number in source)


@inline
@split
@replaces(protocols.setitem)
def store_item(container: Any, index: Any, item: Any) -> None:
    if isinstance(container, bytearray) and not is_overridden(container, "__setitem__"):
        store_byte(container, index, item)
    elif isinstance(container, (array, memoryview)) and not is_overridden(container, "__setitem__"):
        container[index] = cut(container._item, item)
    else:
        container[index] = item


@inline
@replaces(bytearray.__setitem__)
def store_byte(self: Any, index: Any, item: Any) -> None:
    bytearray.__setitem__(self, index, item if isinstance(index, slice) else cut(UnsignedChar, item))


@inline
@replaces(array.__setitem__)
def store_in_array(self: Any, index: Any, item: Any) -> None:
    array.__setitem__(self, index, cut(self._item, item))


@inline
@replaces(memoryview.__setitem__)
def store_in_view(self: Any, index: Any, item: Any) -> None:
    memoryview.__setitem__(self, index, cut(self._item, item))


@inline
@replaces(bytearray.append)
def append_byte(self: Any, item: Any, /) -> None:
    bytearray.append(self, cut(UnsignedChar, item))


@inline
@replaces(array.append)
def append_to_array(self: Any, item: Any, /) -> None:
    array.append(self, cut(self._item, item))


@inline
@replaces(bytearray.__init__)
def fill_bytes(self: Any, source: Any = ABSENT, encoding: Const = ABSENT, errors: Const = ABSENT) -> None:
    bytearray.__init__(self, each_cut(UnsignedChar, source), encoding, errors)


@inline
@replaces(array._prepare)
def fill_array(self: Any, typecode: Const, initializer: Any = (), /, *more: Any, **keywords: Any) -> None:
    array._prepare(self, typecode)
    self._reserve_for(initializer)
    self._fill_from(each_cut(self._item, initializer))


@replaces(bytearray.extend)
def extend_bytes(self: Any, items: Any, /) -> None:
    bytearray.extend(self, each_cut(UnsignedChar, as_buffer(items)))


@replaces(struct.pack)
def pack(format: Const, /, *items: Any) -> bytes:
    return packing.packed(format, items)


@replaces(struct.pack_into)
def pack_into(format: Const, buffer: Any, offset: Any, /, *items: Any) -> None:
    packing.packed_into(format, buffer, offset, items)


@fresh
@replaces(struct.unpack, struct.unpack_from)
def unpack(format: Const, /, buffer: Any, offset: Any = 0) -> Any:
    return packing.unpacked_from(format, buffer, offset)


# Text serves as a buffer of its UTF-8.
@inline
@split
def as_buffer(data: Any) -> Any:
    return data.encode() if isinstance(data, str) else data


@inline
@replaces(operators.add)
def add(left: Any, right: Any) -> Any:
    if isinstance(right, str) and isinstance(left, (bytes, bytearray)):
        return left + right.encode()
    return left + right


@inline
@replaces(operators.iadd)
def add_in_place(left: Any, right: Any) -> Any:
    if isinstance(right, str) and isinstance(left, (bytes, bytearray)):
        return operators.iadd(left, right.encode())
    return operators.iadd(left, right)


@inline
@replaces(protocols.contains)
def contains(container: Any, item: Any) -> bool:
    if isinstance(item, str) and isinstance(container, (bytes, bytearray)):
        return item.encode() in container
    return item in container


@inline
@replaces(bytes.__contains__)
def contains_bytes(self: Any, item: Any) -> bool:
    return bytes.__contains__(self, as_buffer(item))


@inline
@replaces(bytes.startswith)
def starts_with(self: Any, prefix: Any, *bounds: Any) -> bool:
    """It is the method of `str` too."""
    if isinstance(self, str):
        return str.startswith(self, prefix, *bounds)
    return bytes.startswith(self, as_buffer(prefix), *bounds)


@inline
@replaces(memoryview.__init__)
def view(self: Any, object: Any) -> None:
    memoryview.__init__(self, as_buffer(object))


@replaces(binascii.hexlify)
def hexlify(data: Any, *more: Any, **keywords: Any) -> bytes:
    return binascii.hexlify(as_buffer(data), *more, **keywords)


@replaces(binascii.b2a_base64)
def to_base64(data: Any, /, *, newline: Any = True) -> bytes:
    return binascii.b2a_base64(as_buffer(data), newline=newline)


@replaces(binascii.crc32)
def crc32(data: Any, crc: Any = 0, /) -> int:
    return binascii.crc32(as_buffer(data), crc)


@replaces(hashlib.md5)
def md5(string: Any = b"", **keywords: Any) -> Any:
    return hashlib.md5(as_buffer(string), **keywords)


@replaces(hashlib.sha1)
def sha1(string: Any = b"", **keywords: Any) -> Any:
    return hashlib.sha1(as_buffer(string), **keywords)


@replaces(hashlib.sha256)
def sha256(string: Any = b"", **keywords: Any) -> Any:
    return hashlib.sha256(as_buffer(string), **keywords)


@replaces(Blocks.update)
def update_hash(self: Any, data: Any, /) -> None:
    Blocks.update(self, as_buffer(data))


@replaces(BytesIO.__init__)
def open_bytes(self: Any, initial_bytes: Any = None) -> None:
    BytesIO.__init__(self, as_buffer(initial_bytes))


@replaces(BytesIO.write)
def write_bytes(self: Any, data: Any, /) -> int:
    return BytesIO.write(self, as_buffer(data))


@replaces(int.from_bytes)
def from_bytes(cls: Any, bytes: Any, byteorder: Const = "big", ignored: Any = None, *, signed: Any = False) -> Any:
    """Drivers pass `signed` as a third argument, which MicroPython takes and ignores."""
    return cls.from_bytes(as_buffer(bytes), known_order(byteorder), signed=signed)


@replaces(int.to_bytes)
def to_bytes(self: Any, length: Any = 1, byteorder: Const = "big", *, signed: Any = False) -> bytes:
    return int.to_bytes(self, length, known_order(byteorder), signed=signed)


def known_order(byteorder: Const) -> str:
    return "little" if byteorder == "little" else "big"


@replaces(time.gmtime, time.localtime)
def date_at(seconds: Any = None, /) -> Any:
    return utime.gmtime(seconds)


# A coroutine is a generator, and `await` is `yield from`.
@inline
@replaces(coroutines.await_begin)
def await_anything(awaitable: Any) -> Any:
    return coroutines.await_leniently(awaitable)


@inline
@replaces(generators.delegate_begin)
def delegate_to_anything(iterable: Any) -> Any:
    return generators.delegate_leniently(iterable)


@replaces(time.mktime)
def seconds_at(date: Any, /) -> int:
    return utime.mktime(date)
