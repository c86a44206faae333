"""The event loop. There is only one set of queues, which belongs to the newest loop."""

from asyncio import _alarms, _failures, _jobs, _polls, _runners
from asyncio._outcomes import FAILED, Outcome
from asyncio.futures import Future
from asyncio.tasks import ensure_future, is_coroutine, start_task
from time._clocks import read_clock
from typing import Any

from _xc.control import async_generators
from _xc.control.exceptions import opened
from _xc.control.raising import fail
from _xc.control.reporting import collect_garbage
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import fresh, inline, is_callable, is_firmware, mistake, never_inline, shared
from machine._deferred import has_work, safe_point
from machine._idle import prepare_to_rest, rest_until_interrupt
from machine._interrupts import can_be_interrupted

MILLISECOND = 1_000_000

newest: Any = None
is_running = False
is_stopping = False


@shared
class EventLoop:
    def __init__(self) -> None:
        self._is_closed = False

    def _require_open(self) -> None:
        if self._is_closed:
            fail(RuntimeError, "Event loop is closed")
        if self is not newest:
            stop_unsupported("only the newest event loop can be used")

    def time(self) -> float:
        return read_clock() / 1e9

    def call_soon(self, callback: Any, *arguments: Any, context: None = None) -> Any:
        self._require_open()
        return _jobs.run_soon(callback, *arguments)

    call_soon_threadsafe = call_soon

    def call_later(self, delay: Any, callback: Any, *arguments: Any, context: None = None) -> Any:
        self._require_open()
        return _jobs.run_at(_alarms.deadline_in(_alarms.nanoseconds(delay)), callback, *arguments)

    def call_at(self, when: Any, callback: Any, *arguments: Any, context: None = None) -> Any:
        self._require_open()
        return _jobs.run_at(_alarms.nanoseconds(when), callback, *arguments)

    @fresh
    def create_future(self) -> Any:
        return Future()

    def create_task(self, coro: Any, *, name: Any = None, context: None = None) -> Any:
        self._require_open()
        return start_task(coro, name)

    def run_forever(self) -> None:
        self._require_open()
        require_rest()
        run_turns(True)

    def run_until_complete(self, future: Any) -> Any:
        self._require_open()
        require_rest()
        return complete(ensure_future(future, loop=self))

    def stop(self) -> None:
        stop()

    def is_running(self) -> bool:
        return is_running and self is newest

    def is_closed(self) -> bool:
        return self._is_closed

    def close(self) -> None:
        if self.is_running():
            fail(RuntimeError, "Cannot close a running event loop")
        # MicroPython has one loop, which is never really closed.
        if self is newest and not is_firmware():
            self._is_closed = True
            forget_all()

    async def shutdown_asyncgens(self) -> None:
        require_closed_generators()

    async def shutdown_default_executor(self) -> None:
        pass

    def set_exception_handler(self, handler: Any) -> None:
        if handler is not None and not is_callable(handler):
            fail(TypeError, f"A callable object or None is expected, got {handler!r}")
        _failures.set_handler(handler)

    def get_exception_handler(self) -> Any:
        return _failures.handler

    def default_exception_handler(self, context: Any) -> None:
        _failures.show_context(context)

    def call_exception_handler(self, context: Any) -> None:
        _failures.call_handler(context)

    def get_debug(self) -> bool:
        return False


def the_loop() -> EventLoop:
    global newest
    loop = newest
    if loop is None:
        newest = loop = EventLoop()
    return loop


def get_event_loop() -> EventLoop:
    return the_loop()


def get_running_loop() -> EventLoop:
    if not is_running:
        fail(RuntimeError, "no running event loop")
    return the_loop()


@inline
def require_loop() -> None:
    """MicroPython lets tasks be made before the loop runs."""
    if not is_running and not is_firmware():
        fail(RuntimeError, "no running event loop")


def new_event_loop() -> EventLoop:
    global newest
    if is_running and not is_firmware():
        stop_unsupported("a new event loop cannot be made while one runs")
    forget_all()
    if not is_firmware():
        newest = None
    return the_loop()


def set_event_loop(loop: Any) -> None:
    if loop is not None:
        loop._require_open()


