# test: failed allocations
"""Correlates time tags from two single-photon detectors and reports the coincidence peak."""

import bisect
import random
from collections import Counter
from itertools import accumulate, pairwise
from heapq import merge, nsmallest

DEAD_TIME = 45
BIN = 2


def apply_dead_time(tags):
    last = None
    for t in tags:
        if last is None or t - last >= DEAD_TIME:
            last = t
            yield t


def delays(starts, stops, window):
    for t in starts:
        lo = bisect.bisect_left(stops, t - window)
        hi = bisect.bisect_right(stops, t + window, lo)
        yield from (s - t for s in stops[lo:hi])


random.seed(1550)
pairs = list(accumulate(1 + int(random.expovariate(1 / 400)) for _ in range(250)))
alice = [t for t in pairs if random.random() < 0.8]
bob = sorted(t - 5 + round(random.gauss(0, 2.5)) for t in pairs if random.random() < 0.7)
for _ in range(60):
    bisect.insort(bob, random.randrange(pairs[-1]))

print("raw", len(alice), len(bob), "span", pairs[-1])
alice, bob = list(apply_dead_time(alice)), list(apply_dead_time(bob))
print("live", len(alice), len(bob), alice[:4], bob[:4])

histogram = Counter(d // BIN for d in delays(alice, bob, 14))
for slot in range(min(histogram), max(histogram) + 1):
    print("{:+4d} ns {:3d} {}".format(slot * BIN, histogram[slot], "█" * (histogram[slot] // 2)).rstrip())

(peak, height), *others = histogram.most_common(3)
accidental = len(alice) * len(bob) * BIN / pairs[-1]
print(f"peak {peak * BIN} ns, g2 = {height / accidental:.4g}, runners-up {others}")

both = merge(((t, "A") for t in alice), ((t, "B") for t in bob))
print(sorted(Counter(a[1] + b[1] for a, b in pairwise(both)).items()))
print(nsmallest(4, (b - a for a, b in pairwise(alice))))
print(random.sample(alice, 3), random.choice("HVDA"), random.randint(-3, 3), random.uniform(0, 180))
