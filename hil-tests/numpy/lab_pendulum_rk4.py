"""Integrates a pendulum and times its swings."""

import numpy as np


def slope(state):
    angle, speed = state
    return np.array([speed, -9.81 * np.sin(angle)])


def rk4(state, h):
    k1 = slope(state)
    k2 = slope(state + h / 2 * k1)
    k3 = slope(state + h / 2 * k2)
    return state + h / 6 * (k1 + 2 * k2 + 2 * k3 + slope(state + h * k3))


times, h = np.linspace(0, 5, 101, retstep=True)
path = np.empty((times.size, 2))
path[0] = np.radians(40), 0
for i in range(1, len(times)):
    path[i] = rk4(path[i - 1], h)
angle, speed = path.T
energy = 0.5 * speed**2 + 9.81 * (1 - np.cos(angle))
(crossings,) = np.nonzero(np.diff(np.sign(angle)))
print(times[crossings], f"{np.ptp(energy) / energy[0]:.1e}", max(angle) > 0.69, np.all(np.isfinite(path)))
