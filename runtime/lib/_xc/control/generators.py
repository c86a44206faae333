"""Generators and `yield from`."""

from typing import Any, NoReturn

from _xc.control import coroutines
from _xc.control.exceptions import opened
from _xc.control.iteration import LoopIterator, advance, stop_iteration
from _xc.control.raising import fail, require_exception, throw_again
from _xc.control.unsupported import stop_unsupported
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
    is_subclass,
    lang,
    make,
    mistake,
    never_inline,
    reaches_finalizer,
    value,
)
from _xc.model.finalizing import report_ignored


@lang("Generator")
class generator:
    # Besides the compiler's markers, `_state` is ABSENT while the generator runs, STOP once it has returned, and
    # None once it has ended without a result or has handed that over. What is sent goes through the field `_sent`, so that `next` and
    # `send` share one instance of the body.

    @inline
    def __iter__(self) -> Any:
        return self

    @inline
    def _next(self) -> Any:
        self._sent = None
        item = self._advance(None)
        if item is STOP:
            self._drop_result()
        return item

    @inline
    def _take_result(self) -> Any:
        result = self._result
        if reaches_finalizer(result) and result is not None:
            self._state = None
            clear_field(self, "_result")
        return result

    @inline
    def _drop_result(self) -> None:
        if reaches_finalizer(self) and self._state is STOP:
            self._take_result()

    @inline
    def _advance(self, thrown: Any) -> Any:
        state = self._state
        if state is STOP or state is None:
            return STOP
        if state is ABSENT:
            refuse_reentry()
        self._state = ABSENT
        sent = self._sent
        if reaches_finalizer(sent):
            self._sent = None
        try:
            item = self._resume(state, sent, thrown)
        except StopIteration as stop:
            self._state = None
            refuse_stop(stop, "generator raised StopIteration")
        except BaseException:
            self._state = None
            raise
        if item is STOP:
            self._state = STOP
        return item

    @inline
    def _has_ended(self) -> bool:
        state = self._state
        return state is STOP or state is None

    def _send(self, sent: Any) -> Any:
        if sent is not None and self._state is NOT_STARTED:
            fail(TypeError, "can't send non-None value to a just-started generator")
        self._sent = sent
        return self._advance(None)

    def _throw(self, thrown: Any) -> Any:
        if self._state is NOT_STARTED:
            self._state = None
        if self._has_ended():
            throw_again(thrown)
        self._sent = None
        return self._advance(thrown)

    def _run(self, sent: Any, thrown: Any) -> Any:
        """As a task's coroutine, which in MicroPython it may be."""
        return self._send(sent) if thrown is None else self._throw(thrown)

    def __next__(self) -> Any:
        if self._has_ended():
            stop_iteration()
        self._sent = None
        item = self._advance(None)
        if item is STOP:
            stop_with(self._take_result())
        return item

    def send(self, sent: Any, /) -> Any:
        if self._has_ended():
            stop_iteration()
        item = self._send(sent)
        if item is STOP:
            stop_with(self._take_result())
        return item

    def throw(self, subject: Any, argument: Any = None, frames: Any = None, /) -> Any:
        item = self._throw(as_raised(exception_to_throw(subject, argument)))
        if item is STOP:
            stop_with(self._take_result())
        return item

    def close(self) -> None:
        if self._state is NOT_STARTED:
            self._state = None
        if self._has_ended():
            return
        try:
            item = self._throw(as_raised(GeneratorExit()))
        except GeneratorExit:
            return
        if item is not STOP:
            fail(RuntimeError, "generator ignored GeneratorExit")
        self._drop_result()

    def _finalize(self) -> None:
        try:
            self.close()
        except BaseException as error:
            report_ignored(self.__repr__(), as_raised(error))

    @property
    def gi_running(self) -> bool:
        return self._state is ABSENT

    def __repr__(self) -> str:
        return "<generator object " + self._name + " at " + hex(address_of(self)) + ">"


