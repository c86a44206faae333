import numpy as np
from numpy.random import normal
from xc import kernel, portable


class Named:
    def __init__(self, name):
        self.name = name


class Filter(Named):
    @portable
    def __init__(self, gain, *, taps=2):
        self.gain, self.state = gain, [0.0] * taps

    @portable
    def step(self, x):
        self.state = self.state[1:] + [x * self.gain]
        return sum(self.state)


class Reading:
    def __init__(self, volts: float, label):
        self.volts, self.label = volts, label


def read() -> Reading:
    return Reading(np.random.rand(), "a")


@kernel
def run():
    f = Filter(2, taps=3)
    r = read()
    print(f.step(r.volts), r.label, round(normal(), 6), Named("n").name)
    return f


np.random.seed(2)
f = run()
print(f.step(1), round(normal(), 6))
