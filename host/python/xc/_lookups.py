"""Asks a `__getattr__` ahead of a kernel, for as long as the script could not tell that it was asked."""

import contextlib
import contextvars
import dis
import functools
import inspect
import sys
import types
from collections.abc import Iterator
from typing import Any

from xc._shapes import MISSING

# Builtins that change nothing, and read nothing but their arguments.
_HARMLESS = {
    *"getattr hasattr isinstance issubclass callable len vars repr format min max abs round sum sorted id".split(),
    *"get keys values items index count startswith endswith removeprefix removesuffix lower upper replace".split(),
    *"split partition rpartition strip lstrip rstrip join isdigit setprofile".split(),
}
_WRITES = {f"{verb}_{what}" for verb in ("STORE", "DELETE") for what in ("ATTR", "GLOBAL", "SUBSCR", "SLICE")}

# ARTIQ asks in advance whatever the effect, so its experiments expect that.
asks_freely = contextvars.ContextVar("asks_freely", default=False)


class _Effect(BaseException):
    pass


def looked_up(subject: Any, name: str) -> Any:
    """`MISSING` if there is no such attribute, or if finding it would do more than look. It is then cut short."""
    if asks_freely.get():
        return getattr(subject, name, MISSING)
    outer = sys.getprofile()
    try:
        sys.setprofile(_stop_before_effects)
        return getattr(subject, name, MISSING)
    except (_Effect, Exception):
        return MISSING
    finally:
        sys.setprofile(None)
        restore_profile(outer)


def _stop_before_effects(frame: types.FrameType, event: str, callee: Any) -> None:
    if (event == "call" and writes(frame.f_code)) or (event == "c_call" and not _is_harmless(callee)):
        raise _Effect


def _is_harmless(callee: Any) -> bool:
    owner = getattr(callee, "__self__", None)
    is_builtin = isinstance(owner, dict | list | tuple | str | types.MappingProxyType) or owner is sys
    return callee.__name__ in _HARMLESS and (is_builtin or callee.__module__ == "builtins")


@functools.lru_cache(maxsize=256)
def writes(code: types.CodeType) -> bool:
    """Whether it may assign anything but its own variables, or take a generator a step further."""
    steps = dis.get_instructions(code)
    is_generator = code.co_flags & inspect.CO_GENERATOR and code.co_name != "<genexpr>"
    return bool(is_generator) or any(
        step.opname in _WRITES or (step.opname == "STORE_DEREF" and step.argval in code.co_freevars) for step in steps
    )


def restore_profile(outer: Any) -> None:
    """`cProfile`'s is not a function."""
    if outer is None or callable(outer):
        sys.setprofile(outer)
    else:
        outer.enable()


@contextlib.contextmanager
def asking(freely: bool) -> Iterator[None]:
    token = asks_freely.set(freely)
    try:
        yield
    finally:
        asks_freely.reset(token)
