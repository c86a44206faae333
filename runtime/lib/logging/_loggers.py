"""The tree of loggers."""

import sys
from logging._filters import Filterer
from logging._handlers import lastResort
from logging._levels import CRITICAL, DEBUG, ERROR, INFO, NOTSET, WARNING, getLevelName, level_number
from logging._records import LogRecord
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const, class_of, mistake, shared

_loggers = {}
_disabled_level = NOTSET


class _Levelled:
    """A method for each level, over `log`."""

    def debug(self, msg: Any, *args: Any, **keywords: Any) -> None:
        self.log(DEBUG, msg, *args, **keywords)

    def info(self, msg: Any, *args: Any, **keywords: Any) -> None:
        self.log(INFO, msg, *args, **keywords)

    def warning(self, msg: Any, *args: Any, **keywords: Any) -> None:
        self.log(WARNING, msg, *args, **keywords)

    def error(self, msg: Any, *args: Any, **keywords: Any) -> None:
        self.log(ERROR, msg, *args, **keywords)

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **keywords: Any) -> None:
        self.log(ERROR, msg, *args, exc_info=exc_info, **keywords)

    def critical(self, msg: Any, *args: Any, **keywords: Any) -> None:
        self.log(CRITICAL, msg, *args, **keywords)

    warn = warning
    fatal = critical


@shared
class Logger(Filterer, _Levelled):
    _is_its_own_copy = True

    def __init__(self, name: str, level: Any = NOTSET) -> None:
        Filterer.__init__(self)
        self.name = name
        self.level = level_number(level)
        self.parent = None
        self.propagate = True
        self.disabled = False
        self.handlers = []

    def setLevel(self, level: Any) -> None:
        self.level = level_number(level)

    def getEffectiveLevel(self) -> int:
        logger = self
        while logger is not None:
            if logger.level:
                return logger.level
            logger = logger.parent
        return NOTSET

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level > _disabled_level and level >= self.getEffectiveLevel()

    def getChild(self, suffix: str) -> Any:
        return getLogger(suffix if self is root else self.name + "." + suffix)

    def addHandler(self, hdlr: Any) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Any) -> None:
        if hdlr in self.handlers:
            self.handlers.remove(hdlr)

    def hasHandlers(self) -> bool:
        parent = self.parent
        return len(self.handlers) > 0 or (self.propagate and parent is not None and parent.hasHandlers())

    def log(
        self,
        level: Any,
        msg: Any,
        *args: Any,
        exc_info: Any = None,
        extra: Any = None,
        stack_info: Const = False,
        stacklevel: int = 1,
    ) -> None:
        if not isinstance(level, int):
            mistake(TypeError, "level must be an integer")
        if self.isEnabledFor(level):
            stack = "Stack (most recent call last):" if stack_info else None
            self.handle(self.makeRecord(self.name, level, None, 0, msg, args, _triple(exc_info), None, extra, stack))

    def makeRecord(
        self,
        name: str,
        level: int,
        fn: Any,
        lno: int,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: Any = None,
        extra: Any = None,
        sinfo: Any = None,
    ) -> Any:
        record = LogRecord(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        if extra is not None:
            for key in extra:
                if key in ("message", "asctime", "name", "msg", "args", "levelname", "levelno", "module", "filename"):
                    fail(KeyError, f"Attempt to overwrite {key!r} in LogRecord")
            record._extra = extra
        return record

    def handle(self, record: Any) -> None:
        if not self.disabled and self.filter(record):
            self.callHandlers(record)

    def callHandlers(self, record: Any) -> None:
        if not self.hasHandlers() and record.levelno >= lastResort.level:
            lastResort.handle(record)
        logger = self
        while logger is not None:
            for handler in logger.handlers:
                if record.levelno >= handler.level:
                    handler.handle(record)
            logger = logger.parent if logger.propagate else None

    def __repr__(self) -> str:
        return f"<{class_of(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"


def _triple(exc_info: Any) -> Any:
    if isinstance(exc_info, BaseException):
        return class_of(exc_info), exc_info, exc_info.__traceback__
    if exc_info is None or isinstance(exc_info, tuple):
        return exc_info
    return sys.exc_info() if exc_info else None


@shared
class RootLogger(Logger):
    def __init__(self, level: Any) -> None:
        Logger.__init__(self, "root", level)


root = RootLogger(WARNING)


def getLogger(name: Any = None) -> Any:
    if name is None:
        return root
    if not isinstance(name, str):
        mistake(TypeError, "A logger name must be a string")
    if name == "" or name == "root":
        return root
    if name not in _loggers:
        _add_logger(name)
    return _loggers[name]


def _add_logger(name: str) -> None:
    logger = Logger(name)
    ancestor = name.rpartition(".")[0]
    while ancestor and ancestor not in _loggers:
        ancestor = ancestor.rpartition(".")[0]
    logger.parent = _loggers[ancestor] if ancestor else root
    prefix = name + "."
    for other in _loggers.values():
        if other.parent is logger.parent and other.name.startswith(prefix):
            other.parent = logger
    _loggers[name] = logger


def all_loggers() -> Any:
    return [root, *_loggers.values()]


def disable(level: Any = CRITICAL) -> None:
    global _disabled_level
    _disabled_level = level_number(level)


class LoggerAdapter(_Levelled):
    def __init__(self, logger: Any, extra: Any = None) -> None:
        self.logger = logger
        self.extra = extra

    def process(self, msg: Any, kwargs: Any) -> Any:
        kwargs["extra"] = self.extra
        return msg, kwargs

    def log(self, level: int, msg: Any, *args: Any, exc_info: Any = None, **keywords: Any) -> None:
        if self.isEnabledFor(level):
            msg, options = self.process(msg, dict(**keywords))
            self.logger.log(level, msg, *args, exc_info=exc_info, extra=options.get("extra"))

    def isEnabledFor(self, level: int) -> bool:
        return self.logger.isEnabledFor(level)

    def setLevel(self, level: Any) -> None:
        self.logger.setLevel(level)

    def getEffectiveLevel(self) -> int:
        return self.logger.getEffectiveLevel()

    def hasHandlers(self) -> bool:
        return self.logger.hasHandlers()

    @property
    def name(self) -> str:
        return self.logger.name
