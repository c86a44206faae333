"""Filters a noisy signal and describes it, with plain lists and array."""

import cmath
import math
import random
from array import array
from bisect import bisect_right
from collections import deque
from itertools import starmap, tee, zip_longest


def windows(items, n):
    window = deque(maxlen=n)
    for item in items:
        window.append(item)
        if len(window) == n:
            yield tuple(window)


class Running:
    n = mean = m2 = 0

    def __iadd__(self, x):
        self.n += 1
        delta = x - self.mean
        self.mean += delta / self.n
        self.m2 += delta * (x - self.mean)
        return self

    def __format__(self, spec):
        return f"{self.mean:{spec}} ± {math.sqrt(self.m2 / (self.n - 1)):{spec}}"


def fft(x):
    if len(x) == 1:
        return x
    even, odd = fft(x[::2]), fft(x[1::2])
    turned = [cmath.exp(-2j * math.pi * k / len(x)) * o for k, o in enumerate(odd)]
    return [e + s * t for s in (1, -1) for e, t in zip(even, turned)]


rng = random.Random(11)
raw = array("h", (round(500 * math.sin(2 * math.pi * 3 * t / 32) + rng.gauss(0, 40)) for t in range(34)))
raw[9] = 30000
clean = [sorted(w)[1] for w in windows(raw, 3)]
for label, series in {"raw": raw, "clean": clean}.items():
    stats = Running()
    for x in series:
        stats += x
    print(f"{label:>6}: {stats:.1f}")
spectrum = [abs(c) / 16 for c in fft(clean)][:16]
print("peak at", spectrum.index(max(spectrum)), "%.0f" % max(spectrum))
edges, bins = range(-400, 401, 200), [0] * 6
for x in clean:
    bins[bisect_right(edges, x)] += 1
for edge, n in zip_longest(edges, bins, fillvalue="inf"):
    print(f"<{edge:>5} {'#' * n}")
now, later = tee(clean)
next(later)
print(sum(starmap(lambda p, q: (p < 0) != (q < 0), zip(now, later))), "crossings")
