"""Every builtin name, from where it is defined."""

# ruff: noqa: F401

from _xc.attributes import delattr, getattr, hasattr, setattr, vars
from _xc.binary.byte_arrays import bytearray
from _xc.binary.byte_strings import bytes
from _xc.binary.views import memoryview
from _xc.complexes import complex
from _xc.console import exit, input, quit
from _xc.dicts import dict
from _xc.exceptions import (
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
from _xc.files.opening import open
from _xc.floats import float
from _xc.functions import abs, callable, divmod, hash, id, issubclass, len, pow, round
from _xc.integers import bool, int
from _xc.intrinsics import form
from _xc.intrinsics import is_instance as isinstance
from _xc.iteration import iter, next
from _xc.iterators import enumerate, filter, map, reversed, zip
from _xc.lists import list
from _xc.namespaces import dir
from _xc.objects import object, type
from _xc.printing import print
from _xc.ranges import range
from _xc.reductions import all, any, max, min, sorted, sum
from _xc.sets import frozenset, set
from _xc.slices import slice
from _xc.text.conversions import ascii, bin, chr, format, hex, oct, ord, repr
from _xc.text.errors import UnicodeDecodeError, UnicodeEncodeError
from _xc.text.strings import str
from _xc.tuples import tuple

__lang__ = ("builtin_names",)

__import__ = form()
classmethod = form()
globals = form()
property = form()
staticmethod = form()
super = form()
