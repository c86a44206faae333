"""`print` and the two standard streams. Printing a `str` or an `int` allocates nothing."""

from io._base import refuse
from io._raw import standard_file
from io._text import TextIOWrapper
from typing import Any, NoReturn

from _xc.intrinsics import (
    Memory,
    assume,
    exact_add,
    exact_sub,
    extern,
    has_method,
    i32,
    inline,
    int_and,
    int_or,
    is_fixed_tuple,
    make,
    memory_length,
    mistake,
    never_inline,
    same_method,
    size,
    split,
    tuple_length,
    unsigned_shr,
    unsupported,
    value,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)
from _xc.numerals.integers import magnitude_of, tenth_of


@extern("xc_write")
def xc_write(stream: i32, data: Memory, start: i32, length: i32) -> None: ...


@value
class StandardStream(TextIOWrapper):
    """Stdout or stderr. It holds nothing back, and has none of its base's fields."""

    _number: size
    _shown_name = "TextIOWrapper"
    encoding = "utf-8"
    mode = "w"

    @inline
    def __new__(cls, number: int) -> "StandardStream":
        return make(StandardStream, number)

    @inline
    def __init__(self, number: int) -> None:
        pass

    @inline
    def write(self, text: Any) -> int:
        if not isinstance(text, str):
            mistake(TypeError, "write() argument must be str, not {}", text)
        self._require_open()
        write_text(self._number, text)
        return text._length

    @inline
    def flush(self) -> None:
        self._require_open()

    @inline
    def _require_open(self) -> None:
        if closed_streams is not None:
            self._check_open()

    @property
    def closed(self) -> bool:
        return (closed_streams or 0) & self._number != 0

    def close(self) -> None:
        global closed_streams
        closed_streams = (closed_streams or 0) | self._number

    def _attached(self) -> Any:
        return standard_file(self._number)

    @property
    def name(self) -> str:
        return "<stdout>" if self._number == 1 else "<stderr>"

    @property
    def errors(self) -> str:
        return "strict" if self._number == 1 else "backslashreplace"

    @property
    def line_buffering(self) -> bool:
        return self._number == 2 or self.isatty()

    def __repr__(self) -> str:
        return "<_io.TextIOWrapper name='" + self.name + "' mode='w' encoding='utf-8'>"

    def read(self, size: Any = -1, /) -> NoReturn:
        refuse("not readable")

    readline = _next = read

    def seek(self, *place: Any) -> NoReturn:
        refuse("underlying stream is not seekable")

    tell = truncate = seek

    def detach(self) -> NoReturn:
        unsupported("stdout and stderr cannot be detached", "use their `buffer`")


STDOUT = StandardStream(1)
STDERR = StandardStream(2)

# These are `sys.stdout` and `sys.stderr`. `print` reads the first only in a program that replaces it.
stdout = STDOUT
stderr = STDERR
stdout_is_replaced = None
# The sum of their numbers. It too is `None`, and so costs nothing, in a program that closes neither.
closed_streams = None


def replace_stdout(stream: Any) -> Any:
    """Gives the previous one."""
    global stdout, stdout_is_replaced
    previous, stdout, stdout_is_replaced = stdout, stream, True
    return previous


def replace_stderr(stream: Any) -> Any:
    global stderr
    previous, stderr = stderr, stream
    return previous


def print(*values: Any, sep: Any = None, end: Any = None, file: Any = None, flush: Any = False) -> None:
    if sep is None:
        sep = " "
    elif not isinstance(sep, str):
        mistake(TypeError, "sep must be None or a string, not {}", sep)
    if end is None:
        end = "\n"
    elif not isinstance(end, str):
        mistake(TypeError, "end must be None or a string, not {}", end)
    if file is None:
        file = StandardStream(1) if stdout_is_replaced is None else stdout
        if file is None:
            return
    write_values(file, values, sep)
    file.write(end)
    if has_method(file, "flush") and flush:
        file.flush()


@inline
def write_values(file: Any, values: Any, separator: str) -> None:
    if not is_fixed_tuple(values):
        started = False
        for x in values:
            if started:
                file.write(separator)
            started = True
            write_value(file, x)
    elif tuple_length(values) > 0:
        write_value(file, values[0])
        if tuple_length(values) > 1:
            file.write(separator)
            write_values(file, values[1:], separator)


@split
def write_value(file: Any, x: Any) -> None:
    if isinstance(file, StandardStream) and same_method(x, 0, "__repr__") and same_method(x, 0, "__str__"):
        file._require_open()
        write_int(file._number, x)
    else:
        file.write(str(x))


@never_inline
def write_text(stream: int, text: str) -> None:
    xc_write(stream, text._data, 0, memory_length(text._data))


@never_inline
def write_int(stream: int, x: int) -> None:
    """The digits wait in two words, four bits each, so that no buffer is needed."""
    symbols = "0123456789-"._data
    if x < 0:
        xc_write(stream, symbols, 10, 1)
    rest = magnitude_of(x)
    low = high = count = 0
    while count == 0 or rest != 0:
        tenth = tenth_of(rest)
        high = int_or(wrapping_shl(high, 4), unsigned_shr(low, 60))
        low = int_or(wrapping_shl(low, 4), wrapping_sub(rest, wrapping_mul(tenth, 10)))
        rest = tenth
        count = assume(exact_add(count, 1), 1, 20)
    while count != 0:
        xc_write(stream, symbols, int_and(low, 15), 1)
        low = int_or(unsigned_shr(low, 4), wrapping_shl(high, 60))
        high = unsigned_shr(high, 4)
        count = assume(exact_sub(count, 1), 0, 19)
