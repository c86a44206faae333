"""Reading a `struct` format. For a literal one, all of this happens in the compiler."""

from struct import error

from _xc.control.raising import fail
from _xc.formatting.literals import ascii_literal, first_position, length_of, number_between, skip_any, symbol_at
from _xc.intrinsics import Const, is_constant, make, mistake, value
from _xc.text.codecs import latin1_text


@value
class Run:
    """A letter with its count. It takes `count` items of `width` bytes from `offset` on; a string is one item."""

    code: Const
    count: Const
    width: Const
    offset: Const
    little: Const
    native: Const
    # Where the next run starts in the format.
    following: Const

    def end(self) -> int:
        return self.offset + self.count * self.width

    def items(self) -> int:
        return 0 if self.code == "x" else self.count


def format_text_of(format: Const) -> str:
    if isinstance(format, str):
        return format if is_constant(format) else format._plain()
    if isinstance(format, bytes):
        return ascii_literal(format) if is_constant(format) else latin1_text(format._span())
    mistake(TypeError, "Struct() argument 1 must be a str or bytes object, not {}", format)


def first_run(format: Const) -> Run | None:
    start = first_position(format)
    return run_at(format, start + 1 if symbol_at(format, 0) in "@=<>!" else start, start)


def next_run(format: Const, run: Run) -> Run | None:
    return run_at(format, run.following, run.end())


def run_at(format: Const, position: Const, offset: Const) -> Run | None:
    start = skip_any(format, " \t\n\r\v\f", position)
    if start == length_of(format):
        return None
    end = skip_any(format, "0123456789", start)
    if end == length_of(format):
        fail(error, "repeat count given without format specifier")
    if end - start > 18:
        fail(error, "total struct size too long")
    count = number_between(format, start, end) if end > start else 1
    code = format[end]
    native = symbol_at(format, 0) not in "=<>!"
    little = symbol_at(format, 0) not in ">!"
    if code in "sp":
        return make(Run, code, 1, count, offset, little, native, end + 1)
    width = width_of(code, native)
    return make(Run, code, count, width, (offset + width - 1) & -width if native else offset, little, native, end + 1)


def width_of(code: Const, native: Const) -> int:
    if code in "xcbB?":
        return 1
    if code in "hHe":
        return 2
    if code in "iIf" or (code in "lL" and not native):
        return 4
    if code in "qQd" or (code in "lLnNP" and native):
        return 8
    fail(error, "embedded null character" if code == "\0" else "bad char in struct format")


@value
class Totals:
    size: Const
    items: Const


def totals_of(format: Const) -> Totals:
    start = first_position(format)
    return totals_from(format, first_run(format), start, start)


def totals_from(format: Const, run: Run | None, end: Const, items: Const) -> Totals:
    if run is None:
        return make(Totals, end, items)
    return totals_from(format, next_run(format, run), run.end(), items + run.items())
