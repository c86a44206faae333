"""Smooths some noisy readings. It prints the same on a microcontroller as in CPython."""


class MovingAverage:
    def __init__(self, length):
        self.length = length
        self.samples = []

    def add(self, sample):
        self.samples.append(sample)
        if len(self.samples) > self.length:
            self.samples.pop(0)
        return sum(self.samples) / len(self.samples)


print("Hello from bare metal")
average = MovingAverage(3)
for millivolts in [3301, 3297, 3342, 3288]:
    print(f"{millivolts} mV, smoothed {average.add(millivolts):.1f}")
