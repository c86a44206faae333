# test: failed allocations
"""Cleans a frequency counter log and computes the overlapping Allan deviation of an oscillator."""

import math
import random
from array import array
from dataclasses import dataclass, field
from itertools import accumulate

NOMINAL_HZ = 10e6


def counter_log(n, seed):
    rng = random.Random(seed)
    walk = 0.0
    for i in range(n):
        walk += rng.uniform(-2e-4, 2e-4)
        if i % 97 == 50:
            yield rng.choice(["ERR 04", "", "nan", "9.91E+37"])
        else:
            yield "%.5f" % (NOMINAL_HZ + 0.012 + walk + rng.uniform(-4e-3, 4e-3))


@dataclass
class Series:
    offsets: array = field(default_factory=lambda: array("d"), repr=False)
    gaps: list = field(default_factory=list)

    def feed(self, line):
        try:
            offset = float(line) / NOMINAL_HZ - 1
            if not -1e-6 < offset < 1e-6:
                raise ValueError(f"implausible offset {offset:.3g}")
        except ValueError as why:
            self.gaps.append(len(self))
            print(f"reading {len(self)}: {why}")
            offset = self.offsets[-1]
        self.offsets.append(offset)

    def __len__(self):
        return len(self.offsets)

    def __iadd__(self, lines):
        for line in lines:
            self.feed(line)
        return self

    def allan(self, m):
        phase = array("d", accumulate(self.offsets, initial=0.0))
        second = [c - 2 * b + a for a, b, c in zip(phase, phase[m:], phase[2 * m :])]
        return math.sqrt(math.fsum(d * d for d in second) / (2 * m * m * len(second)))


series = Series()
series += counter_log(400, seed=10)
print(series, len(series), series.offsets[:2])

curve = {tau: series.allan(tau) for tau in (1 << k for k in range(8))}
previous = None
for tau, sigma in curve.items():
    slope = "" if previous is None else f"slope {math.log2(sigma / previous):+.2f}"
    print(f"τ = {tau:3d} s  σ = {sigma:.4e}  {slope}".rstrip())
    previous = sigma

floor_tau, floor = min(curve.items(), key=lambda point: point[1])
print(f"{floor_tau = }, {floor = :.2e}")
try:
    series.allan(256)
except ZeroDivisionError as error:
    print("log too short:", error)
