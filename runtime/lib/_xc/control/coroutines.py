"""Coroutines, `await` and `async with`."""

from typing import Any, NoReturn

from _xc.control.exceptions import traceback
from _xc.control.generators import (
    delegate_begin,
    delegate_step,
    exception_to_throw,
    generator,
    refuse_spent_generator,
    refuse_stop,
    stop_with,
)
from _xc.control.raising import fail, throw_again
from _xc.intrinsics import (
    ABSENT,
    NOT_STARTED,
    STOP,
    address_of,
    as_raised,
    class_of,
    clear_field,
    cold,
    has_method,
    inline,
    is_firmware,
    is_overridden,
    lang,
    make,
    mistake,
    never_inline,
    reaches_finalizer,
    split,
    value,
)
from _xc.model.finalizing import report_ignored


class Resumable:
    """`_run(sent, thrown)` gives what it yields, or `STOP`. Then `_outcome()` gives its result."""

    def send(self, sent: Any, /) -> Any:
        return self._yielded(self._run(sent, None))

    def throw(self, subject: Any, argument: Any = None, frames: Any = None, /) -> Any:
        return self._yielded(self._run(None, as_raised(exception_to_throw(subject, argument))))

    def _yielded(self, item: Any) -> Any:
        if item is STOP:
            stop_with(self._outcome())
        return item

    @inline
    def _wait(self, sent: Any, thrown: Any, is_first: bool) -> Any:
        if isinstance(thrown, GeneratorExit):
            self.close()
            throw_again(as_raised(thrown))
        return self._run(sent, thrown if thrown is None else as_raised(thrown))


@lang("Coroutine")
class coroutine(Resumable):
    # `_state` is as a generator's.

    @never_inline
    def _run(self, sent: Any, thrown: Any) -> Any:
        state = self._state
        if state is ABSENT:
            refuse_to_run(True)
        if state is STOP or state is None:
            refuse_to_run(False)
        if state is NOT_STARTED:
            if thrown is not None:
                self._state = None
                throw_again(thrown)
            if sent is not None:
                fail(TypeError, "can't send non-None value to a just-started coroutine")
        self._state = ABSENT
        try:
            item = self._resume(state, sent, thrown)
        except StopIteration as stop:
            self._state = None
            refuse_stop(stop, "coroutine raised StopIteration")
        except BaseException:
            self._state = None
            raise
        if item is STOP:
            self._state = STOP
        return item

    @inline
    def _outcome(self) -> Any:
        result = self._result
        if reaches_finalizer(result) and result is not None:
            clear_field(self, "_result")
        return result

    @inline
    def _is_suspended(self) -> bool:
        state = self._state
        return not (state is NOT_STARTED or state is STOP or state is None or state is ABSENT)

    def close(self) -> None:
        if self._state is NOT_STARTED:
            self._state = None
        if self._state is STOP or self._state is None:
            return
        try:
            item = self._run(None, as_raised(GeneratorExit()))
        except GeneratorExit:
            return
        if item is not STOP:
            fail(RuntimeError, "coroutine ignored GeneratorExit")
        self._outcome()

    def _finalize(self) -> None:
        try:
            self.close()
        except BaseException as error:
            report_ignored(self.__repr__(), as_raised(error))

    def __await__(self) -> Any:
        return coroutine_wrapper(self)

    @property
    def cr_running(self) -> bool:
        return self._state is ABSENT

    @property
    def cr_suspended(self) -> bool:
        return self._is_suspended()

    def __repr__(self) -> str:
        return "<coroutine object " + self._name + " at " + hex(address_of(self)) + ">"


class AwaitIterator(Resumable):
    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        return self.send(None)


class coroutine_wrapper(AwaitIterator):
    def __init__(self, inner: Any) -> None:
        self._inner = inner

    def _run(self, sent: Any, thrown: Any) -> Any:
        return self._inner._run(sent, thrown)

    def _outcome(self) -> Any:
        return self._inner._outcome()

    def close(self) -> None:
        self._inner.close()


class AwaitableGenerator(coroutine_wrapper):
    """What `types.coroutine` makes of a generator."""

    def __await__(self) -> Any:
        return self

    def _outcome(self) -> Any:
        if self._inner._state is not STOP:
            refuse_spent_generator()
        return self._inner._take_result()


@cold
def refuse_to_run(is_running: bool) -> NoReturn:
    if is_running:
        fail(ValueError, "coroutine already executing")
    fail(RuntimeError, "cannot reuse already awaited coroutine")


@lang("await_begin")
@inline
def await_begin(awaitable: Any) -> Any:
    """Gives something with `_wait(sent, thrown, is_first)` and `_outcome()`."""
    return await_leniently(awaitable) if is_firmware() else await_strictly(awaitable)


@inline
@split
def await_leniently(awaitable: Any) -> Any:
    """To MicroPython a coroutine is a generator, so any generator can be awaited, and `__iter__` serves as `__await__`."""
    if isinstance(awaitable, generator):
        return await_iterator(awaitable)
    if not is_overridden(awaitable, "__iter__") and not is_overridden(awaitable, "__await__"):
        return await_strictly(awaitable)
    iterator = awaitable.__await__() if has_method(awaitable, "__await__") else awaitable.__iter__()
    return await_iterator(iterator)


@inline
@split
def await_strictly(awaitable: Any) -> Any:
    if isinstance(awaitable, coroutine):
        if awaitable._is_suspended():
            fail(RuntimeError, "coroutine is being awaited already")
        return awaitable
    if has_method(awaitable, "_awaiter") and not is_overridden(awaitable, "__await__"):
        return awaitable._awaiter()
    if not has_method(awaitable, "__await__"):
        mistake(TypeError, "object {} can't be used in 'await' expression", awaitable)
    iterator = awaitable.__await__()
    if isinstance(iterator, coroutine):
        mistake(TypeError, "__await__() returned a coroutine")
    if not has_method(iterator, "__next__"):
        mistake(TypeError, "__await__() returned non-iterator of type '{}'", iterator)
    return await_iterator(iterator)


@inline
@split
def await_iterator(iterator: Any) -> Any:
    return iterator if isinstance(iterator, Resumable) else make(AwaitedIterator, delegate_begin(iterator))


@inline
def is_awaitable(subject: Any) -> bool:
    return has_method(subject, "__await__")


@lang("await_step")
@inline
def await_step(inner: Any, sent: Any, thrown: Any, is_first: bool) -> Any:
    return inner._wait(sent, thrown, is_first)


@value
class AwaitedIterator:
    _delegate: Any

    @inline
    def _wait(self, sent: Any, thrown: Any, is_first: bool) -> Any:
        return delegate_step(self._delegate, sent, thrown)

    @inline
    def _outcome(self) -> Any:
        return self._delegate._outcome()


@lang("async_enter")
@inline
def async_enter(manager: Any) -> Any:
    if not has_method(manager, "__aenter__"):
        mistake(TypeError, "'{}' object does not support the asynchronous context manager protocol", manager)
    if not has_method(manager, "__aexit__"):
        complaint = "'{}' object does not support the asynchronous context manager protocol (missed __aexit__ method)"
        mistake(TypeError, complaint, manager)
    return manager.__aenter__()


@lang("async_exit_normally")
@inline
def async_exit_normally(manager: Any) -> Any:
    return manager.__aexit__(None, None, None)


@lang("async_exit_with")
def async_exit_with(manager: Any, raised: Any) -> Any:
    if isinstance(raised, BaseException):
        return manager.__aexit__(class_of(raised), raised, traceback())
    throw_again(raised)
