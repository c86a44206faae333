"""A callback of a pin, a timer or the like, which runs in its interrupt or is deferred."""

from typing import Any

from _xc.formatting.literals import unfolded
from _xc.intrinsics import Const, inline, lang, make, split, value

from machine._deferred import enqueue, need_safe_points


@value
class Callback:
    """It runs in the interrupt if the compiler proves that it can."""

    _function: Any

    @inline
    def _fire(self, source: Any, owner: int) -> None:
        if not run_in_interrupt(self._function, source):
            enqueue(owner)

    def _run_late(self, source: Any) -> None:
        self._function(source)


@value
class HardCallback:
    _function: Any

    @inline
    def _fire(self, source: Any, owner: int) -> None:
        self._function(source)

    def _run_late(self, source: Any) -> None:
        pass


@value
class SoftCallback:
    _function: Any

    @inline
    def _fire(self, source: Any, owner: int) -> None:
        enqueue(owner)

    def _run_late(self, source: Any) -> None:
        self._function(source)


@inline
@split
def callback_of(function: Any, hard: Const) -> Any:
    """`_fire` takes the address of its owner. The server that the owner has enlisted is given that, and calls `_run_late`."""
    if function is None:
        return None
    if hard is None:
        return make(Callback, function)
    if hard:
        return make(HardCallback, function)
    need_safe_points()
    return make(SoftCallback, function)


@lang("run_in_interrupt")
@split
def run_in_interrupt(function: Any, source: Any) -> bool:
    """The compiler has each instance that may allocate or free an object give `False` at once."""
    function(source)
    return unfolded(True)
