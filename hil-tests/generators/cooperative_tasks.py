# test: failed allocations
"""Schedules generator-based firmware tasks by wake-up time and priority."""

import heapq
import itertools
from collections import deque
from dataclasses import dataclass, field
from typing import Generator, Iterator


@dataclass(order=True)
class Task:
    wake: int
    priority: int
    serial: int
    name: str = field(compare=False)
    body: Iterator[int] = field(compare=False, repr=False)


class Kernel:
    def __init__(self) -> None:
        self.now = 0
        self.ready: list[Task] = []
        self.serials = itertools.count(1)
        self.switches: dict[str, int] = {}

    def spawn(self, name: str, body: Iterator[int], *, priority: int = 5) -> None:
        heapq.heappush(self.ready, Task(self.now, priority, next(self.serials), name, body))

    def log(self, *words: str) -> None:
        print(f"{self.now:>4} ms", *words)

    def run(self, until: int) -> None:
        while self.ready and self.ready[0].wake <= until:
            task = heapq.heappop(self.ready)
            self.now = task.wake
            self.switches[task.name] = self.switches.get(task.name, 0) + 1
            try:
                task.wake += next(task.body)
            except StopIteration:
                self.log(task.name, "finished")
            except TimeoutError as e:
                self.log(task.name, "died:", str(e))
            else:
                heapq.heappush(self.ready, task)


kernel = Kernel()
mailbox: deque[int] = deque()


def convert(channel: int) -> Generator[int, None, int]:
    yield 2
    return 1000 + 37 * channel - kernel.now


def sampler() -> Iterator[int]:
    for channel in range(4):
        mailbox.append((yield from convert(channel)))
        yield 18


def receive(timeout: int) -> Generator[int, None, int]:
    for _ in range(0, timeout, 5):
        if mailbox:
            return mailbox.popleft()
        yield 5
    raise TimeoutError(f"nothing for {timeout} ms")


def beep(cycles: int) -> Iterator[int]:
    yield from [1] * cycles


def uplink() -> Iterator[int]:
    while True:
        value = yield from receive(30)
        kernel.log("sent", str(value))
        if value % 2:
            kernel.spawn(f"beep{value}", beep(cycles=2), priority=0)


def heartbeat() -> Iterator[int]:
    for state, pause in itertools.cycle([("on", 5), ("off", 45)]):
        kernel.log("led", state)
        yield pause


kernel.spawn("heartbeat", heartbeat(), priority=9)
kernel.spawn("uplink", uplink())
kernel.spawn("sampler", sampler(), priority=1)
kernel.run(until=120)
print(kernel.switches)
print(kernel.ready)
