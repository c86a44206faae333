"""Under CPython it prints what gdb is to show."""

import enum
import sys
from collections import deque
from dataclasses import dataclass

shared = ("start", 0)


class Mode(enum.Enum):
    IDLE = 1
    RUN = 2


@dataclass
class Reading:
    name: str
    spare: None
    value: float | None
    history: list


def work(count, label):
    global shared
    shared = (label * 2, count)
    text = f"{label} n°{count} 🙂 it's"
    raw = bytes(range(count)) + b"\xff"
    buffer = bytearray(raw)
    numbers = [n * -1.5 for n in range(count)]
    mixed = [count, "two", None, 4.0, (5, None), [True]]
    table = {str(n): [n] for n in range(20)}
    for n in range(1, 19):
        del table[str(n)]
    members = {count, 9}
    nothing = set()
    blanks = [None] * count
    pair = (None, count)
    mirrored = (count, None)
    single = (label,)
    varying = tuple(range(count))
    maybe = None if count > 2 else count
    either = count if count > 2 else label
    changed = count
    changed = [changed]
    huge = -(count**80)
    unsigned = 2**63 + count
    wave = complex(count, -1)
    steps = range(count)
    mode = Mode(count - 1)
    reading = Reading(label, None, 2.5, [Reading("old", None, None, [])])
    error = KeyError(label)
    queue = deque([1, 2])
    queue.appendleft(count)
    kind = Reading
    # Memory that had been freed would now be used again.
    [bytes([7]) * size for size in range(200)]
    if sys.implementation.name == "cpython":
        import inspect

        for name, value in {**inspect.currentframe().f_locals, "$1": shared}.items():
            if name not in ("inspect", "kind"):
                print(f"{name} = {value!r}")
    print(end="")  # Stop here


work(len(sys.argv) + 2, "probe")
