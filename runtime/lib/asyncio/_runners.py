"""What steps a task's coroutine."""

from asyncio import _alarms, _failures
from asyncio._jobs import append_ready, make_ready, run_soon
from asyncio._outcomes import CANCELLED, FINISHED, Outcome
from asyncio.exceptions import CancelledError
from typing import Any

from _xc.control.raising import fail, throw_again
from _xc.intrinsics import STOP, as_raised, cold, i32, inline, never_inline, u8

# What a runner does with its next turn. An alarm takes two turns to wake it, as one does through CPython's future.
STEP = 0
PASS_ON_ALARM = 1
NOTHING = 2

current: Any = None
# The newest of those that have not ended.
newest: Any = None
count = 0


class Runner(Outcome):
    _duty: u8
    _position: i32
    _number: i32
    _cancellations: i32

    def __init__(self, coroutine: Any) -> None:
        global newest, count
        Outcome.__init__(self)
        self._coroutine = coroutine
        self._following = self._awaited = self._newer = None
        self._duty, self._must_cancel, self._cancellations = STEP, False, 0
        self._deadline, self._position = 0, _alarms.NOT_SET
        self._number = count = (count + 1) & 0x7FFF_FFFF
        self._older = older = newest
        if older is not None:
            older._newer = self
        newest = self
        make_ready(self)

    @inline
    def _work(self) -> None:
        global current
        if self._duty != STEP:
            return self._pass_turn()
        coroutine = self._coroutine
        if coroutine is None:
            return
        thrown = self._news() if self._awaited is not None or self._must_cancel else None
        current = self
        try:
            item = coroutine._run(None, thrown)
        except BaseException as error:
            return self._end_with(as_raised(error))
        if item is None and self._position == _alarms.NOT_SET:
            append_ready(self)
        else:
            self._stop_for(item)

    @never_inline
    def _pass_turn(self) -> None:
        duty, self._duty = self._duty, STEP
        if duty == PASS_ON_ALARM:
            make_ready(self)

    @never_inline
    def _stop_for(self, item: Any) -> None:
        leave_task()
        if item is STOP:
            self._finish()
        elif item is not None:
            self._await(item)
        elif self._must_cancel:
            self._wake_early()

    def _finish(self) -> None:
        self._leave()
        self._settle(CANCELLED if self._must_cancel else FINISHED)

    @never_inline
    def _news(self) -> Any:
        """The exception to raise where it waits, if there is one."""
        awaited, self._awaited = self._awaited, None
        thrown = None if awaited is None or awaited._phase == FINISHED else awaited._take_error()
        if self._must_cancel:
            self._must_cancel = False
            if not isinstance(thrown, CancelledError):
                return self._cancellation()
        return None if thrown is None else as_raised(thrown)

    def _await(self, item: Any) -> None:
        if not isinstance(item, Outcome):
            item = refusal(f"Task got bad yield: {item!r}")
        elif item is self:
            item = refusal("Task cannot await on itself")
        self._awaited = item
        item._add_waiter(self)
        if self._must_cancel and item._cancel(self._reason):
            self._must_cancel = False

    def _leave(self) -> None:
        global newest
        older, newer = self._older, self._newer
        self._older = self._newer = self._coroutine = self._face = None
        if older is not None:
            older._newer = newer
        if newer is None:
            newest = older
        else:
            newer._older = older

    @cold
    def _end_with(self, raised: Any) -> None:
        leave_task()
        face = self._face if _failures.has_handler() else None
        self._leave()
        if isinstance(raised, CancelledError):
            self._error = as_raised(raised)
            self._settle(CANCELLED)
        else:
            self._face = face
            self._fail(as_raised(raised))
        if isinstance(raised, (SystemExit, KeyboardInterrupt)):
            self._is_unseen = False
            throw_again(as_raised(raised))

    def _cancel(self, reason: Any) -> bool:
        self._is_unseen = False
        if self._is_done():
            return False
        self._cancellations += 1
        awaited = self._awaited
        if awaited is not None and awaited._cancel(reason):
            return True
        self._must_cancel, self._reason = True, reason
        if self._duty == PASS_ON_ALARM:
            # It goes to the back of the queue, and its place there stays empty.
            self._duty = NOTHING
            run_soon(self._work_again)
        elif self is not current:
            self._wake_early()
        return True

    def _work_again(self) -> None:
        self._work()
        leave_task()

    def _uncancel(self) -> int:
        self._cancellations = max(self._cancellations - 1, 0)
        return self._cancellations

    @never_inline
    def _wake_early(self) -> None:
        if self._position != _alarms.NOT_SET:
            _alarms.unset(self)
            make_ready(self)

    def _ring(self) -> None:
        self._duty = PASS_ON_ALARM
        make_ready(self)


@cold
def refusal(complaint: str) -> Outcome:
    outcome = Outcome()
    outcome._fail(as_raised(RuntimeError(complaint)))
    return outcome


@inline
def leave_task() -> None:
    """A task that stays ready leaves this to whatever runs next, so that a switch stores `current` only once."""
    global current
    current = None


@inline
def running() -> Any:
    return current


def set_alarm(duration: int) -> None:
    """For the task that is about to pause."""
    runner = current
    if runner is None:
        fail(RuntimeError, "no running event loop")
    runner._deadline = _alarms.deadline_in(duration)
    _alarms.set_for(runner)


def unfinished() -> Any:
    """The oldest first."""
    found, runner = [], newest
    while runner is not None:
        found.append(runner)
        runner = runner._older
    found.reverse()
    return found


def forget_all() -> None:
    while (runner := newest) is not None:
        runner._leave()
