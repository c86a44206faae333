"""The functions that act on the root logger."""

from logging._formatters import BASIC_FORMAT, Formatter
from logging._handlers import FileHandler, StreamHandler
from logging._levels import CRITICAL, DEBUG, ERROR, INFO, WARNING
from logging._loggers import all_loggers, root
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const


def basicConfig(
    *,
    filename: Any = None,
    filemode: str = "a",
    format: Const = None,
    datefmt: Any = None,
    style: Const = "%",
    level: Any = None,
    stream: Any = None,
    handlers: Any = None,
    force: bool = False,
    encoding: Any = None,
    errors: Any = "backslashreplace",
) -> None:
    while force and root.handlers:
        root.handlers.pop(0).close()
    if root.handlers:
        return
    if handlers is not None and (stream is not None or filename is not None):
        fail(ValueError, "'stream' or 'filename' should not be specified together with 'handlers'")
    if stream is not None and filename is not None:
        fail(ValueError, "'stream' and 'filename' should not be specified together")
    if handlers is None:
        handlers = (
            StreamHandler(stream) if filename is None else FileHandler(filename, filemode, encoding, False, errors),
        )
    if format is None:
        format = (
            BASIC_FORMAT
            if style == "%"
            else "{levelname}:{name}:{message}"
            if style == "{"
            else "${levelname}:${name}:${message}"
        )
    formatter = Formatter(format, datefmt, style)
    for handler in handlers:
        if handler.formatter is None:
            handler.setFormatter(formatter)
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)


def log(level: Any, msg: Any, *args: Any, **keywords: Any) -> None:
    basicConfig()
    root.log(level, msg, *args, **keywords)


def debug(msg: Any, *args: Any, **keywords: Any) -> None:
    log(DEBUG, msg, *args, **keywords)


def info(msg: Any, *args: Any, **keywords: Any) -> None:
    log(INFO, msg, *args, **keywords)


def warning(msg: Any, *args: Any, **keywords: Any) -> None:
    log(WARNING, msg, *args, **keywords)


def error(msg: Any, *args: Any, **keywords: Any) -> None:
    log(ERROR, msg, *args, **keywords)


def exception(msg: Any, *args: Any, exc_info: Any = True, **keywords: Any) -> None:
    log(ERROR, msg, *args, exc_info=exc_info, **keywords)


def critical(msg: Any, *args: Any, **keywords: Any) -> None:
    log(CRITICAL, msg, *args, **keywords)


warn = warning
fatal = critical


def shutdown() -> None:
    for logger in all_loggers():
        for handler in logger.handlers:
            handler.flush()
            handler.close()
