"""`Task`, and sleeping."""

from asyncio import _failures, _loop, _runners, _sleeps
from asyncio._failures import future_of
from asyncio.futures import Future, face_of
from typing import Any, NoReturn

from _xc.control.coroutines import coroutine, is_awaitable
from _xc.control.generators import generator
from _xc.control.raising import fail
from _xc.intrinsics import STOP, fresh, inline, is_coroutine_function, lang, mistake, rarely_none, split

__lang__ = ("generic_classes",)


class Task(Future):
    _title = None

    def __init__(self, coro: Any, *, loop: Any = None, name: Any = None, context: None = None) -> None:
        if not is_coroutine(coro):
            mistake(TypeError, "a coroutine was expected, got an object of type '{}'", coro)
        self._coroutine = coro
        self._status = _runners.Runner(coro)
        if _failures.are_faces_wanted():
            self._status._face = face_of(self)
        if name is not None:
            self._title = str(name)

    @inline
    def _value(self) -> Any:
        if self._coroutine._state is not STOP:
            refuse_unfinished()
        return self._coroutine._result

    def get_name(self) -> str:
        title = self._title
        return f"Task-{self._status._number}" if title is None else title

    def set_name(self, value: Any, /) -> None:
        self._title = str(value)

    def _details(self) -> str:
        return f" name={self.get_name()!r} coro=<{self._coroutine._name}()>"

    def get_coro(self) -> Any:
        return self._coroutine

    def cancelling(self) -> int:
        return self._status._cancellations

    def uncancel(self) -> int:
        return self._status._uncancel()

    def set_result(self, result: Any, /) -> NoReturn:
        fail(RuntimeError, "Task does not support set_result operation")

    def set_exception(self, exception: Any, /) -> NoReturn:
        fail(RuntimeError, "Task does not support set_exception operation")


def refuse_unfinished() -> NoReturn:
    fail(RuntimeError, "cannot reuse already awaited coroutine")


@inline
def is_coroutine(subject: Any) -> bool:
    return isinstance(subject, (coroutine, generator))


@inline
def iscoroutine(obj: Any) -> bool:
    return is_coroutine(obj)


@inline
def iscoroutinefunction(func: Any) -> bool:
    return is_coroutine_function(func)


@split
def start_task(coro: Any, name: Any) -> Any:
    return Task(coro, name=name)


def create_task(coro: Any, *, name: Any = None, context: None = None) -> Any:
    _loop.require_loop()
    return start_task(coro, name)


@split
def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Any:
    if isinstance(coro_or_future, Future):
        return coro_or_future
    if is_coroutine(coro_or_future):
        return start_task(coro_or_future, None)
    if not is_awaitable(coro_or_future):
        mistake(TypeError, "An asyncio.Future, a coroutine or an awaitable is required")
    return start_task(await_it(coro_or_future), None)


async def await_it(awaitable: Any) -> Any:
    return await awaitable


@rarely_none
def current_task(loop: Any = None) -> Any:
    if not _loop.is_running:
        fail(RuntimeError, "no running event loop")
    runner = _runners.running()
    return None if runner is None else future_of(runner._face)


@fresh
def all_tasks(loop: Any = None) -> Any:
    if loop is None:
        _loop.require_loop()
    return {task for runner in _runners.unfinished() if (task := future_of(runner._face)) is not None}


@lang("sleep")
async def sleep(delay: Any, result: Any = None) -> Any:
    return await _sleeps.sleep(delay, result)


@lang("sleep_ms")
async def sleep_ms(t: Any) -> None:
    await _sleeps.sleep_ms(t)
