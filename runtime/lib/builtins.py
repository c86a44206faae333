"""Every builtin name, from where it is defined."""

# ruff: noqa: F401

from _xc.binary.byte_arrays import bytearray
from _xc.binary.byte_strings import bytes
from _xc.binary.views import memoryview
from _xc.containers.dicts import dict
from _xc.containers.lists import list
from _xc.containers.ranges import range
from _xc.containers.sets import frozenset, set
from _xc.containers.slices import slice
from _xc.containers.tuples import tuple
from _xc.control.async_generators import aiter, anext
from _xc.control.exceptions import (
    ArithmeticError,
    AssertionError,
    AttributeError,
    BaseException,
    BlockingIOError,
    BrokenPipeError,
    BufferError,
    BytesWarning,
    ChildProcessError,
    ConnectionAbortedError,
    ConnectionError,
    ConnectionRefusedError,
    ConnectionResetError,
    DeprecationWarning,
    EncodingWarning,
    EnvironmentError,
    EOFError,
    Exception,
    FileExistsError,
    FileNotFoundError,
    FloatingPointError,
    FutureWarning,
    GeneratorExit,
    ImportError,
    ImportWarning,
    IndentationError,
    IndexError,
    InterruptedError,
    IOError,
    IsADirectoryError,
    KeyboardInterrupt,
    KeyError,
    LookupError,
    MemoryError,
    ModuleNotFoundError,
    NameError,
    NotADirectoryError,
    NotImplementedError,
    OSError,
    OverflowError,
    PendingDeprecationWarning,
    PermissionError,
    ProcessLookupError,
    RecursionError,
    ReferenceError,
    ResourceWarning,
    RuntimeError,
    RuntimeWarning,
    StopAsyncIteration,
    StopIteration,
    SyntaxError,
    SyntaxWarning,
    SystemError,
    SystemExit,
    TabError,
    TimeoutError,
    TypeError,
    UnboundLocalError,
    UnicodeError,
    UnicodeWarning,
    UserWarning,
    ValueError,
    Warning,
    ZeroDivisionError,
)
from _xc.control.groups import BaseExceptionGroup, ExceptionGroup
from _xc.control.iteration import iter, next
from _xc.control.iterators import enumerate, filter, map, reversed, zip
from _xc.control.reductions import all, any, max, min, sorted, sum
from _xc.files.opening import open
from _xc.intrinsics import form
from _xc.intrinsics import is_instance as isinstance
from _xc.model.attributes import delattr, getattr, hasattr, setattr, vars
from _xc.model.inquiries import abs, callable, divmod, hash, id, issubclass, len, pow, round
from _xc.model.namespaces import dir
from _xc.model.objects import object, type
from _xc.numbers.complexes import complex
from _xc.numbers.floats import float
from _xc.numbers.integers import bool, int
from _xc.system.console import exit, input, quit
from _xc.system.printing import print
from _xc.text.conversions import ascii, bin, chr, format, hex, oct, ord, repr
from _xc.text.errors import UnicodeDecodeError, UnicodeEncodeError
from _xc.text.strings import str

__lang__ = ("builtin_names",)

__import__ = form()
classmethod = form()
globals = form()
property = form()
staticmethod = form()
super = form()