def exception_to_throw(subject: Any, argument: Any) -> Any:
    if isinstance(subject, BaseException):
        if argument is not None:
            mistake(TypeError, "instance exception may not have a separate value")
        return subject
    if not (isinstance(subject, type) and is_subclass(subject, BaseException)):
        mistake(TypeError, "exceptions must be classes or instances deriving from BaseException, not {}", subject)
    if argument is None:
        return require_exception(subject, subject())
    if isinstance(argument, subject):
        return argument
    return subject(*argument) if isinstance(argument, tuple) else subject(argument)


@never_inline
def stop_with(result: Any) -> NoReturn:
    if result is None:
        stop_iteration()
    raise StopIteration(result)


@cold
def refuse_reentry() -> NoReturn:
    fail(ValueError, "generator already executing")


@cold
def refuse_stop(stop: Any, complaint: str) -> NoReturn:
    error = RuntimeError(complaint)
    error._context = as_raised(stop)
    raise error from stop


@lang("delegate_begin")
@inline
def delegate_begin(iterable: Any) -> Any:
    return delegate_leniently(iterable) if is_firmware() else delegate_strictly(iterable)


@inline
def delegate_leniently(iterable: Any) -> Any:
    """To MicroPython a coroutine is a generator."""
    return delegate_strictly(iterable.__await__() if isinstance(iterable, coroutines.coroutine) else iterable)


@inline
def delegate_strictly(iterable: Any) -> Any:
    source = iter(iterable)
    if isinstance(source, generator):
        return make(GeneratorDelegate, source, source._has_ended())
    return IteratorDelegate(source)


@lang("delegate_step")
@inline
def delegate_step(inner: Any, sent: Any, thrown: Any) -> Any:
    return inner._send(sent) if thrown is None else inner._throw(thrown)


@lang("delegate_result")
@inline
def delegate_result(inner: Any) -> Any:
    return inner._outcome()


@lang("delegate_end")
@inline
def delegate_end(inner: Any) -> None:
    if isinstance(inner, GeneratorDelegate):
        inner._generator._drop_result()


@value
class GeneratorDelegate:
    _generator: Any
    _was_spent: bool

    @inline
    def _send(self, sent: Any) -> Any:
        return self._generator._send(sent)

    def _throw(self, thrown: Any) -> Any:
        if not isinstance(thrown, GeneratorExit):
            return self._generator._throw(thrown)
        self._generator.close()
        throw_again(as_raised(thrown))

    def _outcome(self) -> Any:
        # A spent generator gives None. Allowing for that would put None into the type of every `yield from`.
        if self._generator._state is not STOP:
            refuse_spent_generator()
        result = self._generator._take_result()
        if self._was_spent and result is not None:
            refuse_spent_generator()
        return result


@cold
def refuse_spent_generator() -> NoReturn:
    stop_unsupported("`yield from` a generator that has already failed, been closed or returned a value")


class IteratorDelegate:
    def __init__(self, source: Any) -> None:
        self._source = source
        self._result = None

    def _send(self, sent: Any) -> Any:
        source = self._source
        if sent is None and isinstance(source, LoopIterator):
            return advance(source)
        try:
            if sent is None:
                return source.__next__()
            if has_method(source, "send"):
                return source.send(sent)
        except StopIteration as stop:
            self._result = stop.value
            return STOP
        fail(AttributeError, "'" + class_of(source).__name__ + "' object has no attribute 'send'")

    def _throw(self, thrown: Any) -> Any:
        source = self._source
        if isinstance(thrown, GeneratorExit):
            if has_method(source, "close"):
                source.close()
        elif has_method(source, "throw"):
            try:
                return source.throw(opened(thrown))
            except StopIteration as stop:
                self._result = stop.value
                return STOP
        throw_again(as_raised(thrown))

    def _outcome(self) -> Any:
        return self._result
