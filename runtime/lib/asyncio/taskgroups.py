"""`TaskGroup`."""

from asyncio import _runners
from asyncio._outcomes import FAILED, Outcome
from asyncio.exceptions import CancelledError
from asyncio.tasks import start_task
from typing import Any

from _xc.control.exceptions import opened
from _xc.control.raising import fail


class TaskGroup:
    def __init__(self) -> None:
        self._parent = self._emptied = self._fatal = None
        # A set that keeps its order.
        self._children = {}
        self._errors = []
        self._is_exiting = self._is_aborting = self._has_cancelled_parent = False

    async def __aenter__(self) -> Any:
        if self._parent is not None:
            fail(RuntimeError, "TaskGroup has already been entered")
        self._parent = _runners.running()
        if self._parent is None:
            fail(RuntimeError, "TaskGroup cannot determine the parent task")
        return self

    def create_task(self, coro: Any, *, name: Any = None, context: None = None) -> Any:
        if self._parent is None:
            fail(RuntimeError, "TaskGroup <TaskGroup> has not been entered")
        if self._is_exiting and not self._children:
            fail(RuntimeError, f"TaskGroup {self!r} is finished")
        if self._is_aborting:
            fail(RuntimeError, f"TaskGroup {self!r} is shutting down")
        task = start_task(coro, name)
        self._children[task._status] = None
        task._status._when_done(self._note_end, task._status)
        return task

    def _note_end(self, child: Any) -> None:
        del self._children[child]
        if not self._children and (emptied := self._emptied) is not None:
            emptied._release()
        error = opened(child._take_error()) if child._phase == FAILED else None
        if error is None:
            return
        self._note_fatal(error)
        self._errors.append(error)
        parent = self._parent
        if not self._is_aborting and parent is not None and not parent._is_done():
            self._abort()
            self._has_cancelled_parent = True
            parent._cancel(None)

    def _note_fatal(self, error: Any) -> None:
        if self._fatal is None and isinstance(error, (SystemExit, KeyboardInterrupt)):
            self._fatal = error

    def _abort(self) -> None:
        self._is_aborting = True
        for child in self._children:
            if not child._is_done():
                child._cancel(None)

    async def __aexit__(self, cls: Any, error: Any, frames: Any) -> None:
        self._is_exiting = True
        self._note_fatal(error)
        cancellation, parent = error if cls is CancelledError else None, self._parent
        if self._has_cancelled_parent and parent is not None and parent._uncancel() == 0:
            cancellation = None
        if error is not None and not self._is_aborting:
            self._abort()
        while self._children:
            self._emptied = emptied = Outcome()
            try:
                await emptied
            except CancelledError as another:
                if not self._is_aborting:
                    cancellation = another
                    self._abort()
        if (fatal := self._fatal) is not None:
            raise fatal
        if cancellation is not None and not self._errors:
            raise cancellation
        if error is not None and cls is not CancelledError:
            self._errors.append(error)
        if errors := self._errors:
            self._errors = []
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", errors) from None

    def __repr__(self) -> str:
        tasks = f" tasks={len(self._children)}" if self._children else ""
        errors = f" errors={len(self._errors)}" if self._errors else ""
        stage = " cancelling" if self._is_aborting else "" if self._parent is None else " entered"
        return f"<TaskGroup{tasks}{errors}{stage}>"
