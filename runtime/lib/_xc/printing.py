"""`print` and the two standard streams. Printing a `str` or an `int` allocates nothing."""

from typing import Any

from _xc.intrinsics import (
    Memory,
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
    value,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)
from _xc.numerals.integers import magnitude_of, tenth_of


@extern("xc_write")
def xc_write(stream: i32, data: Memory, start: i32, length: i32) -> None: ...


@value
class TextIOWrapper:
    _number: size

    @inline
    def __new__(cls, number: int) -> "TextIOWrapper":
        return make(TextIOWrapper, number)

    @inline
    def write(self, text: Any) -> int:
        if not isinstance(text, str):
            mistake(TypeError, "write() argument must be str, not {}", text)
        write_text(self._number, text)
        return text._length

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        """Nothing is held back."""

    @property
    def encoding(self) -> str:
        return "utf-8"


STDOUT = TextIOWrapper(1)
STDERR = TextIOWrapper(2)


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
        file = TextIOWrapper(1)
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
    if isinstance(file, TextIOWrapper) and same_method(x, 0, "__repr__") and same_method(x, 0, "__str__"):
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
        count = exact_add(count, 1)
    while count != 0:
        xc_write(stream, symbols, int_and(low, 15), 1)
        low = int_or(unsigned_shr(low, 4), wrapping_shl(high, 60))
        high = unsigned_shr(high, 4)
        count = exact_sub(count, 1)
