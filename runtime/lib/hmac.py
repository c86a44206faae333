"""Keyed hashes, as in RFC 2104."""

import hashlib
from typing import Any

from _xc.binary.octets import Span, new_memory, set_byte, span_of
from _xc.control.raising import fail
from _xc.intrinsics import Const, allocate, class_of, has_method, is_callable, make, mistake, never_inline
from _xc.text.utf8 import is_ascii

digest_size = None


class HMAC:
    blocksize = 64

    def __init__(self, key: Any, msg: Any = None, digestmod: Const = "") -> None:
        if not isinstance(key, (bytes, bytearray)):
            mistake(TypeError, "key: expected bytes or bytearray, but got '{}'", key)
        if digestmod is None or (isinstance(digestmod, str) and digestmod == ""):
            fail(TypeError, "Missing required parameter 'digestmod'.")
        inner = new_hash(digestmod)
        self.digest_size = inner.digest_size
        self.block_size = inner.block_size
        secret = key._span()
        if secret.length() > inner.block_size:
            shortened = inner.copy()
            shortened.update(key)
            secret = shortened.digest()._span()
        self._inner = inner
        self._outer = inner.copy()
        inner.update(padded_key(secret, inner.block_size, 0x36))
        self._outer.update(padded_key(secret, inner.block_size, 0x5C))
        if msg is not None:
            inner.update(msg)

    @property
    def name(self) -> str:
        return "hmac-" + self._inner.name

    def update(self, msg: Any) -> None:
        self._inner.update(msg)

    def copy(self) -> Any:
        twin = allocate(class_of(self))
        twin.digest_size = self.digest_size
        twin.block_size = self.block_size
        twin._inner = self._inner.copy()
        twin._outer = self._outer
        return twin

    def digest(self) -> bytes:
        outer = self._outer.copy()
        outer.update(self._inner.digest())
        return outer.digest()

    def hexdigest(self) -> str:
        return self.digest().hex()


def new_hash(digestmod: Const) -> Any:
    if isinstance(digestmod, str):
        return hashlib.new(digestmod)
    return digestmod() if is_callable(digestmod) else digestmod.new()


def padded_key(key: Span, length: int, mask: int) -> bytes:
    data = new_memory(length)
    for index in range(length):
        set_byte(data, index, mask ^ (key.at(index) if index < key.length() else 0))
    return make(bytes, data)


def new(key: Any, msg: Any = None, digestmod: Const = "") -> Any:
    return HMAC(key, msg, digestmod)


def digest(key: Any, msg: Any, digest: Const) -> bytes:
    return HMAC(make(bytes, span_of(key).copy()), msg, digest).digest()


def compare_digest(a: Any, b: Any, /) -> bool:
    if isinstance(a, str) and isinstance(b, str):
        if not (is_ascii(a) and is_ascii(b)):
            fail(TypeError, "comparing strings with non-ASCII characters is not supported")
        return differences(a._units(), b._units()) == 0
    if not has_method(a, "_span") and not has_method(b, "_span"):
        mistake(TypeError, "unsupported operand types(s) or combination of types: '{}' and '{}'", a, b)
    return differences(span_of(a), span_of(b)) == 0


@never_inline
def differences(first: Span, second: Span) -> int:
    """It reads all of the second, so that the time does not tell where they differ."""
    found = first.length() ^ second.length()
    if found:
        first = second
    for index in range(second.length()):
        found |= first.at(index) ^ second.at(index)
    return found
