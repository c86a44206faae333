"""Where records go."""

import os
import sys
from logging._filters import Filterer
from logging._formatters import Formatter
from logging._levels import NOTSET, WARNING, getLevelName, level_number
from typing import Any

from _xc.control.raising import begin_handling, end_handling, fail, handled_exception
from _xc.control.reporting import describe, write_error
from _xc.intrinsics import as_raised, class_of, has_method


class Handler(Filterer):
    def __init__(self, level: Any = NOTSET) -> None:
        Filterer.__init__(self)
        self.level = level_number(level)
        self.formatter = None
        self.name = None

    def get_name(self) -> Any:
        return self.name

    def set_name(self, name: Any) -> None:
        self.name = name

    def setLevel(self, level: Any) -> None:
        self.level = level_number(level)

    def setFormatter(self, fmt: Any) -> None:
        self.formatter = fmt

    def format(self, record: Any) -> str:
        formatter = self.formatter
        return Formatter().format(record) if formatter is None else formatter.format(record)

    def handle(self, record: Any) -> Any:
        is_wanted = self.filter(record)
        if is_wanted:
            self.emit(record)
        return is_wanted

    def emit(self, record: Any) -> None:
        fail(NotImplementedError, "emit must be implemented by Handler subclasses")

    def handleError(self, record: Any) -> None:
        write_error("--- Logging error ---\n")
        error = handled_exception()
        if error is not None:
            describe(error)
        write_error(f"Message: {record.msg}\n")

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def acquire(self) -> None:
        """There is one thread."""

    createLock = acquire
    release = acquire

    def __repr__(self) -> str:
        return f"<{class_of(self).__name__} ({getLevelName(self.level)})>"


class NullHandler(Handler):
    def handle(self, record: Any) -> None:
        pass

    def emit(self, record: Any) -> None:
        pass


class StreamHandler(Handler):
    terminator = "\n"

    def __init__(self, stream: Any = None) -> None:
        Handler.__init__(self)
        self.stream = sys.stderr if stream is None else stream

    def setStream(self, stream: Any) -> Any:
        if stream is self.stream:
            return None
        self.flush()
        replaced, self.stream = self.stream, stream
        return replaced

    def flush(self) -> None:
        stream = self.stream
        if has_method(stream, "flush"):
            stream.flush()

    def emit(self, record: Any) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except RecursionError:
            raise
        except Exception as error:
            saved = begin_handling(as_raised(error))
            try:
                self.handleError(record)
            finally:
                end_handling(saved)

    def __repr__(self) -> str:
        name = str(getattr(self.stream, "name", ""))
        return f"<{class_of(self).__name__} {name + ' ' if name else ''}({getLevelName(self.level)})>"


class FileHandler(StreamHandler):
    def __init__(
        self, filename: Any, mode: str = "a", encoding: Any = None, delay: bool = False, errors: Any = None
    ) -> None:
        Handler.__init__(self)
        self.baseFilename = os.path.abspath(filename)
        self.mode = mode
        self.encoding = encoding
        self.errors = errors
        self._is_closed = False
        self.stream = None if delay else self._open()

    def _open(self) -> Any:
        # With a constant mode, the stream is known to take text.
        if "w" in self.mode:
            return open(self.baseFilename, "w", encoding=self.encoding, errors=self.errors)
        if "x" in self.mode:
            return open(self.baseFilename, "x", encoding=self.encoding, errors=self.errors)
        return open(self.baseFilename, "a", encoding=self.encoding, errors=self.errors)

    def emit(self, record: Any) -> None:
        if self.stream is None and not (self._is_closed and self.mode == "w"):
            self.stream = self._open()
        if self.stream is not None:
            StreamHandler.emit(self, record)

    def close(self) -> None:
        stream, self.stream = self.stream, None
        self._is_closed = True
        if stream is not None:
            stream.close()

    def __repr__(self) -> str:
        return f"<{class_of(self).__name__} {self.baseFilename} ({getLevelName(self.level)})>"


def _make_last_resort() -> Any:
    handler = StreamHandler()
    handler.level = WARNING
    return handler


lastResort = _make_last_resort()
