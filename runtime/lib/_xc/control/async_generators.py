"""Asynchronous generators, and `async for`."""

from typing import Any, NoReturn

from _xc.control.coroutines import AwaitIterator
from _xc.control.generators import exception_to_throw, refuse_stop
from _xc.control.raising import fail, throw_again
from _xc.intrinsics import (
    ABSENT,
    NOT_STARTED,
    STOP,
    address_of,
    as_raised,
    clear_field,
    has_method,
    inline,
    lang,
    make,
    mistake,
    reaches_finalizer,
    value,
)
from _xc.model.finalizing import report_ignored

# While an event loop runs, the function that makes it a task of closing a generator that was dropped half way.
closer = None
# How many generators with clean-up have been started and have not ended.
unfinished = 0


@value
class Yielded:
    """Tells a `yield` from what an `await` passes on."""

    _item: Any


@lang("async_yield")
@inline
def async_yield(item: Any) -> Any:
    return make(Yielded, item)


@lang("AsyncGenerator")
class async_generator:
    # `_state` is as a generator's. It is busy from when a step is awaited until that step ends.
    _is_busy = False
    _cleans_up = False

    def __aiter__(self) -> Any:
        return self

    def __anext__(self) -> Any:
        return async_generator_asend(self, None)

    def asend(self, sent: Any, /) -> Any:
        return async_generator_asend(self, sent)

    def athrow(self, subject: Any, argument: Any = None, frames: Any = None, /) -> Any:
        return async_generator_athrow(self, as_raised(exception_to_throw(subject, argument)))

    def aclose(self) -> Any:
        return Closing(self)

    @inline
    def _has_ended(self) -> bool:
        return self._state is None

    def _run(self, sent: Any, thrown: Any) -> Any:
        global unfinished
        state = self._state
        if state is ABSENT:
            fail(ValueError, "async generator already executing")
        if state is NOT_STARTED and sent is not None:
            fail(TypeError, "can't send non-None value to a just-started async generator")
        if state is None or (state is NOT_STARTED and thrown is not None):
            self._state = None
            self._is_busy = False
            if thrown is not None:
                throw_again(thrown)
            raise StopAsyncIteration
        if state is NOT_STARTED and self._cleans_up:
            unfinished += 1
        self._state = ABSENT
        self._is_busy = True
        try:
            item = self._resume(state, sent, thrown)
        except StopIteration as stop:
            self._end()
            refuse_stop(stop, "async generator raised StopIteration")
        except StopAsyncIteration as stop:
            self._end()
            refuse_stop(stop, "async generator raised StopAsyncIteration")
        except BaseException:
            self._end()
            raise
        if item is STOP:
            self._end()
            raise StopAsyncIteration
        if isinstance(item, Yielded):
            self._is_busy = False
        return item

    def _end(self) -> None:
        global unfinished
        self._state = None
        self._is_busy = False
        if self._cleans_up:
            unfinished -= 1

    def _finalize(self) -> None:
        if self._state is NOT_STARTED or self._has_ended():
            return
        close_later = closer
        if close_later is not None:
            return close_later(self)
        try:
            if Closing(self)._run(None, None) is not STOP:
                refuse_to_go_on()
        except BaseException as error:
            report_ignored(self.__repr__(), as_raised(error))

    @property
    def ag_running(self) -> bool:
        return self._is_busy

    def __repr__(self) -> str:
        return "<async_generator object " + self._name + " at " + hex(address_of(self)) + ">"


def set_closer(function: Any) -> None:
    global closer
    closer = function


def refuse_to_go_on() -> NoReturn:
    fail(RuntimeError, "async generator ignored GeneratorExit")


class GeneratorStep(AwaitIterator):
    """One call of `asend` or the like. `_start` takes the generator into it."""

    _has_begun = False
    _is_spent = False

    def __await__(self) -> Any:
        return self

    def _run(self, sent: Any, thrown: Any) -> Any:
        if self._is_spent:
            fail(RuntimeError, "cannot reuse already awaited " + self._spelling)
        is_first, self._has_begun, self._is_spent = not self._has_begun and thrown is None, True, True
        if is_first and self._generator._is_busy:
            fail(RuntimeError, self._caller + "asynchronous generator is already running")
        item = self._start(sent) if is_first else self._go_on(sent, thrown)
        if isinstance(item, Yielded):
            self._accept(item._item)
            return STOP
        self._is_spent = item is STOP
        return item

    def _go_on(self, sent: Any, thrown: Any) -> Any:
        return self._generator._run(sent, thrown)

    def _accept(self, item: Any) -> None:
        self._item = item

    def _outcome(self) -> Any:
        item = self._item
        if reaches_finalizer(item) and item is not None:
            clear_field(self, "_item")
        return item

    def close(self) -> None:
        self._is_spent = True


class async_generator_asend(GeneratorStep):
    _item: Any
    _caller = ""
    _spelling = "__anext__()/asend()"

    def __init__(self, generator: Any, sent: Any) -> None:
        self._generator = generator
        self._first = sent

    def _start(self, sent: Any) -> Any:
        return self._generator._run(self._first if sent is None else sent, None)


class async_generator_athrow(GeneratorStep):
    _caller = "athrow(): "
    _spelling = "aclose()/athrow()"

    def __init__(self, generator: Any, thrown: Any) -> None:
        self._generator = generator
        self._first = thrown
        self._item = None

    def _start(self, sent: Any) -> Any:
        return STOP if self._generator._has_ended() else self._generator._run(None, self._first)


class Closing(GeneratorStep):
    _caller = "aclose(): "
    _spelling = "aclose()/athrow()"
    _shown_name = "async_generator_athrow"

    def __init__(self, generator: Any) -> None:
        self._generator = generator

    def _start(self, sent: Any) -> Any:
        return STOP if self._generator._has_ended() else self._go_on(None, as_raised(GeneratorExit()))

    def _go_on(self, sent: Any, thrown: Any) -> Any:
        try:
            return self._generator._run(sent, thrown)
        except (GeneratorExit, StopAsyncIteration):
            return STOP

    def _accept(self, item: Any) -> None:
        refuse_to_go_on()

    def _outcome(self) -> None:
        pass


@lang("async_loop_begin")
@inline
def async_loop_begin(iterable: Any) -> Any:
    if not has_method(iterable, "__aiter__"):
        mistake(TypeError, "'async for' requires an object with __aiter__ method, got {}", iterable)
    iterator = iterable.__aiter__()
    if not has_method(iterator, "__anext__"):
        complaint = "'async for' received an object from __aiter__ that does not implement __anext__: {}"
        mistake(TypeError, complaint, iterator)
    return iterator


@lang("async_loop_next")
@inline
def async_loop_next(iterator: Any) -> Any:
    return iterator.__anext__()


def aiter(iterable: Any, /) -> Any:
    if not has_method(iterable, "__aiter__"):
        mistake(TypeError, "'{}' object is not an async iterable", iterable)
    iterator = iterable.__aiter__()
    if not has_method(iterator, "__anext__"):
        mistake(TypeError, "aiter() returned not an async iterator of type '{}'", iterator)
    return iterator


def anext(iterator: Any, default: Any = ABSENT, /) -> Any:
    if not has_method(iterator, "__anext__"):
        mistake(TypeError, "'{}' object is not an async iterator", iterator)
    step = iterator.__anext__()
    return step if default is ABSENT else item_or_default(step, default)


async def item_or_default(step: Any, default: Any) -> Any:
    try:
        return await step
    except StopAsyncIteration:
        return default
