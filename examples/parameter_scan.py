"""Scans a drive's frequency across a resonance, and plots the result. Run it with `python`; it needs matplotlib.

The kernel is compiled once, since the frequency is data to it.
"""

import math
import random

import matplotlib.pyplot as plt

import xc


class Ion:
    def __init__(self):
        self.resonance, self.rabi_rate = 12.5e6, 100e3

    @xc.portable
    def excitation(self, frequency, duration):
        rate = math.hypot(self.rabi_rate, frequency - self.resonance)
        return (self.rabi_rate / rate * math.sin(math.pi * rate * duration)) ** 2


class Spectroscopy:
    def __init__(self):
        self.ion, self.frequency, self.shots = Ion(), 0.0, 200
        self.points = []

    @xc.kernel
    def measure(self):
        chance = self.ion.excitation(self.frequency, duration=5e-6)
        bright = sum(random.random() < chance for _ in range(self.shots))
        self.record(bright / self.shots)

    def record(self, fraction):
        self.points.append((self.frequency / 1e6, fraction))


random.seed(1)
experiment = Spectroscopy()
with xc.Device("riscv32"):
    for step in range(81):
        experiment.frequency = 12.1e6 + 10e3 * step
        experiment.measure()

plt.plot(*zip(*experiment.points), "o-")
plt.xlabel("Frequency (MHz)")
plt.ylabel("Fraction excited")
plt.savefig("parameter_scan.png")
print("The peak is at {:.2f} MHz; see parameter_scan.png".format(max(experiment.points, key=lambda point: point[1])[0]))
