# test: every processor, failed allocations
"""Locates a cavity resonance, its linewidth and its area with general-purpose numerical routines."""

import math
from functools import partial


def lorentzian(centre, width, x, height=1.0):
    return height / (1 + ((x - centre) / (width / 2)) ** 2)


def counted(f):
    calls = 0

    def wrapper(x):
        nonlocal calls
        calls += 1
        return f(x)

    def take():
        nonlocal calls
        n, calls = calls, 0
        return n

    return wrapper, take


def golden_maximum(f, a, b, tolerance=1e-4):
    ratio = (math.sqrt(5) - 1) / 2
    while b - a > tolerance:
        c, d = b - ratio * (b - a), a + ratio * (b - a)
        if f(c) > f(d):
            b = d
        else:
            a = c
    return (a + b) / 2


def find_root(f, a, b, steps=30):
    if f(a) * f(b) > 0:
        return None
    for _ in range(steps):
        mid = (a + b) / 2
        if f(a) * f(mid) <= 0:
            b = mid
        else:
            a = mid
    return (a + b) / 2


def integrate(f, a, b, tolerance=1e-5):
    def simpson(lo, hi):
        return (hi - lo) / 6 * (f(lo) + 4 * f((lo + hi) / 2) + f(hi))

    def refine(lo, hi, whole, depth):
        mid = (lo + hi) / 2
        left, right = simpson(lo, mid), simpson(mid, hi)
        if depth == 0 or abs(left + right - whole) < tolerance:
            return left + right
        return refine(lo, mid, left, depth - 1) + refine(mid, hi, right, depth - 1)

    return refine(a, b, simpson(a, b), 12)


def derivative(f, h=1e-4):
    return lambda x: (f(x + h) - f(x - h)) / (2 * h)


transmission, calls = counted(partial(lorentzian, 81.37, 2.4, height=0.92))
peak = golden_maximum(transmission, 70, 90)
print(f"peak at {peak:.4f} MHz after", calls(), "readings")
half = transmission(peak) / 2
for lo, hi in [(70.0, peak), (peak, 90.0), (85.0, 90.0)]:
    edge = find_root(lambda x: transmission(x) - half, lo, hi)
    if edge is None:
        print("no half-power point above", int(lo), calls())
    else:
        print(f"edge {edge:.5f} slope {derivative(transmission)(edge):.5f}", calls())
print(f"area {integrate(transmission, 60, 100):.5f}", calls())
for name, f in [("sin", math.sin), ("exp", math.exp), ("cubic", lambda x: x * x * x - x)]:
    print(f"{name:>6} integral {integrate(f, 0.0, 2.0):.6f} slope {derivative(f)(1.0):.6f}")
