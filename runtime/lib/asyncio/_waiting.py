"""Waiting for several futures, or for one with a limit."""

from asyncio import _alarms
from asyncio._jobs import run_at
from asyncio._outcomes import CANCELLED, FAILED, FINISHED, Outcome
from asyncio._sleeps import from_milliseconds
from asyncio.exceptions import CancelledError
from asyncio.futures import Future
from asyncio.queues import Queue
from asyncio.tasks import ensure_future, is_coroutine
from typing import Any

from _xc.control.exceptions import opened
from _xc.control.raising import fail
from _xc.intrinsics import Const, fresh, is_fixed_tuple, mistake, split

FIRST_COMPLETED = "FIRST_COMPLETED"
FIRST_EXCEPTION = "FIRST_EXCEPTION"
ALL_COMPLETED = "ALL_COMPLETED"


class Gathering(Outcome):
    def __init__(self, returns_exceptions: bool) -> None:
        Outcome.__init__(self)
        self._children = []
        self._left = 0
        self._returns_exceptions = returns_exceptions
        self._is_cancelled = False

    def _adopt(self, child: Any) -> None:
        self._children.append(child)
        self._left += 1
        child._when_done(self._note_end, child)

    def _cancel(self, reason: Any) -> bool:
        has_cancelled = False
        if not self._is_done():
            for child in self._children:
                has_cancelled |= child._cancel(reason)
        self._is_cancelled |= has_cancelled
        return has_cancelled

    def _note_end(self, child: Any) -> None:
        self._left -= 1
        child._is_unseen = False
        if self._is_done():
            return
        if child._phase != FINISHED and not self._returns_exceptions:
            self._fail(child._take_error())
        elif self._left == 0 and self._is_cancelled:
            self._fail(child._cancellation())
        elif self._left == 0:
            self._settle(FINISHED)


class _GatheringFuture(Future):
    _results = None

    def __init__(self, status: Gathering, children: Any, collect: Any) -> None:
        self._status = status
        self._children = children
        self._collect = collect

    def _value(self) -> Any:
        results = self._results
        if results is None:
            self._results = results = []
            add_results(results, self._children, self._collect)
        return results


def add_results(results: Any, children: Any, collect: Any) -> None:
    if not is_fixed_tuple(children):
        for child in children:
            results.append(collect(child))
    elif len(children):
        results.append(collect(children[0]))
        add_results(results, children[1:], collect)


def result_of(future: Any) -> Any:
    return future._value()


def result_or_error_of(future: Any) -> Any:
    status = future._status
    if status._phase == FINISHED:
        return future._value()
    if status._phase == CANCELLED:
        return CancelledError("" if status._reason is None else status._reason)
    error = opened(status._take_error())
    return CancelledError() if error is None else error


@fresh
def gather(*awaitables: Any, return_exceptions: Const = False) -> Any:
    status = Gathering(bool(return_exceptions))
    children = adopt_each(status, awaitables)
    if not len(children):
        status._settle(FINISHED)
    return _GatheringFuture(status, children, result_or_error_of if return_exceptions else result_of)


def adopt_each(status: Gathering, awaitables: Any) -> Any:
    """A loop over a short tuple would give its tasks one type."""
    if not is_fixed_tuple(awaitables):
        return [adopt(status, awaitable) for awaitable in awaitables]
    return (adopt(status, awaitables[0]), *adopt_each(status, awaitables[1:])) if len(awaitables) else ()


def adopt(status: Gathering, awaitable: Any) -> Any:
    future = ensure_future(awaitable)
    status._adopt(future._status)
    return future


def wait_for(fut: Any, timeout: Any) -> Any:
    return wait_at_most(fut, None if timeout is None else _alarms.nanoseconds(timeout))


def wait_for_ms(awaitable: Any, timeout: Any) -> Any:
    return wait_at_most(awaitable, None if timeout is None else from_milliseconds(timeout))


async def wait_at_most(awaitable: Any, duration: Any) -> Any:
    if duration is None:
        return await awaitable
    future = ensure_future(awaitable)
    await end_within(future._status, duration)
    return future._value_or_error()


