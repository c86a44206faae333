"""The built-in exceptions."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    Const,
    allocate,
    as_raised,
    class_of,
    get_attribute,
    lang,
    make,
    mistake,
    shared,
    split,
    unsupported,
    value,
)

__lang__ = ("exceptions",)


@lang("BaseException")
@shared
class BaseException:
    # `_cause` and `_context` are None or in the opaque raised form, which keeps every class's fields small.

    def _prepare(self, *arguments: Any, **keywords: Any) -> None:
        self._args = arguments
        self._cause = None
        self._context = None
        self._notes = None
        self._hides_context = False
        self._was_raised = False

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if keywords:
            if isinstance(self, (AttributeError, ImportError, NameError)):
                unsupported("this exception takes no keywords in xc", "store the attribute after making it")
            mistake(TypeError, "{}() takes no keyword arguments", self)
        self._args = arguments

    def __str__(self) -> str:
        return message_of(get_attribute(self, "_args", ()))

    def __repr__(self) -> str:
        return class_of(self).__name__ + arguments_repr(self._args)

    @property
    def args(self) -> Any:
        return self._args

    @args.setter
    def args(self, arguments: Any) -> None:
        self._args = tuple(arguments)

    @property
    def __cause__(self) -> Any:
        return opened(self._cause)

    @__cause__.setter
    def __cause__(self, cause: Any) -> None:
        self._cause = closed(cause, "cause")
        self._hides_context = True

    @property
    def __context__(self) -> Any:
        return opened(self._context)

    @__context__.setter
    def __context__(self, context: Any) -> None:
        self._context = closed(context, "context")

    @property
    def __suppress_context__(self) -> bool:
        return self._hides_context

    @__suppress_context__.setter
    def __suppress_context__(self, hides: bool) -> None:
        self._hides_context = bool(hides)

    @property
    def __traceback__(self) -> Any:
        return traceback() if self._was_raised else None

    def with_traceback(self, frames: Any, /) -> Any:
        self._was_raised = frames is not None
        return self

    @property
    def __notes__(self) -> Any:
        notes = self._notes
        if notes is None:
            fail(AttributeError, "'" + class_of(self).__name__ + "' object has no attribute '__notes__'")
        return notes

    def add_note(self, note: str, /) -> None:
        if not isinstance(note, str):
            mistake(TypeError, "note must be a str, not '{}'", note)
        notes = self._notes
        if notes is None:
            self._notes = [note]
        else:
            notes.append(note)


@value
class traceback:
    """Stands for frames that only the host knows."""

    def __new__(cls) -> Any:
        return make(cls)


def opened(raised: Any) -> Any:
    return raised if isinstance(raised, BaseException) else None


def closed(exception: Any, role: Const) -> Any:
    if exception is None:
        return None
    if isinstance(exception, BaseException):
        return as_raised(exception)
    mistake(TypeError, "exception {!c} must be None or derive from BaseException", role)


@split
def message_of(arguments: Any) -> str:
    if len(arguments) == 0:
        return ""
    return str(arguments[0]) if len(arguments) == 1 else repr(arguments)


@split
def key_message_of(arguments: Any) -> str:
    return repr(arguments[0]) if len(arguments) == 1 else message_of(arguments)


@split
def arguments_repr(arguments: Any) -> str:
    return "(" + repr(arguments[0]) + ")" if len(arguments) == 1 else repr(arguments)


class Exception(BaseException): ...


@lang("SystemExit")
class SystemExit(BaseException):
    code = None

    def __init__(self, *arguments: Any) -> None:
        self._args = arguments
        if len(arguments):
            self.code = arguments[0] if len(arguments) == 1 else arguments


class StopIteration(Exception):
    value = None

    def __init__(self, *arguments: Any) -> None:
        self._args = arguments
        if len(arguments):
            self.value = arguments[0]


class LookupError(Exception): ...


class KeyError(LookupError):
    def __str__(self) -> str:
        return key_message_of(self._args)


class OSError(Exception):
    errno = None
    strerror = None
    filename = None
    filename2 = None

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        numbered = cls is OSError and 2 <= len(arguments) <= 5
        error = allocate(class_for_errno(arguments[0]) if numbered else cls)
        error._prepare(*arguments)
        return error

    def __init__(self, *arguments: Any) -> None:
        self._args = arguments
        if 2 <= len(arguments) <= 5:
            self.errno = arguments[0]
            self.strerror = arguments[1]
            if len(arguments) >= 3 and arguments[2] is not None:
                self.filename = arguments[2]
                self._args = arguments[:2]
                if len(arguments) == 5:
                    self.filename2 = arguments[4]

    def __str__(self) -> str:
        filename, target = self.filename, self.filename2
        if filename is None and (self.errno is None or self.strerror is None):
            return message_of(self._args)
        text = "[Errno " + str(self.errno) + "] " + str(self.strerror)
        if filename is not None:
            text += ": " + repr(filename)
        return text if target is None else text + " -> " + repr(target)


EnvironmentError = OSError
IOError = OSError


def class_for_errno(number: Any) -> Any:
    """The numbers are Linux's."""
    if not isinstance(number, int):
        return OSError
    if number == 1 or number == 13:
        return PermissionError
    if number == 2:
        return FileNotFoundError
    if number == 3:
        return ProcessLookupError
    if number == 4:
        return InterruptedError
    if number == 10:
        return ChildProcessError
    if number == 11 or number == 114 or number == 115:
        return BlockingIOError
    if number == 17:
        return FileExistsError
    if number == 20:
        return NotADirectoryError
    if number == 21:
        return IsADirectoryError
    if number == 32 or number == 108:
        return BrokenPipeError
    if number == 103:
        return ConnectionAbortedError
    if number == 104:
        return ConnectionResetError
    if number == 110:
        return TimeoutError
    if number == 111:
        return ConnectionRefusedError
    return OSError


