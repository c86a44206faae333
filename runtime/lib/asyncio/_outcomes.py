"""The state of a future, without its result.

Every task waits for these, so they all have one type. A result stays with the user's `Future` or `Task`, and keeps its own.
"""

from asyncio import _failures
from asyncio._jobs import handle_for, make_ready
from asyncio.exceptions import CancelledError
from typing import Any

from _xc.control.raising import fail, throw_again
from _xc.intrinsics import STOP, as_raised, inline, make, shared, u8, value

PENDING = 0
FINISHED = 1
FAILED = 2
CANCELLED = 3


@shared
class Outcome:
    _phase: u8

    def __init__(self) -> None:
        self._phase = PENDING
        # Whether it failed, and nothing has asked why.
        self._is_unseen = False
        self._error = None
        self._reason = None
        # The jobs to run when it is done, the latest first.
        self._waiters = None
        # Holds the user's future, for as long as something may ask for that.
        self._face = None

    @inline
    def _is_done(self) -> bool:
        return self._phase != PENDING

    def _add_waiter(self, job: Any) -> None:
        if self._is_done():
            make_ready(job)
        else:
            job._following, self._waiters = self._waiters, job

    def _when_done(self, function: Any, *arguments: Any) -> Any:
        handle = handle_for(function, *arguments)
        self._add_waiter(handle)
        return handle

    def _remove_waiter(self, job: Any) -> None:
        earlier, waiter = None, self._waiters
        while waiter is not None and waiter is not job:
            earlier, waiter = waiter, waiter._following
        if waiter is None:
            return
        if earlier is None:
            self._waiters = job._following
        else:
            earlier._following = job._following

    def _settle(self, phase: int) -> None:
        self._phase = phase
        earliest, waiter, self._waiters = None, self._waiters, None
        while waiter is not None:
            waiter._following, earliest, waiter = earliest, waiter, waiter._following
        while earliest is not None:
            job, earliest = earliest, earliest._following
            job._following = None
            make_ready(job)

    def _release(self) -> None:
        if not self._is_done():
            self._settle(FINISHED)

    def _fail(self, raised: Any) -> None:
        self._error = raised
        self._is_unseen = True
        _failures.note(self)
        self._settle(FAILED)

    def _cancel(self, reason: Any) -> bool:
        if self._is_done():
            return False
        self._reason = reason
        self._settle(CANCELLED)
        return True

    def _cancellation(self) -> Any:
        reason = self._reason
        return as_raised(CancelledError() if reason is None else CancelledError(reason))

    def _take_error(self) -> Any:
        """Of one that is done, but has not finished."""
        error, self._is_unseen = self._error, False
        if self._phase == CANCELLED:
            self._error = None
        return self._cancellation() if error is None else error

    @inline
    def _require_success(self) -> None:
        if self._phase != FINISHED:
            throw_again(self._take_error())

    @inline
    def _wait(self, sent: Any, thrown: Any, is_first: bool) -> Any:
        if thrown is not None:
            throw_again(thrown)
        if self._is_done():
            return STOP
        if not is_first:
            fail(RuntimeError, "await wasn't used with future")
        return self

    @inline
    def _outcome(self) -> None:
        self._require_success()

    @inline
    def _awaiter(self) -> Any:
        return self


@value
class Pause:
    """Gives the other tasks a turn, or as many as pass until the alarm that the task has set."""

    _result: Any

    @inline
    def _awaiter(self) -> Any:
        return self

    @inline
    def _wait(self, sent: Any, thrown: Any, is_first: bool) -> Any:
        if thrown is not None:
            throw_again(thrown)
        return None if is_first else STOP

    @inline
    def _outcome(self) -> Any:
        return self._result


@inline
def pause(result: Any) -> Any:
    return make(Pause, result)
