"""Helpers for `with`."""

from abc import ABC, abstractmethod
from contextlib._asynchronous import AbstractAsyncContextManager, AsyncExitStack, aclosing, asynccontextmanager  # noqa: F401
from functools import update_wrapper
from typing import Any

from _xc.control.exceptions import traceback
from _xc.control.iteration import advance
from _xc.control.raising import begin_handling, end_handling, fail, throw_again
from _xc.intrinsics import STOP, as_raised, class_of, has_method, make, mistake, structural, value
from _xc.system.printing import replace_stderr, replace_stdout

__lang__ = ("generic_classes",)


@structural("__enter__", "__exit__")
class AbstractContextManager(ABC):
    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        return None


class ContextDecorator:
    def _renewed(self) -> Any:
        return self

    def __call__(self, function: Any) -> Any:
        def wrapper(*arguments: Any, **keywords: Any) -> Any:
            with self._renewed():
                return function(*arguments, **keywords)

        return update_wrapper(wrapper, function)


def contextmanager(func: Any) -> Any:
    def helper(*arguments: Any, **keywords: Any) -> Any:
        return _GeneratorContextManager(func, arguments, keywords)

    return update_wrapper(helper, func)


class _GeneratorContextManager(ContextDecorator):
    def __init__(self, function: Any, arguments: Any, keywords: Any) -> None:
        self._generator = function(*arguments, **keywords)
        self._recipe = function, arguments, keywords
        self._was_entered = False

    def _renewed(self) -> Any:
        function, arguments, keywords = self._recipe
        return _GeneratorContextManager(function, arguments, keywords)

    def __enter__(self) -> Any:
        if self._was_entered:
            # CPython's forgets its arguments on entry, and trips over that.
            fail(AttributeError, "'_GeneratorContextManager' object has no attribute 'args'")
        self._was_entered = True
        item = advance(self._generator)
        if item is STOP:
            fail(RuntimeError, "generator didn't yield")
        return item

    def __exit__(self, cls: Any, error: Any, frames: Any) -> Any:
        generator = self._generator
        if error is None:
            if advance(generator) is STOP:
                return False
            complaint = "generator didn't stop"
        else:
            try:
                if generator._throw(as_raised(error)) is STOP:
                    return True
            except BaseException as escaped:
                # A generator turns a `StopIteration` that passes through it into a `RuntimeError`.
                if escaped is error or (isinstance(error, StopIteration) and escaped.__cause__ is error):
                    return False
                raise
            complaint = "generator didn't stop after throw()"
        generator.close()
        fail(RuntimeError, complaint)


class closing:
    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, cls: Any, error: Any, frames: Any) -> None:
        self.thing.close()


class nullcontext:
    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, cls: Any, error: Any, frames: Any) -> None:
        pass

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, cls: Any, error: Any, frames: Any) -> None:
        pass


class suppress:
    def __init__(self, *exceptions: Any) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, cls: Any, error: Any, frames: Any) -> bool:
        return error is not None and isinstance(error, self._exceptions)


class _Stack:
    def __init__(self) -> None:
        self._exits = []

    def enter_context(self, cm: Any) -> Any:
        if not (has_method(cm, "__enter__") and has_method(cm, "__exit__")):
            cls = class_of(cm)
            name = cls.__module__ + "." + cls.__qualname__
            mistake(TypeError, "'{!c}' object does not support the context manager protocol", name)
        result = cm.__enter__()
        self._exits.append(cm.__exit__)
        return result

    def push(self, exit: Any) -> Any:
        self._exits.append(exit.__exit__ if has_method(exit, "__exit__") else exit)
        return exit

    def callback(self, callback: Any, /, *arguments: Any, **keywords: Any) -> Any:
        self._exits.append(make(_Callback, callback, arguments, keywords))
        return callback

    def pop_all(self) -> Any:
        successor = class_of(self)()
        successor._exits = self._exits
        self._exits = []
        return successor


class ExitStack(_Stack):
    def close(self) -> None:
        self.__exit__(None, None, None)

    def __enter__(self) -> Any:
        return self

    def __exit__(self, cls: Any, error: Any, frames: Any) -> bool:
        pending, replaced = error, False
        while self._exits:
            try:
                if _leave(self._exits.pop(), pending):
                    pending = None
            except BaseException as escaped:
                pending, replaced = escaped, True
        if replaced and pending is not None:
            throw_again(as_raised(pending))
        return error is not None and pending is None


def _leave(exit: Any, pending: Any) -> Any:
    if pending is None:
        return exit(None, None, None)
    saved = begin_handling(as_raised(pending))
    try:
        return exit(class_of(pending), pending, traceback())
    finally:
        end_handling(saved)


@value(distinct=True)
class _Callback:
    """Distinct, so that each function keeps its own arguments."""

    _function: Any
    _arguments: Any
    _keywords: Any

    def __call__(self, cls: Any, error: Any, frames: Any) -> None:
        self._function(*self._arguments, **self._keywords)


class _Redirection(AbstractContextManager):
    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._replaced = []

    def __enter__(self) -> Any:
        self._replaced.append(self._swap(self._target))
        return self._target

    def __exit__(self, *details: Any) -> None:
        self._swap(self._replaced.pop())


class redirect_stdout(_Redirection):
    def _swap(self, stream: Any) -> Any:
        return replace_stdout(stream)


class redirect_stderr(_Redirection):
    def _swap(self, stream: Any) -> Any:
        return replace_stderr(stream)
