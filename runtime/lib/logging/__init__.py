"""Loggers, and the handlers and formatters that their records go through."""

from logging._filters import Filter, Filterer
from logging._formatters import BASIC_FORMAT, Formatter
from logging._handlers import FileHandler, Handler, NullHandler, StreamHandler, lastResort
from logging._levels import (
    CRITICAL,
    DEBUG,
    ERROR,
    FATAL,
    INFO,
    NOTSET,
    WARN,
    WARNING,
    addLevelName,
    getLevelName,
    getLevelNamesMapping,
)
from logging._loggers import Logger, LoggerAdapter, RootLogger, disable, getLogger, root
from logging._records import LogRecord
from logging._shortcuts import basicConfig, critical, debug, error, exception, fatal, info, log, shutdown, warn, warning
