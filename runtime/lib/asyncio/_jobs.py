"""The queue of what is ready to run, and the calls that wait in it. A *job* has `_following` and `_work()`."""

from asyncio import _alarms, _failures, _runners
from typing import Any

from _xc.intrinsics import Const, cold, i32, inline, instance_number, make, never_inline, shared, split, value

first: Any = None
last: Any = None


@inline
def append_ready(job: Any) -> None:
    global first, last
    if (tail := last) is None:
        first = job
    else:
        tail._following = job
    last = job


@never_inline
def make_ready(job: Any) -> None:
    append_ready(job)


@inline
def is_idle() -> bool:
    return first is None


@inline
def run_ready() -> None:
    """Those that become ready meanwhile wait for the next turn."""
    global first, last
    job, first, last = first, None, None
    while job is not None:
        following, job._following = job._following, None
        try:
            job._work()
        except BaseException:
            put_back(following)
            raise
        job = following
    _runners.leave_task()


@cold
def put_back(chain: Any) -> None:
    global first, last
    if chain is not None:
        tail = chain
        while (following := tail._following) is not None:
            tail = following
        first, tail._following = chain, first
        if last is None:
            last = tail


def forget_all() -> None:
    global first, last
    first = last = None


@value(distinct=True)
class Call:
    """With the tag, each function keeps its own arguments, although one queue holds them all."""

    _tag: Const
    _function: Any
    _arguments: Any


@split
def call_of(function: Any, arguments: Any) -> Any:
    return make(Call, instance_number(), function, arguments)


@shared
class Handle:
    def __init__(self, call: Any) -> None:
        self._following = None
        self._call = call

    def cancel(self) -> None:
        self._call = None

    def cancelled(self) -> bool:
        return self._call is None

    @never_inline
    def _work(self) -> None:
        _runners.leave_task()
        try:
            invoke(self._call)
        except (SystemExit, KeyboardInterrupt):
            raise
        except BaseException as error:
            _failures.report_error("Exception in callback", error, None)


@split
def invoke(call: Any) -> None:
    if call is not None:
        call._function(*call._arguments)


class TimerHandle(Handle):
    _position: i32

    def __init__(self, call: Any, deadline: int) -> None:
        self._following = None
        self._call = call
        self._deadline = deadline
        self._position = _alarms.NOT_SET

    def cancel(self) -> None:
        self._call = None
        _alarms.unset(self)

    def when(self) -> float:
        return self._deadline / 1e9

    def _ring(self) -> None:
        make_ready(self)


@inline
def handle_for(function: Any, *arguments: Any) -> Handle:
    return Handle(call_of(function, arguments))


def run_soon(function: Any, *arguments: Any) -> Handle:
    handle = handle_for(function, *arguments)
    make_ready(handle)
    return handle


def run_at(deadline: int, function: Any, *arguments: Any) -> TimerHandle:
    handle = TimerHandle(call_of(function, arguments), deadline)
    _alarms.set_for(handle)
    return handle
