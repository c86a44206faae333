# test: every processor, failed allocations
"""Histograms simulated ion fluorescence counts and picks the best bright/dark threshold."""

import math

SHOTS = 300
BINS = 20
state = 0x2545F491


def uniform():
    global state
    state ^= (state << 13) & 0xFFFFFFFF
    state ^= state >> 17
    state ^= (state << 5) & 0xFFFFFFFF
    return state / 0x100000000


def poisson(mean):
    limit = math.exp(-mean)
    count, product = 0, uniform()
    while product > limit:
        count += 1
        product *= uniform()
    return count


def acquire(mean):
    histogram = [0] * BINS
    for _ in range(SHOTS):
        histogram[min(poisson(mean), BINS - 1)] += 1
    return histogram


def moments(histogram):
    n = sum(histogram)
    mean = sum([k * h for k, h in enumerate(histogram)]) / n
    variance = sum([h * (k - mean) ** 2 for k, h in enumerate(histogram)]) / (n - 1)
    return mean, variance


def bar(n, symbol):
    text = ""
    for _ in range((n + 4) // 5):
        text += symbol
    return text


dark, bright = acquire(1.2), acquire(9)
for k, (d, b) in enumerate(zip(dark, bright)):
    print(f"{k:2d} {d:3d} {b:3d} |" + bar(d, ".") + bar(b, "#"))

for name, histogram in [("dark", dark), ("bright", bright)]:
    mean, variance = moments(histogram)
    print(f"{name:>6}: mean {mean:.4f} Fano {variance / mean:.4f}")

best = None
for threshold in range(1, BINS):
    errors = sum(dark[threshold:]) + sum(bright[:threshold])
    if best is None or errors < best[1]:
        best = (threshold, errors)
if best is not None:
    threshold, errors = best
    print(f"threshold {threshold}: {errors} errors, fidelity {100 - 50 * errors / SHOTS:.2f}%")
