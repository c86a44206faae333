"""RPCs give attributes values of types that they did not have when the kernel began."""

import random

from xc import kernel


class Calibration:
    def __init__(self, gain):
        self.gain = gain


class Channel:
    @kernel
    def level(self):
        return 1


class SpareChannel:
    @kernel
    def level(self):
        return 10


class Experiment:
    def __init__(self):
        self.calibration, self.points = None, []
        self.channel, self.spares = Channel(), [SpareChannel()]
        self.noise = random.Random(4)

    def calibrate(self):
        self.calibration = Calibration(2.5)
        self.offset = 3

    def record(self, level):
        self.points.append((len(self.points), level))
        self.channel = self.spares[0]

    @kernel
    def run(self):
        if self.calibration is None:
            self.calibrate()
        while len(self.points) < 2:
            self.record(self.channel.level() * self.calibration.gain + self.offset + self.noise.randint(0, 9))
        return self.points[-1]


experiment = Experiment()
print(experiment.run(), experiment.points)
