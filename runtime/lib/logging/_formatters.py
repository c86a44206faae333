"""Turns a record into text."""

import string
import time
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const, class_of, each_field

BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"


class Formatter:
    default_time_format = "%Y-%m-%d %H:%M:%S"
    default_msec_format = "%s,%03d"

    def __init__(
        self, fmt: Const = None, datefmt: Any = None, style: Const = "%", validate: bool = True, *, defaults: Any = None
    ) -> None:
        # The constants choose functions, so that a program pays only for its own style, and for the clock if it shows it.
        if style == "%":
            self._fill, plain, mark = _fill_percent, "%(message)s", "%("
        elif style == "{":
            self._fill, plain, mark = _fill_braces, "{message}", "{"
        elif style == "$":
            self._fill, plain, mark = _fill_dollars, "${message}", "$"
        else:
            fail(ValueError, "Style must be one of: %,{,$")
        self._template = fmt or plain
        if validate and mark not in self._template:
            complaint = f"Invalid format '{self._template}' for '%' style"
            fail(ValueError, complaint if style == "%" else "invalid format: no fields")
        self._stamp = _stamp if fmt is not None and "asctime" in fmt else None
        self._read_clock = _clock_field if fmt is not None and ("msecs" in fmt or "reated" in fmt) else None
        self._defaults = defaults
        self.datefmt = datefmt

    def converter(self, seconds: float) -> Any:
        return time.localtime(seconds)

    def usesTime(self) -> bool:
        return self._stamp is not None

    def formatTime(self, record: Any, datefmt: Any = None) -> str:
        moment = self.converter(record.created)
        if datefmt:
            return time.strftime(datefmt, moment)
        text, template = time.strftime(self.default_time_format, moment), self.default_msec_format
        return template % (text, record.msecs) if template else text

    def formatException(self, ei: Any) -> str:
        """The frames are missing, since only the host knows them."""
        error = ei[1]
        if error is None:
            return "NoneType: None"
        cls, message = class_of(error), str(error)
        home = "" if cls.__module__ in ("builtins", "__main__") else cls.__module__ + "."
        heading = "" if ei[2] is None else "Traceback (most recent call last):\n"
        return heading + home + cls.__qualname__ + (": " + message if message else "")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    def formatMessage(self, record: Any) -> str:
        return self._fill(self._template, _Fields(record, self))

    def format(self, record: Any) -> str:
        record.message = record.getMessage()
        stamp = self._stamp
        if stamp is not None:
            stamp(self, record)
        text = self.formatMessage(record)
        exception = record.exc_info
        if exception and not record.exc_text:
            record.exc_text = self.formatException(exception)
        if record.exc_text:
            text = _with_line(text, record.exc_text)
        return _with_line(text, self.formatStack(record.stack_info)) if record.stack_info else text


def _with_line(text: str, line: str) -> str:
    return text + line if text.endswith("\n") else text + "\n" + line


def _stamp(formatter: Any, record: Any) -> None:
    record.asctime = formatter.formatTime(record, formatter.datefmt)


def _fill_percent(template: str, fields: Any) -> str:
    return template % fields


def _fill_braces(template: str, fields: Any) -> str:
    return template.format_map(fields)


def _fill_dollars(template: str, fields: Any) -> str:
    return string.Template(template).substitute(fields)


def _clock_field(record: Any, name: str) -> float:
    return record.msecs if name == "msecs" else record.created if name == "created" else record.relativeCreated


def _note_added(field: Const, item: Any, wanted: str, added: Any) -> None:
    """Finds a field that a filter or a formatter gave the record, without compiling the text of all the others."""
    if field[0] != "$" and field != "args" and field != "exc_info" and field == wanted:
        added.append(item)


class _Fields:
    """A record as a mapping."""

    def __init__(self, record: Any, formatter: Any) -> None:
        self._record = record
        self._formatter = formatter

    def __getitem__(self, name: str) -> Any:
        record, read_clock, defaults = self._record, self._formatter._read_clock, self._formatter._defaults
        match name:
            case "message":
                return record.message
            case "name":
                return record.name
            case "levelname":
                return record.levelname
            case "levelno":
                return record.levelno
            case "msecs" | "created" | "relativeCreated" if read_clock is not None:
                return read_clock(record, name)
            case "pathname":
                return record.pathname
            case "filename":
                return record.filename
            case "module":
                return record.module
            case "lineno":
                return record.lineno
            case "funcName":
                return record.funcName
            case "threadName":
                return record.threadName
            case "processName":
                return record.processName
            case "thread" | "process":
                return 1
        added = []
        each_field(record, _note_added, name, added)
        if added:
            return added[0]
        extra = record._extra
        if extra is not None and name in extra:
            return extra[name]
        if defaults is not None and name in defaults:
            return defaults[name]
        fail(ValueError, f"Formatting field not found in record: {name!r}")
