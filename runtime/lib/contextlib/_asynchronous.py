"""Helpers for `async with`."""

from abc import ABC, abstractmethod
from contextlib import _leave, _Stack
from functools import update_wrapper
from typing import Any

from _xc.control.raising import fail, throw_again
from _xc.intrinsics import as_raised, class_of, has_method, make, mistake, structural, value


@structural("__aenter__", "__aexit__")
class AbstractAsyncContextManager(ABC):
    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None


def asynccontextmanager(func: Any) -> Any:
    def helper(*arguments: Any, **keywords: Any) -> Any:
        return _AsyncGeneratorContextManager(func, arguments, keywords)

    return update_wrapper(helper, func)


class _AsyncGeneratorContextManager:
    def __init__(self, function: Any, arguments: Any, keywords: Any) -> None:
        self._generator = function(*arguments, **keywords)
        self._recipe = function, arguments, keywords

    def __call__(self, decorated: Any) -> Any:
        async def wrapper(*arguments: Any, **keywords: Any) -> Any:
            async with _AsyncGeneratorContextManager(*self._recipe):
                return await decorated(*arguments, **keywords)

        return update_wrapper(wrapper, decorated)

    async def __aenter__(self) -> Any:
        try:
            return await anext(self._generator)
        except StopAsyncIteration:
            raise RuntimeError("generator didn't yield") from None

    async def __aexit__(self, cls: Any, error: Any, frames: Any) -> bool:
        try:
            if error is None:
                await anext(self._generator)
            else:
                await self._generator.athrow(error)
        except StopAsyncIteration as stop:
            return error is not None and stop is not error
        except BaseException as escaped:
            # A generator turns a stop that passes through it into a `RuntimeError`.
            is_stop = isinstance(error, (StopIteration, StopAsyncIteration))
            if escaped is error or (is_stop and escaped.__cause__ is error):
                return False
            raise
        await self._generator.aclose()
        fail(RuntimeError, "generator didn't stop" if error is None else "generator didn't stop after athrow()")


class aclosing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, cls: Any, error: Any, frames: Any) -> None:
        await self.thing.aclose()


@value(distinct=True)
class AwaitedExit:
    _exit: Any


@value(distinct=True)
class AwaitedCallback:
    _function: Any
    _arguments: Any
    _keywords: Any


class AsyncExitStack(_Stack):
    async def enter_async_context(self, cm: Any) -> Any:
        if not (has_method(cm, "__aenter__") and has_method(cm, "__aexit__")):
            name = class_of(cm).__module__ + "." + class_of(cm).__qualname__
            mistake(TypeError, "'{!c}' object does not support the asynchronous context manager protocol", name)
        result = await cm.__aenter__()
        self._exits.append(make(AwaitedExit, cm.__aexit__))
        return result

    def push_async_exit(self, exit: Any) -> Any:
        self._exits.append(make(AwaitedExit, exit.__aexit__ if has_method(exit, "__aexit__") else exit))
        return exit

    def push_async_callback(self, callback: Any, /, *arguments: Any, **keywords: Any) -> Any:
        self._exits.append(make(AwaitedCallback, callback, arguments, keywords))
        return callback

    async def aclose(self) -> None:
        await self.__aexit__(None, None, None)

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, cls: Any, error: Any, frames: Any) -> bool:
        pending, replaced = error, False
        while self._exits:
            exit = self._exits.pop()
            try:
                if isinstance(exit, AwaitedCallback):
                    await exit._function(*exit._arguments, **exit._keywords)
                elif await _leave(exit._exit, pending) if isinstance(exit, AwaitedExit) else _leave(exit, pending):
                    pending = None
            except BaseException as escaped:
                pending, replaced = escaped, True
        if replaced and pending is not None:
            throw_again(as_raised(pending))
        return error is not None and pending is None
