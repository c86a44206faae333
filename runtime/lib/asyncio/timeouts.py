"""`timeout`."""

from asyncio import _alarms, _loop, _runners
from asyncio._jobs import run_at, run_soon
from asyncio.exceptions import CancelledError
from time._clocks import read_clock
from typing import Any

from _xc.control.raising import fail


class Timeout:
    def __init__(self, when: Any) -> None:
        self._when = when
        self._stage = "created"
        self._runner = self._alarm = None
        self._earlier_cancellations = 0

    def when(self) -> Any:
        return self._when

    def expired(self) -> bool:
        return self._stage == "expiring" or self._stage == "expired"

    def reschedule(self, when: Any) -> None:
        if self._stage == "created":
            fail(RuntimeError, "Timeout has not been entered")
        if self._stage != "active":
            fail(RuntimeError, f"Cannot change state of {self._stage} Timeout")
        self._when = when
        self._disarm()
        if when is not None:
            deadline = _alarms.nanoseconds(when)
            self._alarm = run_soon(self._expire) if deadline <= read_clock() else run_at(deadline, self._expire)

    def _disarm(self) -> None:
        alarm, self._alarm = self._alarm, None
        if alarm is not None:
            alarm.cancel()

    def _expire(self) -> None:
        self._stage, self._alarm = "expiring", None
        if (runner := self._runner) is not None:
            runner._cancel(None)

    async def __aenter__(self) -> Any:
        if self._stage != "created":
            fail(RuntimeError, "Timeout has already been entered")
        self._runner = runner = _runners.running()
        if runner is None:
            fail(RuntimeError, "Timeout should be used inside a task")
        self._stage, self._earlier_cancellations = "active", runner._cancellations
        self.reschedule(self._when)
        return self

    async def __aexit__(self, cls: Any, error: Any, frames: Any) -> None:
        self._disarm()
        runner, has_expired = self._runner, self._stage == "expiring"
        self._stage = "expired" if has_expired else "finished"
        if has_expired and runner is not None:
            # Someone else may have cancelled the task too.
            if runner._uncancel() <= self._earlier_cancellations and cls is CancelledError:
                raise TimeoutError from error


def timeout(delay: Any) -> Timeout:
    _loop.require_loop()
    return Timeout(None if delay is None else read_clock() / 1e9 + delay)


def timeout_at(when: Any) -> Timeout:
    return Timeout(when)
