# test: failed allocations
"""Produces linear, centred, shuffled and snaking parameter scans for an experiment."""

import random
from abc import ABC, abstractmethod
from itertools import chain, count, islice, product, takewhile


class Scan(ABC):
    @abstractmethod
    def __iter__(self): ...

    def __len__(self):
        return sum(1 for _ in self)

    def __repr__(self):
        return f"<{type(self).__name__} of {len(self)}>"


class Linear(Scan):
    def __init__(self, start, stop, points):
        self.start, self.stop, self.points = start, stop, points

    def __iter__(self):
        step = (self.stop - self.start) / (self.points - 1)
        for i in range(self.points):
            yield self.start + i * step

    def __len__(self):
        return self.points


class CentreOut(Scan):
    def __init__(self, centre, span, step):
        self.centre, self.span, self.step = centre, span, step

    def __iter__(self):
        yield self.centre
        for offset in takewhile(lambda d: d <= self.span / 2, (k * self.step for k in count(1))):
            yield from (self.centre + offset, self.centre - offset)


class Shuffled(Scan):
    def __init__(self, inner, seed):
        self.values = list(inner)
        random.Random(seed).shuffle(self.values)

    def __iter__(self):
        yield from self.values


def snake(slow, fast):
    row = list(fast)
    for i, outer in enumerate(slow):
        for inner in row[::-1] if i % 2 else row:
            yield outer, inner


def batches(points, size):
    source = iter(points)
    while batch := list(islice(source, size)):
        yield batch


detuning = CentreOut(80.0, 0.5, 0.1)
duration = Linear(0.0, 1e-4, 4)
scans = [detuning, duration, Shuffled(Linear(-1.0, 1.0, 9), seed=7), Shuffled(detuning, 1)]
for scan in scans:
    print(scan, list(scan))

for n, batch in enumerate(batches(snake(["σ+", "π", "σ−"], range(3)), 4), start=1):
    print("batch", n, batch)

grid = list(product(detuning, duration, [False, True]))
print(len(grid), grid[0], grid[13], grid[-1])
print(min(chain(*scans)), max(chain.from_iterable(scans)), 80.1 in detuning)
print(any(t > 5e-5 for t in duration), all(79.9 <= f <= 80.1 for f in detuning))
print(next((f for f in detuning if f < 79.85), None), next((f for f in detuning if f < 0), None))
try:
    print(list(Linear(1.0, 2.0, 1)))
except ZeroDivisionError as e:
    print("single point:", e)