async def end_within(status: Any, duration: int) -> None:
    """Whatever happens, the outcome is done afterwards."""
    if duration > 0:
        try:
            await first_of(status, duration)
        except CancelledError:
            if not status._is_done():
                status._cancel(None)
                await first_of(status, None)
                raise
    if not status._is_done():
        status._cancel(None)
        await first_of(status, None)
        if status._phase == CANCELLED:
            raise TimeoutError from opened(status._take_error())


async def first_of(status: Any, duration: Any) -> None:
    """Its end and the time's. Cancelling this leaves it alone."""
    waiter = Outcome()
    alarm = None if duration is None else run_at(_alarms.deadline_in(duration), waiter._release)
    watcher = status._when_done(waiter._release)
    try:
        await waiter
    finally:
        status._remove_waiter(watcher)
        if alarm is not None:
            alarm.cancel()


class Countdown(Outcome):
    def __init__(self, count: int, return_when: str) -> None:
        Outcome.__init__(self)
        self._left = count
        self._return_when = return_when

    def _note_end(self, status: Any) -> None:
        self._left -= 1
        has_failed = self._return_when == FIRST_EXCEPTION and status._phase == FAILED
        if has_failed:
            status._is_unseen = False
        if self._left == 0 or has_failed or self._return_when == FIRST_COMPLETED:
            self._release()


async def wait(fs: Any, *, timeout: Any = None, return_when: str = ALL_COMPLETED) -> Any:
    if isinstance(fs, Future) or is_coroutine(fs):
        mistake(TypeError, "expect a list of futures, not {}", fs)
    futures = {only_future(future) for future in fs}
    if not futures:
        fail(ValueError, "Set of Tasks/Futures is empty.")
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        fail(ValueError, f"Invalid return_when value: {return_when}")
    waiter = Countdown(len(futures), return_when)
    alarm = None if timeout is None else run_at(_alarms.deadline_in(_alarms.nanoseconds(timeout)), waiter._release)
    watchers = [(future._status, future._status._when_done(waiter._note_end, future._status)) for future in futures]
    try:
        await waiter
    finally:
        if alarm is not None:
            alarm.cancel()
        for status, watcher in watchers:
            status._remove_waiter(watcher)
    done = {future for future in futures if future.done()}
    return done, futures - done


@split
def only_future(subject: Any) -> Any:
    if not isinstance(subject, Future):
        mistake(TypeError, "Passing coroutines is forbidden, use tasks explicitly.")
    return subject


def as_completed(fs: Any, *, timeout: Any = None) -> Any:
    if isinstance(fs, Future) or is_coroutine(fs):
        mistake(TypeError, "expect an iterable of futures, not {}", fs)
    ended, watchers = Queue(), {}

    def note_end(future: Any) -> None:
        if watchers.pop(future, None) is not None:
            ended.put_nowait(future)
        if not watchers and alarm is not None:
            alarm.cancel()

    def give_up() -> None:
        for future, watcher in watchers.items():
            future._status._remove_waiter(watcher)
            ended.put_nowait(None)
        watchers.clear()

    async def next_result() -> Any:
        future = await ended.get()
        if future is None:
            raise TimeoutError
        return future._value_or_error()

    for awaitable in dict.fromkeys(fs):
        future = ensure_future(awaitable)
        watchers[future] = future._status._when_done(note_end, future)
    alarm = None
    if watchers and timeout is not None:
        alarm = run_at(_alarms.deadline_in(_alarms.nanoseconds(timeout)), give_up)
    for _ in range(len(watchers)):
        yield next_result()


class Shield(Future):
    _shown_name = "Future"

    def __init__(self, inner: Any) -> None:
        self._status = Outcome()
        self._inner = inner

    def _value(self) -> Any:
        return self._inner._value()


def shield(arg: Any) -> Any:
    outer = Shield(ensure_future(arg))
    inner, status = outer._inner._status, outer._status
    if inner._is_done():
        outer._status = inner
    else:
        status._when_done(let_go, inner, inner._when_done(pass_on, inner, status))
    return outer


def pass_on(inner: Any, outer: Any) -> None:
    if outer._is_done():
        inner._is_unseen = False
    elif inner._phase == FAILED:
        outer._fail(inner._take_error())
    else:
        outer._settle(inner._phase)


def let_go(inner: Any, watcher: Any) -> None:
    inner._remove_waiter(watcher)
