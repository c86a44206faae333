"""All of `typing`, and the names that later versions of Python add to it."""

# ruff: noqa: F403

import typing
from functools import update_wrapper
from typing import *
from typing import Any
from warnings import warn

from _xc.intrinsics import form, structural, unsupported

CapsuleType = form()
Doc = form()
NoDefault = form()
TypeAliasType = form()
TypeForm = form()

ReadOnly = typing.Final
TypeIs = typing.TypeGuard
disjoint_base = typing.final
override = typing.final
runtime = typing.runtime_checkable

get_annotations = typing.get_type_hints
get_original_bases = typing.get_type_hints
get_protocol_members = typing.get_type_hints
is_protocol = typing.get_type_hints


@structural("_span")
class Buffer: ...


@structural("read")
class Reader: ...


@structural("write")
class Writer: ...


def deprecated(message: str, /, *, category: Any = DeprecationWarning, stacklevel: int = 1) -> Any:
    def decorate(subject: Any) -> Any:
        if isinstance(subject, type):
            unsupported("a class cannot be marked as deprecated", "call `warnings.warn` in its `__init__`")

        def wrapper(*arguments: Any, **keywords: Any) -> Any:
            if category is not None:
                warn(message, category)
            return subject(*arguments, **keywords)

        wrapper.__deprecated__ = message
        return update_wrapper(wrapper, subject)

    return decorate
