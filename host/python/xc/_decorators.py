"""Marks that say where a function runs."""

import functools
import linecache
import types
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast, overload

from xc._device import device_for
from xc._embedding.source import lines_given_to_exec
from xc._roles import MARK, Mark, Role

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Runs on the device, whoever calls it."""
    if isinstance(function, staticmethod | classmethod):
        return cast(Function, type(function)(kernel(function.__func__)))

    @functools.wraps(function)
    def run_on_device(*arguments: Any, **keywords: Any) -> Any:
        return device_for(arguments).run(run_on_device, arguments, keywords)

    return cast(Function, _marked(run_on_device, Role.KERNEL, function))


def portable(function: Function) -> Function:
    """Runs where its caller does."""
    return _marked(function, Role.PORTABLE, function)


def host_only(function: Function) -> Function:
    """A kernel that could call it does not compile."""
    return _marked(function, Role.HOST_ONLY, function)


@overload
def rpc(function: Function, *, flags: Iterable[str] = ()) -> Function: ...
@overload
def rpc(*, flags: Iterable[str] = ()) -> Callable[[Function], Function]: ...
def rpc(function: Function | None = None, *, flags: Iterable[str] = ()) -> Function | Callable[[Function], Function]:
    """Runs on the host, as an unmarked function does. With `flags={"async"}`, the kernel does not wait for it."""
    flags = {flags} if isinstance(flags, str) else set(flags)
    if flags - {"async"}:
        raise ValueError(f"unknown RPC flags {sorted(flags - {'async'})}: the only one is 'async'")

    def mark(function: Function) -> Function:
        return _marked(function, Role.ASYNC_RPC if flags else Role.RPC, function)

    return mark if function is None else mark(function)


def _marked(outer: Function, role: Role, function: Callable[..., Any]) -> Function:
    if isinstance(function, staticmethod | classmethod):
        _marked(function.__func__, role, function.__func__)
        return outer
    if not isinstance(function, types.FunctionType):
        raise TypeError(f"xc's decorators take a function, not {type(function).__name__}: put them next to the def")
    # The file may be edited before the first call, and the kernel must be what Python loaded.
    linecache.checkcache(function.__code__.co_filename)
    lines = linecache.getlines(function.__code__.co_filename, function.__globals__)
    if not lines and role in (Role.KERNEL, Role.PORTABLE):
        lines = lines_given_to_exec(function.__code__)
    setattr(outer, MARK, Mark(role, function, outer, lines))
    return outer
