"""Times small functions."""

import time
from typing import Any

from _xc.intrinsics import Const, is_callable, mistake, unsupported

default_timer = time.perf_counter
default_number = 1_000_000
default_repeat = 5


def _nothing() -> None:
    pass


def _function_of(code: Const, role: Const) -> Any:
    if isinstance(code, str):
        if code != "pass":
            unsupported("`timeit` cannot run code that is given as text", "pass a function, such as `lambda: work()`")
        return _nothing
    if not is_callable(code):
        mistake(ValueError, "{!c} is neither a string nor callable", role)
    return code


class Timer:
    def __init__(
        self, stmt: Const = "pass", setup: Const = "pass", timer: Any = default_timer, globals: Any = None
    ) -> None:
        self._statement = _function_of(stmt, "stmt")
        self._setup = _function_of(setup, "setup")
        self.timer = timer

    def timeit(self, number: int = default_number) -> float:
        """The collector stays on, since it runs only when the heap is full."""
        statement, timer = self._statement, self.timer
        self._setup()
        start = timer()
        for _ in range(number):
            statement()
        return timer() - start

    def repeat(self, repeat: int = default_repeat, number: int = default_number) -> Any:
        return [self.timeit(number) for _ in range(repeat)]

    def autorange(self, callback: Any = None) -> Any:
        scale = 1
        while True:
            for number in scale, 2 * scale, 5 * scale:
                taken = self.timeit(number)
                if callback is not None:
                    callback(number, taken)
                if taken >= 0.2:
                    return number, taken
            scale *= 10


def timeit(
    stmt: Const = "pass",
    setup: Const = "pass",
    timer: Any = default_timer,
    number: int = default_number,
    globals: Any = None,
) -> float:
    return Timer(stmt, setup, timer).timeit(number)


def repeat(
    stmt: Const = "pass",
    setup: Const = "pass",
    timer: Any = default_timer,
    repeat: int = default_repeat,
    number: int = default_number,
    globals: Any = None,
) -> Any:
    return Timer(stmt, setup, timer).repeat(repeat, number)
