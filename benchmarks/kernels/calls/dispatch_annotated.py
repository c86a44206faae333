# A signal chain: virtual calls over a list holding three subclasses.
from numpy import int32


class Stage:
    def apply(self, x: int32):
        return x


class Gain(Stage):
    def __init__(self, k: int32):
        self.k: int32 = k

    def apply(self, x: int32):
        return x * self.k >> 6


class Clamp(Stage):
    def __init__(self, limit: int32):
        self.limit: int32 = limit

    def apply(self, x: int32):
        return max(-self.limit, min(self.limit, x))


class Smooth(Stage):
    def __init__(self):
        self.state: int32 = 0

    def apply(self, x: int32):
        self.state += (x - self.state) >> 2
        return self.state


def make_stage(code: int32):
    kind = code % 3
    if kind == 0:
        return Gain(60 + (code & 15))
    if kind == 1:
        return Clamp(1500 + code)
    return Smooth()


def main():
    chain = [make_stage((i * i * 5 + i * 3) >> 2) for i in range(48)]
    seed: int32 = 1
    check: int32 = 0
    for _ in range(6000):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        x: int32 = (seed >> 8) - 2048
        for stage in chain:
            x = stage.apply(x)
        check = (check * 31 + x) & 0xFFFFFF
    print(check)


main()
