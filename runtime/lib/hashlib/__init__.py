"""Secure hashes. A literal name brings in only its own algorithm."""

from hashlib._blake2 import blake2b, blake2s
from hashlib._blocks import HASH, HASHXOF
from hashlib._legacy import Md5, Sha1
from hashlib._sha2 import Sha224, Sha256, Sha384, Sha512
from hashlib._sha3 import Sha3_224, Sha3_256, Sha3_384, Sha3_512, Shake128, Shake256
from hmac import HMAC
from typing import Any

from _xc.binary.octets import byte_at, new_memory, set_byte, span_of
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import Const, has_method, is_callable, make, mistake
from _xc.text.codecs import normalised

algorithms_guaranteed = set(
    "md5 sha1 sha224 sha256 sha384 sha512 sha3_224 sha3_256 sha3_384 sha3_512 shake_128 shake_256 blake2b blake2s".split()
)
algorithms_available = set(algorithms_guaranteed)


def started(hash: Any, data: Any) -> Any:
    hash.update(data)
    return hash


def md5(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Md5), string)


def sha1(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Sha1), string)


def sha224(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Sha224), string)


def sha256(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Sha256), string)


def sha384(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Sha384), string)


def sha512(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Sha512), string)


def sha3_224(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Sha3_224), string)


def sha3_256(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Sha3_256), string)


def sha3_384(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Sha3_384), string)


def sha3_512(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASH(Sha3_512), string)


def shake_128(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASHXOF(Shake128), string)


def shake_256(string: Any = b"", *, usedforsecurity: Any = True) -> Any:
    return started(HASHXOF(Shake256), string)


def new(name: Const, data: Any = b"", **options: Any) -> Any:
    if not isinstance(name, str):
        mistake(TypeError, "name must be a string")
    key = "|" + normalised(name) + "|"
    if key == "|md5|":
        return md5(data, **options)
    if key in "|sha1|sha-1|":
        return sha1(data, **options)
    if key in "|sha224|sha-224|":
        return sha224(data, **options)
    if key in "|sha256|sha-256|":
        return sha256(data, **options)
    if key in "|sha384|sha-384|":
        return sha384(data, **options)
    if key in "|sha512|sha-512|":
        return sha512(data, **options)
    if key == "|sha3-224|":
        return sha3_224(data, **options)
    if key == "|sha3-256|":
        return sha3_256(data, **options)
    if key == "|sha3-384|":
        return sha3_384(data, **options)
    if key == "|sha3-512|":
        return sha3_512(data, **options)
    if key in "|shake-128|shake128|":
        return shake_128(data, **options)
    if key in "|shake-256|shake256|":
        return shake_256(data, **options)
    if key == "|blake2b|":
        return blake2b(data, **options)
    if key == "|blake2s|":
        return blake2s(data, **options)
    if key in "|sha512-224|sha512-256|ripemd160|sm3|md5-sha1|":
        stop_unsupported("only the hashes in hashlib.algorithms_guaranteed are supported")
    fail(ValueError, "unsupported hash type " + name)


def file_digest(fileobj: Any, digest: Const, /) -> Any:
    hash = digest() if is_callable(digest) else new(digest)
    if has_method(fileobj, "getbuffer"):
        return started(hash, fileobj.getvalue())
    while chunk := fileobj.read(512):
        hash.update(chunk)
    return hash


def pbkdf2_hmac(hash_name: Const, password: Any, salt: Any, iterations: Any, dklen: Any = None) -> bytes:
    keyed = HMAC(make(bytes, span_of(password).copy()), None, hash_name)
    length = keyed.digest_size if dklen is None else to_index(dklen)
    if iterations < 1:
        fail(ValueError, "iteration value must be greater than 0.")
    if length < 1:
        fail(ValueError, "key length must be greater than 0.")
    key = new_memory(length)
    for number, start in enumerate(range(0, length, keyed.digest_size), 1):
        link = make(bytes, span_of(salt).copy()) + number.to_bytes(4)
        for _ in range(iterations):
            link = started(keyed.copy(), link).digest()
            for index in range(start, min(start + len(link), length)):
                set_byte(key, index, byte_at(key, index) ^ link[index - start])
    return make(bytes, key)