class ArithmeticError(Exception): ...


class FloatingPointError(ArithmeticError): ...


@lang("OverflowError")
class OverflowError(ArithmeticError): ...


class ZeroDivisionError(ArithmeticError): ...


class AssertionError(Exception): ...


@lang("AttributeError")
class AttributeError(Exception): ...


class BufferError(Exception): ...


class EOFError(Exception): ...


@lang("ImportError")
class ImportError(Exception): ...


@lang("ModuleNotFoundError")
class ModuleNotFoundError(ImportError): ...


@lang("IndexError")
class IndexError(LookupError): ...


@lang("MemoryError")
class MemoryError(Exception): ...


@lang("NameError")
class NameError(Exception): ...


@lang("UnboundLocalError")
class UnboundLocalError(NameError): ...


class BlockingIOError(OSError): ...


class ChildProcessError(OSError): ...


class ConnectionError(OSError): ...


class BrokenPipeError(ConnectionError): ...


class ConnectionAbortedError(ConnectionError): ...


class ConnectionRefusedError(ConnectionError): ...


class ConnectionResetError(ConnectionError): ...


class FileExistsError(OSError): ...


class FileNotFoundError(OSError): ...


class InterruptedError(OSError): ...


class IsADirectoryError(OSError): ...


class NotADirectoryError(OSError): ...


class PermissionError(OSError): ...


class ProcessLookupError(OSError): ...


class TimeoutError(OSError): ...


class ReferenceError(Exception): ...


class RuntimeError(Exception): ...


class NotImplementedError(RuntimeError): ...


@lang("RecursionError")
class RecursionError(RuntimeError): ...


@lang("StopAsyncIteration")
class StopAsyncIteration(Exception): ...


class SyntaxError(Exception):
    def __init__(self, message: Any = ABSENT, /, *place: Any) -> None:
        if len(place):
            unsupported("a `SyntaxError` cannot be given a place", "put the place in its message")
        self.msg = None if message is ABSENT else message
        self._args = () if message is ABSENT else (message,)

    def __str__(self) -> str:
        return str(self.msg)


class IndentationError(SyntaxError): ...


class TabError(IndentationError): ...


class SystemError(Exception): ...


@lang("TypeError")
class TypeError(Exception): ...


@lang("ValueError")
class ValueError(Exception): ...


class UnicodeError(ValueError): ...


class Warning(Exception): ...


class BytesWarning(Warning): ...


class DeprecationWarning(Warning): ...


class EncodingWarning(Warning): ...


class FutureWarning(Warning): ...


class ImportWarning(Warning): ...


class PendingDeprecationWarning(Warning): ...


class ResourceWarning(Warning): ...


class RuntimeWarning(Warning): ...


class SyntaxWarning(Warning): ...


class UnicodeWarning(Warning): ...


class UserWarning(Warning): ...


@lang("GeneratorExit")
class GeneratorExit(BaseException): ...


class KeyboardInterrupt(BaseException): ...
