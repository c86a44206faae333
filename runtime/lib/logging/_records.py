"""What a logger hands to its handlers."""

import time
from logging._levels import getLevelName
from typing import Any

from _xc.control.raising import fail
from _xc.control.reporting import write_error
from _xc.intrinsics import has_method, shared

_PROPERTIES = " created msecs relativeCreated pathname lineno funcName filename module "

_has_told_of_places = False


@shared
class LogRecord:
    """Shared, so that handlers and formatters are compiled once."""

    threadName = "MainThread"
    processName = "MainProcess"
    thread = 1
    process = 1
    exc_text = None
    _extra = None
    _created = None
    _msecs = None

    def __init__(
        self,
        name: Any,
        level: int,
        pathname: Any,
        lineno: Any,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: Any = None,
        sinfo: Any = None,
    ) -> None:
        self.name = name
        self.levelno = level
        self.levelname = getLevelName(level)
        self.msg = msg
        is_mapping = args is not None and len(args) == 1 and has_method(args[0], "_is_mapping") and args[0]
        self.args = args[0] if is_mapping else args
        self.exc_info = exc_info
        self.stack_info = sinfo
        self._place = None if pathname is None else (pathname, lineno, func)
        self._uptime = time.monotonic_ns()

    def __getattr__(self, name: str) -> Any:
        extra = self._extra
        # The first test is decided at compile time, and keeps the types of the extras out of the properties.
        if " " + name + " " in _PROPERTIES or extra is None or name not in extra:
            fail(AttributeError, "'LogRecord' object has no attribute '" + name + "'")
        return extra[name]

    def getMessage(self) -> str:
        arguments = self.args
        return str(self.msg) % arguments if arguments else str(self.msg)

    @property
    def created(self) -> float:
        """Found when it is wanted, so that logging needs no calendar."""
        created = self._created
        if created is None:
            created = self._created = time.time() - (time.monotonic_ns() - self._uptime) / 1e9
        return created

    @created.setter
    def created(self, seconds: float) -> None:
        self._created = seconds

    @property
    def msecs(self) -> float:
        msecs = self._msecs
        return self.created % 1.0 * 1000.0 // 1.0 if msecs is None else msecs

    @msecs.setter
    def msecs(self, msecs: float) -> None:
        self._msecs = msecs

    @property
    def relativeCreated(self) -> float:
        return self._uptime / 1e6

    @property
    def pathname(self) -> str:
        return self._known_place()[0]

    @property
    def lineno(self) -> int:
        return self._known_place()[1]

    @property
    def funcName(self) -> Any:
        return self._known_place()[2]

    @property
    def filename(self) -> str:
        return self.pathname.rpartition("/")[2]

    @property
    def module(self) -> str:
        return self.filename.rpartition(".")[0] or self.filename

    def _known_place(self) -> Any:
        """Only the host knows where a call is. These are CPython's answers when it has no frames."""
        global _has_told_of_places
        place = self._place
        if place is not None:
            return place
        if not _has_told_of_places:
            _has_told_of_places = True
            write_error("xc: a log record does not know its file, line or function\n")
        return "(unknown file)", 0, "(unknown function)"

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'
