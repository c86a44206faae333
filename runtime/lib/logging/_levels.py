"""Levels and their names."""

from typing import Any

from _xc.control.raising import fail

CRITICAL = 50
FATAL = 50
ERROR = 40
WARNING = 30
WARN = 30
INFO = 20
DEBUG = 10
NOTSET = 0

_names = {50: "CRITICAL", 40: "ERROR", 30: "WARNING", 20: "INFO", 10: "DEBUG", 0: "NOTSET"}
_numbers = {"CRITICAL": 50, "FATAL": 50, "ERROR": 40, "WARN": 30, "WARNING": 30, "INFO": 20, "DEBUG": 10, "NOTSET": 0}


def addLevelName(level: int, levelName: str) -> None:
    _names[level] = levelName
    _numbers[levelName] = level


def getLevelName(level: Any) -> Any:
    known = _numbers if isinstance(level, str) else _names
    return known[level] if level in known else f"Level {level}"


def getLevelNamesMapping() -> Any:
    return _numbers.copy()


def level_number(level: Any) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        fail(TypeError, f"Level not an integer or a valid string: {level!r}")
    if level not in _numbers:
        fail(ValueError, f"Unknown level: {level!r}")
    return _numbers[level]
