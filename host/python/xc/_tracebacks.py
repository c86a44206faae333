"""Puts a kernel's frames into a traceback of Python's."""

import sys
import types
from collections.abc import Sequence

# File, line and function, innermost first.
Frames = Sequence[tuple[str, int, str]]
_MOST_FRAMES = 1000


def with_frames(error: BaseException, frames: Frames) -> BaseException:
    traceback = error.__traceback__
    for file, line, function in frames[:_MOST_FRAMES]:
        # An instruction offset of -1 has no columns, so nothing is underlined.
        traceback = types.TracebackType(traceback, _frame_at(file, line, function), -1, line)
    return error.with_traceback(traceback)


def _frame_at(file: str, line: int, function: str) -> types.FrameType:
    """A generator's, since any other frame would hold its callers' variables, and the exception with them."""
    code = _suspended.__code__.replace(
        co_filename=file, co_firstlineno=max(line, 1), co_name=function, co_qualname=function
    )
    frame: types.FrameType = types.FunctionType(code, {})().gi_frame
    return frame


_suspended = lambda: (yield)  # noqa: E731 (all of it must lie on its first line)


def without_own_frames(error: BaseException) -> BaseException:
    """Drops the outermost frames that are this package's, which tell a user nothing."""
    traceback = error.__traceback__
    while traceback and traceback.tb_frame.f_globals.get("__name__", "").startswith("xc._"):
        traceback = traceback.tb_next
    return error.with_traceback(traceback)


def placeholder_traceback() -> types.TracebackType:
    """For the third argument of an `__exit__` that runs on the host. The exception itself has the kernel's frames."""
    return types.TracebackType(None, sys._getframe(), 0, 0)
