"""`reader` and `DictReader`."""

from csv._dialects import QUOTE_NONE, QUOTE_NONNUMERIC, Error, Settings, excel, excel_tab, settings_of, unix_dialect
from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.iteration import Iterator, advance
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, STOP, Const, class_of, fresh, is_constant, never_inline
from _xc.text.builder import Builder

# Where the parser is.
BETWEEN_RECORDS = 0
BEFORE_FIELD = 1
IN_FIELD = 2
AFTER_ESCAPE = 3
AFTER_ESCAPED_BREAK = 4
IN_QUOTES = 5
AFTER_ESCAPE_IN_QUOTES = 6
AFTER_QUOTE = 7
IN_LINE_BREAK = 8
# It is given to the parser after the characters of each line.
END_OF_LINE = ""

longest_field = 131_072


def field_size_limit(new_limit: Any = ABSENT) -> int:
    global longest_field
    old = longest_field
    if new_limit is not ABSENT:
        longest_field = to_index(new_limit)
    return old


@fresh
def reader(iterable: Any, /, dialect: Const = ABSENT, *, quoting: Const = ABSENT, **fmtparams: Any) -> Any:
    lines = iter(iterable)
    settings = settings_of(dialect, quoting=quoting, **fmtparams)
    return Reader(lines, settings, float if may_give_numbers(dialect, quoting) else None)


def may_give_numbers(dialect: Const, quoting: Const) -> bool:
    """A literal, so that the usual reader's fields are plainly `str`."""
    if quoting is not ABSENT:
        return not is_constant(quoting) or quoting == QUOTE_NONNUMERIC
    if isinstance(dialect, str):
        return not is_constant(dialect) or "|" + dialect + "|" not in "|excel|excel-tab|unix|"
    return not (dialect is ABSENT or dialect is excel or dialect is excel_tab or dialect is unix_dialect)


class Reader(Iterator):
    def __init__(self, lines: Any, dialect: Settings, to_number: Any) -> None:
        self.dialect = dialect
        self.line_num = 0
        self._lines = lines
        self._to_number = to_number

    def _next(self) -> Any:
        parser = Parser(self.dialect, self._to_number)
        while True:
            line = advance(self._lines)
            if line is STOP:
                if not parser.finish():
                    return STOP
                break
            if not isinstance(line, str):
                kind = class_of(line).__name__
                fail(Error, "iterator should return strings, not " + kind + " (the file should be opened in text mode)")
            self.line_num += 1
            if parser.add_line(line._plain()):
                break
        return parser.fields


class Parser:
    """Of one record."""

    def __init__(self, dialect: Settings, to_number: Any) -> None:
        self._to_number = to_number
        self.fields = []
        self._dialect = dialect
        self._state = BETWEEN_RECORDS
        self._field = Builder()
        self._length = 0
        self._is_number = False

    @never_inline
    def add_line(self, line: str) -> bool:
        """Gives whether the record is complete."""
        for letter in line:
            self._state = self._state_after(letter)
        self._state = self._state_after(END_OF_LINE)
        return self._state == BETWEEN_RECORDS

    def finish(self) -> bool:
        """Gives whether the input ended within a record."""
        if self._length == 0 and self._state != IN_QUOTES:
            return False
        if self._dialect.strict:
            fail(Error, "unexpected end of data")
        self._end_field()
        return True

    def _state_after(self, letter: str) -> int:
        state, dialect = self._state, self._dialect
        is_break = letter == END_OF_LINE or letter == "\n" or letter == "\r"
        is_quote = letter == dialect.quotechar and dialect.quoting != QUOTE_NONE
        if state == AFTER_ESCAPE or state == AFTER_ESCAPE_IN_QUOTES:
            self._add(letter or "\n")
            return IN_QUOTES if state != AFTER_ESCAPE else AFTER_ESCAPED_BREAK if is_break and letter else IN_FIELD
        if state == IN_QUOTES:
            if letter == dialect.escapechar:
                return AFTER_ESCAPE_IN_QUOTES
            if is_quote:
                return AFTER_QUOTE if dialect.doublequote else IN_FIELD
            self._add(letter)
            return IN_QUOTES
        if state == AFTER_ESCAPED_BREAK and letter == END_OF_LINE:
            return state
        if is_break:
            if state != BETWEEN_RECORDS and state != IN_LINE_BREAK:
                self._end_field()
            return IN_LINE_BREAK if letter else BETWEEN_RECORDS
        if state == IN_LINE_BREAK:
            fail(
                Error,
                "new-line character seen in unquoted field - do you need to open the file in universal-newline mode?",
            )
        return self._state_outside_quotes(letter, is_quote)

    def _state_outside_quotes(self, letter: str, is_quote: bool) -> int:
        state, dialect = self._state, self._dialect
        if is_quote and (state <= BEFORE_FIELD or state == AFTER_QUOTE):
            self._add(letter if state == AFTER_QUOTE else "")
            return IN_QUOTES
        if letter == dialect.escapechar and state != AFTER_QUOTE:
            return AFTER_ESCAPE
        if letter == " " and dialect.skipinitialspace and state <= BEFORE_FIELD:
            return BEFORE_FIELD
        if letter == dialect.delimiter:
            self._end_field()
            return BEFORE_FIELD
        if state == AFTER_QUOTE and dialect.strict:
            fail(Error, f"'{dialect.delimiter}' expected after '{dialect.quotechar}'")
        if state <= BEFORE_FIELD:
            self._is_number = dialect.quoting == QUOTE_NONNUMERIC
        self._add(letter)
        return state if state == AFTER_ESCAPED_BREAK else IN_FIELD

    @never_inline
    def _add(self, text: str) -> None:
        self._length += len(text)
        if self._length > longest_field:
            fail(Error, f"field larger than field limit ({longest_field})")
        self._field.add(text)

    @never_inline
    def _end_field(self) -> None:
        text, to_number = self._field.text(), self._to_number
        self.fields.append(to_number(text) if to_number is not None and self._is_number else text)
        self._field._size = self._length = 0
        self._is_number = False


class DictReader:
    def __init__(
        self,
        f: Any,
        fieldnames: Any = None,
        restkey: Any = None,
        restval: Any = None,
        dialect: Const = "excel",
        *,
        quoting: Const = ABSENT,
        **kwds: Any,
    ) -> None:
        self.reader = reader(f, dialect, quoting=quoting, **kwds)
        self.restkey = restkey
        self.restval = restval
        self.dialect = dialect
        self.line_num = 0
        self._names = fieldnames

    @property
    def fieldnames(self) -> Any:
        if self._names is None:
            self._names = next(self.reader, None)
        self.line_num = self.reader.line_num
        return self._names

    @fieldnames.setter
    def fieldnames(self, names: Any) -> None:
        self._names = names

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> Any:
        names = self.fieldnames
        if names is None:
            raise StopIteration
        while not (row := next(self.reader)):
            self.line_num = self.reader.line_num
        self.line_num = self.reader.line_num
        record = {name: row[index] if index < len(row) else self.restval for index, name in enumerate(names)}
        if len(row) > len(names):
            record[self.restkey] = row[len(names) :]
        return record
