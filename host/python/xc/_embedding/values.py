"""What is compiled into a kernel, in the form that the schema has it."""

import struct
from typing import Any, NamedTuple


class Value(NamedTuple):
    """The kinds are those of `Value` in the compiler's `embed/schema.rs`."""

    kind: str
    content: Any = None


# Another of the schema's variants: its name, and its content.
Variant = tuple[str, Any]

NONE = Value("none")


def library(module: str, name: str) -> Value:
    return Value("library", (module, name))


def call(callee: Value, *arguments: Value, **keywords: Value) -> Value:
    return Value("call", (callee, (*((None, argument) for argument in arguments), *keywords.items())))


def literal(value: Any) -> Value:
    """For a string or a tuple of any length, or anything else that `is_literal` accepts."""
    cls = type(value)
    if value is None:
        return NONE
    if cls is bool:
        return Value("bool", value)
    if cls is int:
        return Value("int", str(value))
    if cls is float:
        return Value("float", int.from_bytes(struct.pack("<d", value), "little"))
    if cls is str:
        return Value("str", without_surrogates(value))
    if cls is bytes:
        return Value("bytes", tuple(value))
    if cls is tuple:
        return Value("tuple", tuple(map(literal, value)))
    return call(library("numpy", cls.__name__), literal(value.item()))


def without_surrogates(text: str) -> str:
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()
