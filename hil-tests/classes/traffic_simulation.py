"""A discrete event simulation with generators as processes."""

import heapq
import random
from dataclasses import dataclass, field
from typing import Any, Generator


@dataclass(order=True)
class Wakeup:
    time: float
    order: int
    process: Any = field(compare=False)


class Simulation:
    def __init__(self):
        self.now = 0
        self.queue = []
        self.serial = 0

    def start(self, process, delay=0):
        self.serial += 1
        heapq.heappush(self.queue, Wakeup(self.now + delay, self.serial, process))

    def run(self, until):
        while self.queue and self.queue[0].time <= until:
            wakeup = heapq.heappop(self.queue)
            self.now = wakeup.time
            try:
                request = next(wakeup.process)
            except StopIteration:
                continue
            if isinstance(request, Signal):
                request.waiting.append(wakeup.process)
            else:
                self.start(wakeup.process, request)


class Signal:
    def __init__(self, sim):
        self.sim, self.waiting, self.green = sim, [], False

    def cycle(self) -> Generator[float, None, None]:
        while True:
            self.green = not self.green
            if self.green:
                for n, car in enumerate(self.waiting):
                    self.sim.start(car, n * 0.5)
                self.waiting.clear()
            yield 20 if self.green else 30.5


stats = {"cars": 0, "waits": []}


def car(sim, signal):
    arrived = sim.now
    while not signal.green:
        yield signal
    yield 2
    stats["cars"] += 1
    stats["waits"].append(sim.now - arrived)


def source(sim, signal, rng):
    while True:
        yield rng.uniform(1, 9)
        sim.start(car(sim, signal))


sim = Simulation()
signal = Signal(sim)
sim.start(signal.cycle())
sim.start(source(sim, signal, random.Random(4)))
sim.run(until=300)
waits = stats["waits"]
print("%d cars, mean %.2f s, worst %.2f s" % (stats["cars"], sum(waits) / len(waits), max(waits)))