def forget_all() -> None:
    if _failures.need_review(True):
        _failures.review(True)
    _failures.set_handler(None)
    _jobs.forget_all()
    _alarms.forget_all()
    _polls.forget_all()
    _runners.forget_all()


def require_rest() -> None:
    if is_running:
        fail(RuntimeError, "This event loop is already running")


def stop() -> None:
    global is_stopping
    is_stopping = True


def complete(future: Any) -> Any:
    run_until(future._status)
    return future._value_or_error()


def run_until(outcome: Any) -> None:
    stopper = outcome._when_done(stop)
    try:
        run_turns(False)
    finally:
        outcome._remove_waiter(stopper)
        stopper.cancel()
    if not outcome._is_done():
        fail(RuntimeError, "Event loop stopped before Future completed.")


def run_turns(is_endless: bool) -> None:
    global is_running, is_stopping
    is_running = True
    async_generators.set_closer(close_later)
    try:
        while True:
            if _failures.need_review(_jobs.is_idle()):
                _failures.review(False)
            safe_point()
            if _polls.are_any():
                _polls.look()
            if _jobs.is_idle() and not is_stopping and not rest(is_endless):
                break
            if _alarms.are_set():
                _alarms.ring_those_due()
            _jobs.run_ready()
            if is_stopping:
                break
    finally:
        is_running = is_stopping = False
        async_generators.set_closer(None)


@never_inline
def rest(is_endless: bool) -> bool:
    """Gives whether the loop goes on."""
    if has_work():
        return True
    now, deadline = read_clock(), _alarms.earliest()
    if _polls.are_any() and _polls.need_looks():
        deadline = min(deadline, now + MILLISECOND)
    if deadline == _alarms.NEVER and not can_be_interrupted():
        # There MicroPython's loop ends, and CPython's hangs.
        if is_endless and is_firmware():
            return False
        forget_all()
        stop_unsupported("the event loop has nothing to run, and nothing is left that could wake a task")
    deadline = min(deadline, _failures.earliest_due())
    if deadline > now:
        prepare_to_rest()
        # In whole milliseconds, as CPython waits, so that tasks which fell asleep together wake in one turn.
        rest_until_interrupt(now - (now - deadline) // MILLISECOND * MILLISECOND)
    return True


def close_later(generator: Any) -> None:
    _jobs.run_soon(start_closing, generator)


def start_closing(generator: Any) -> None:
    start_task(await_closing(generator), None)


async def await_closing(generator: Any) -> None:
    await generator.aclose()


def require_closed_generators() -> None:
    if async_generators.unfinished:
        collect_garbage()
    if async_generators.unfinished:
        stop_unsupported(
            "an asynchronous generator with clean-up is left half way as the loop ends: await its aclose()"
        )


def run(main: Any, *, debug: None = None) -> Any:
    global newest
    if is_running:
        fail(RuntimeError, "asyncio.run() cannot be called from a running event loop")
    if not is_coroutine(main):
        mistake(ValueError, "a coroutine was expected, got an object of type '{}'", main)
    # In MicroPython the tasks that were made beforehand run too.
    if not is_firmware() and newest is not None:
        forget_all()
        newest = None
    try:
        return complete(start_task(main, None))
    finally:
        wind_up()


def run_until_complete(main_task: Any = None) -> Any:
    """MicroPython's."""
    return the_loop().run_forever() if main_task is None else the_loop().run_until_complete(main_task)


def wind_up() -> None:
    global newest
    runners = _runners.unfinished()
    if runners:
        for runner in runners:
            runner._cancel(None)
        run_until(all_done(runners))
        for runner in runners:
            if runner._phase == FAILED:
                _failures.show("unhandled exception during asyncio.run() shutdown", opened(runner._take_error()))
    # CPython's loop takes four more turns, for two tasks of its own.
    for _ in range(4):
        stop()
        run_turns(False)
    forget_all()
    require_closed_generators()
    if (loop := newest) is not None and not is_firmware():
        loop._is_closed, newest = True, None


def all_done(outcomes: Any) -> Outcome:
    whole, left = Outcome(), [len(outcomes)]
    for outcome in outcomes:
        outcome._when_done(count_down, whole, left)
    return whole


def count_down(whole: Outcome, left: Any) -> None:
    left[0] -= 1
    if left[0] == 0:
        whole._release()
