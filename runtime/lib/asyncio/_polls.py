"""What waits for something outside the loop: a flag that a handler sets, or a stream."""

from asyncio._outcomes import Outcome
from typing import Any

from _xc.intrinsics import inline

# Each has `_is_ready()`, the outcome that waits for it, and `_interrupts`, if an interrupt comes with each change.
waiting: Any = None


def when_ready(source: Any) -> Outcome:
    global waiting
    outcome, entries = Outcome(), waiting
    if entries is None:
        waiting = entries = []
    entries.append((source, outcome))
    return outcome


@inline
def are_any() -> bool:
    return bool(waiting)


def need_looks() -> bool:
    return any(not source._interrupts for source, _ in waiting or ())


def look() -> None:
    entries, kept = waiting, 0
    if entries is None:
        return
    for source, outcome in entries:
        if not outcome._is_done() and source._is_ready():
            outcome._release()
        if not outcome._is_done():
            entries[kept] = source, outcome
            kept += 1
    del entries[kept:]


def forget_all() -> None:
    global waiting
    waiting = None
