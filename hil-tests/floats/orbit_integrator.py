"""Integrates an orbit with several methods, as a physicist would write it."""

from math import *
from typing import NamedTuple


class Vec(NamedTuple):
    x: float = 0
    y: float = 0

    def __add__(a, b):
        return Vec(a.x + b.x, a.y + b.y)

    def __mul__(a, k):
        return Vec(*(k * c for c in a))

    __rmul__ = __mul__

    def __abs__(a):
        return hypot(*a)

    def __format__(a, spec):
        return "(" + ", ".join(format(c, spec) for c in a) + ")"


μ = 4 * pi**2
accel = lambda r: r * (-μ / abs(r) ** 3)


def euler(r, v, Δt):
    return r + v * Δt, v + accel(r) * Δt


def leapfrog(r, v, Δt):
    v += Δt / 2 * accel(r)
    r += Δt * v
    return r, v + Δt / 2 * accel(r)


def rk4(r, v, Δt):
    f = lambda r, v: (v, accel(r))
    ks = [f(r, v)]
    for h in Δt / 2, Δt / 2, Δt:
        ks.append(f(*(y + h * k for y, k in zip((r, v), ks[-1]))))
    return tuple(y + sum((w * Δt / 6 * k[i] for w, k in zip((1, 2, 2, 1), ks)), Vec()) for i, y in enumerate((r, v)))


def energy(r, v):
    return abs(v) ** 2 / 2 - μ / abs(r)


for method in euler, leapfrog, rk4:
    state = start = Vec(1), Vec(y=tau)
    for _ in range(100):
        state = method(*state, Δt=1e-2)
    drift = energy(*state) / energy(*start) - 1
    print(f"{method.__name__:>10}: r = {state[0]:+.4f}, drift {drift:.1e}, ok = {isclose(drift, 0, abs_tol=1e-5)}")
