"""`Future`."""

from asyncio import _failures, _loop
from asyncio._jobs import Handle
from asyncio._outcomes import CANCELLED, FAILED, FINISHED, Outcome
from asyncio.exceptions import InvalidStateError
from typing import Any

from _xc.control.exceptions import opened
from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    as_raised,
    class_of,
    inline,
    instance_number,
    is_overridden,
    make,
    mistake,
    split,
    unsupported,
    value,
)

__lang__ = ("generic_classes",)


@value(distinct=True)
class Face:
    """With the tag, futures keep their own types unless the program asks an outcome for its future."""

    _tag: Const
    _future: Any


@split
def face_of(future: Any) -> Any:
    return make(Face, instance_number(), future)


class Future:
    _result: Any

    def __init__(self, *, loop: Any = None) -> None:
        if is_overridden(self, "cancel") or is_overridden(self, "result"):
            unsupported("a subclass of Future cannot replace `cancel` or `result`", "use add_done_callback")
        self._status = Outcome()

    def done(self) -> bool:
        return self._status._is_done()

    def cancelled(self) -> bool:
        return self._status._phase == CANCELLED

    def cancel(self, msg: Any = None) -> bool:
        self._status._is_unseen = False
        return self._status._cancel(msg)

    def result(self) -> Any:
        if not self.done():
            raise InvalidStateError("Result is not set.")
        return self._value_or_error()

    @inline
    def _value_or_error(self) -> Any:
        self._status._require_success()
        return self._value()

    @inline
    def _value(self) -> Any:
        return self._result

    def exception(self) -> Any:
        if not self.done():
            raise InvalidStateError("Exception is not set.")
        if self._status._phase == CANCELLED:
            self._status._require_success()
        return opened(self._status._take_error()) if self._status._phase == FAILED else None

    def set_result(self, result: Any, /) -> None:
        self._require_pending()
        self._result = result
        self._status._settle(FINISHED)

    def set_exception(self, exception: Any, /) -> None:
        self._require_pending()
        error = exception() if isinstance(exception, type) else exception
        if not isinstance(error, BaseException):
            mistake(TypeError, "invalid exception object")
        if class_of(error) is StopIteration:
            fail(TypeError, "StopIteration interacts badly with generators and cannot be raised into a Future")
        if _failures.has_handler():
            self._status._face = face_of(self)
        self._status._fail(as_raised(error))

    def _require_pending(self) -> None:
        if self.done():
            raise InvalidStateError("invalid state")

    def add_done_callback(self, callback: Any, /, *, context: None = None) -> None:
        self._status._when_done(callback, self)

    def remove_done_callback(self, callback: Any, /) -> int:
        count, waiter = 0, self._status._waiters
        while waiter is not None:
            following = waiter._following
            if isinstance(waiter, Handle) and calls(waiter._call, callback):
                self._status._remove_waiter(waiter)
                count += 1
            waiter = following
        return count

    def get_loop(self) -> Any:
        return _loop.the_loop()

    @inline
    def _awaiter(self) -> Any:
        return make(FutureWait, self)

    def __await__(self) -> Any:
        if not self.done():
            yield self._status
        if not self.done():
            fail(RuntimeError, "await wasn't used with future")
        return self._value_or_error()

    __iter__ = __await__

    def __repr__(self) -> str:
        phase, error = self._status._phase, opened(self._status._error)
        stage = "cancelled" if phase == CANCELLED else "finished" if self.done() else "pending"
        ending = f" exception={error!r}" if phase == FAILED else ""
        if phase == FINISHED:
            ending = f" result={self._value()!r}"
        return f"<{class_of(self).__name__} {stage}{self._details()}{ending}>"

    def _details(self) -> str:
        return ""


@split
def calls(call: Any, function: Any) -> bool:
    return call is not None and bool(call._function == function)


@value
class FutureWait:
    _future: Any

    @inline
    def _wait(self, sent: Any, thrown: Any, is_first: bool) -> Any:
        return self._future._status._wait(sent, thrown, is_first)

    @inline
    def _outcome(self) -> Any:
        return self._future._value_or_error()


@inline
def isfuture(obj: Any) -> bool:
    return isinstance(obj, Future)
