"""`writer` and `DictWriter`."""

from csv._dialects import QUOTE_ALL, QUOTE_NONE, QUOTE_NONNUMERIC, Error, Settings, settings_of
from typing import Any

from _xc.control.iteration import is_iterable
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, class_of, fresh, has_method, never_inline
from _xc.text.builder import Builder


@fresh
def writer(fileobj: Any, /, dialect: Any = ABSENT, **fmtparams: Any) -> Any:
    return Writer(fileobj, settings_of(dialect, **fmtparams))


class Writer:
    def __init__(self, file: Any, dialect: Settings) -> None:
        self.dialect = dialect
        self._file = file

    def writerow(self, row: Any, /) -> Any:
        if not is_iterable(row):
            fail(Error, "iterable expected, not " + class_of(row).__name__)
        dialect = self.dialect
        fields = [field_text("" if item is None else str(item), is_number(item), dialect) for item in row]
        return self._file.write(line_of(fields, dialect))

    def writerows(self, rows: Any, /) -> None:
        for row in rows:
            self.writerow(row)


def is_number(item: Any) -> bool:
    return isinstance(item, complex) or has_method(item, "__index__") or has_method(item, "__float__")


@never_inline
def field_text(text: str, is_number: bool, dialect: Settings) -> str:
    quote, escape, quoting = dialect.quotechar or "", dialect.escapechar or "", dialect.quoting
    is_quoted = quoting == QUOTE_ALL or (quoting == QUOTE_NONNUMERIC and not is_number)
    builder = Builder()
    for letter in text:
        if letter == dialect.delimiter or letter == quote or letter == escape or letter in dialect.lineterminator:
            if quoting == QUOTE_NONE or (not dialect.doublequote if letter == quote else letter == escape):
                if not escape:
                    fail(Error, "need to escape, but no escapechar set")
                builder.add(escape)
            else:
                is_quoted = True
                builder.add(quote if letter == quote else "")
        builder.add(letter)
    return quote + builder.text() + quote if is_quoted else builder.text()


@never_inline
def line_of(fields: list[str], dialect: Settings) -> str:
    if len(fields) == 1 and fields[0] == "":
        if dialect.quoting == QUOTE_NONE:
            fail(Error, "single empty field record must be quoted")
        return (dialect.quotechar or "") * 2 + dialect.lineterminator
    return dialect.delimiter.join(fields) + dialect.lineterminator


class DictWriter:
    def __init__(
        self,
        f: Any,
        fieldnames: Any,
        restval: Any = "",
        extrasaction: str = "raise",
        dialect: Any = "excel",
        **kwds: Any,
    ) -> None:
        if extrasaction.lower() not in ("raise", "ignore"):
            fail(ValueError, "extrasaction (" + extrasaction + ") must be 'raise' or 'ignore'")
        self.fieldnames = fieldnames
        self.restval = restval
        self.extrasaction = extrasaction
        self.writer = writer(f, dialect, **kwds)

    def writeheader(self) -> Any:
        return self.writerow({name: name for name in self.fieldnames})

    def writerow(self, rowdict: Any) -> Any:
        if self.extrasaction == "raise":
            extras = [repr(key) for key in rowdict.keys() if key not in self.fieldnames]
            if extras:
                fail(ValueError, "dict contains fields not in fieldnames: " + ", ".join(extras))
        return self.writer.writerow([rowdict.get(name, self.restval) for name in self.fieldnames])

    def writerows(self, rowdicts: Any) -> None:
        for rowdict in rowdicts:
            DictWriter.writerow(self, rowdict)
