"""Warnings and their filters. A device does not know the line that warns, so a warning is known by its text."""

import re
import sys
from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import Const, class_of, is_subclass, mistake, unsupported

# Each is an action, a pattern or None, and a category. The first that matches decides.
_filters = [("ignore", None, (PendingDeprecationWarning, ImportWarning, ResourceWarning))]
_already_shown = set()
_recorded = None


class WarningMessage:
    def __init__(self, message: Any) -> None:
        self.message = message
        self.category = class_of(message)


def warn(message: Any, category: Any = None, stacklevel: int = 1, source: Any = None) -> None:
    if isinstance(message, Warning):
        _issue(message)
    elif category is None:
        _issue(UserWarning(message))
    elif isinstance(category, type) and is_subclass(category, Warning):
        _issue(category(message))
    else:
        mistake(TypeError, "category must be a Warning subclass, not '{}'", category)


def _issue(warning: Any) -> None:
    text = str(warning)
    action = _action_for(warning, text)
    if action == "error":
        raise warning
    if action == "ignore":
        return
    line = class_of(warning).__name__ + ": " + text + "\n"
    if action != "always":
        if line in _already_shown:
            return
        _already_shown.add(line)
    recorded = _recorded
    if recorded is None:
        sys.stderr.write(line)
    else:
        recorded.append(WarningMessage(warning))


def _action_for(warning: Any, text: str) -> str:
    for action, pattern, category in _filters:
        if isinstance(warning, category) and (pattern is None or pattern.match(text)):
            return action
    return "default"


def filterwarnings(
    action: str,
    message: Const = "",
    category: Any = Warning,
    module: Const = "",
    lineno: Const = 0,
    append: bool = False,
) -> None:
    if module != "" or lineno != 0:
        _refuse_place()
    if action not in ("error", "ignore", "always", "default", "module", "once"):
        fail(AssertionError, f"invalid action: {action!r}")
    entry = action, None if message == "" else _pattern_of(message), category
    _filters.insert(len(_filters) if append else 0, entry)
    _already_shown.clear()


def _pattern_of(message: Const) -> Any:
    return re.compile(message, re.IGNORECASE)


def _refuse_place() -> NoReturn:
    unsupported("a warning does not know its module or line", "filter by message or category")


def simplefilter(action: str, category: Any = Warning, lineno: Const = 0, append: bool = False) -> None:
    filterwarnings(action, "", category, "", lineno, append)


def resetwarnings() -> None:
    _filters.clear()
    _already_shown.clear()


def formatwarning(message: Any, category: Any, filename: str, lineno: int, line: Any = None) -> str:
    text = f"{filename}:{lineno}: {category.__name__}: {message}\n"
    return f"{text}  {line.strip()}\n" if line else text


class catch_warnings:
    def __init__(
        self,
        *,
        record: Const = False,
        action: Any = None,
        category: Any = Warning,
        lineno: Const = 0,
        append: bool = False,
    ) -> None:
        if lineno != 0:
            _refuse_place()
        self._log = [] if record else None
        self._filter = None if action is None else (action, category, append)

    def __enter__(self) -> Any:
        global _recorded
        self._saved = _filters.copy(), _recorded
        _already_shown.clear()
        if self._log is not None:
            _recorded = self._log
        chosen = self._filter
        if chosen is not None:
            simplefilter(chosen[0], chosen[1], 0, chosen[2])
        return self._log

    def __exit__(self, *exception: Any) -> None:
        global _recorded
        _filters[:], _recorded = self._saved
        _already_shown.clear()
