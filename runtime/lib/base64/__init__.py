"""Bytes as text, in base 16, 32, 64 and 85."""

from base64._base85 import a85decode, a85encode, b85decode, b85encode
from base64._rfc4648 import (
    b16decode,
    b16encode,
    b32decode,
    b32encode,
    b32hexdecode,
    b32hexencode,
    b64decode,
    b64encode,
    standard_b64decode,
    standard_b64encode,
    urlsafe_b64decode,
    urlsafe_b64encode,
)
from binascii import a2b_base64, b2a_base64
from typing import Any

from _xc.binary.octets import Span
from _xc.intrinsics import has_method, make, mistake
from _xc.text.builder import Builder

MAXLINESIZE = 76
MAXBINSIZE = 57


def encodebytes(s: Any) -> bytes:
    span = line_span(s)
    builder = Builder()
    for start in range(0, span.length(), MAXBINSIZE):
        line = span.part(start, min(start + MAXBINSIZE, span.length()))
        builder.add_span(b2a_base64(make(bytes, line.copy()))._span())
    return builder.binary()


def decodebytes(s: Any) -> bytes:
    line_span(s)
    return a2b_base64(s)


def line_span(s: Any) -> Span:
    if not has_method(s, "_span"):
        mistake(TypeError, "expected bytes-like object, not {}", s)
    return s._span()


def encode(input: Any, output: Any) -> None:
    while chunk := input.read(MAXBINSIZE):
        while len(chunk) < MAXBINSIZE and (more := input.read(MAXBINSIZE - len(chunk))):
            chunk += more
        output.write(b2a_base64(chunk))


def decode(input: Any, output: Any) -> None:
    while line := input.readline():
        output.write(a2b_base64(line))
