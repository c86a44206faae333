# test: failed allocations
"""Shows how a single-precision energy meter drifts and how compensated summation rescues it."""

import numpy as np

f32 = np.float32


class Accumulator:
    def __init__(self, start: float) -> None:
        self.total = f32(start)

    def add(self, x: np.float32) -> None:
        self.total += x


class Compensated(Accumulator):
    def __init__(self, start: float) -> None:
        super().__init__(start)
        self.lost = f32(0)

    def add(self, x: np.float32) -> None:
        y = x - self.lost
        t = self.total + y
        self.lost = (t - self.total) - y
        self.total = t


def resolution(x: np.float32) -> np.float32:
    step = f32(2**20)
    while x + step / 2 != x:
        step /= 2
    return step


increment = f32(230.0) * f32(0.43) / 3600
print("increment", float(increment), "in double", 230.0 * 0.43 / 3600)

for start in (0.0, 5e4, 1e6):
    meters = [Accumulator(start), Compensated(start)]
    for _ in range(1000):
        for meter in meters:
            meter.add(increment)
    print(start, [float(m.total) for m in meters], float(resolution(meters[0].total)))

print(float(f32(0.1)), float(f32(16777217)), int(f32(-2.9)), bool(f32(0.1) == 0.1), float(f32(0.1)) == 0.1)
print(float(f32(3e38) * 2), float(f32(1e-45) / 4), float(-f32(0)), float(np.sqrt(f32(2))))

codes = np.arange(-2048, 2048, 700, dtype=np.int32)
volts = codes.astype(np.float32) * f32(0.1612)
print(codes.tolist())
print(volts.tolist())
print(volts.astype(np.int32).tolist(), float(np.abs(volts).max()))
power = volts * volts / 52.9
print(float(power[0]), float(power[-1]), f"{float(power.mean()):.5g}")
