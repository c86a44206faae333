# A signal chain: virtual calls over a list holding three subclasses.
class Stage:
    def apply(self, x):
        return x


class Gain(Stage):
    def __init__(self, k):
        self.k = k

    def apply(self, x):
        return x * self.k >> 6


class Clamp(Stage):
    def __init__(self, limit):
        self.limit = limit

    def apply(self, x):
        return max(-self.limit, min(self.limit, x))


class Smooth(Stage):
    def __init__(self):
        self.state = 0

    def apply(self, x):
        self.state += (x - self.state) >> 2
        return self.state


def make_stage(code):
    kind = code % 3
    if kind == 0:
        return Gain(60 + (code & 15))
    if kind == 1:
        return Clamp(1500 + code)
    return Smooth()


def main():
    chain = [make_stage((i * i * 5 + i * 3) >> 2) for i in range(48)]
    seed = 1
    check = 0
    for _ in range(6000):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        x = (seed >> 8) - 2048
        for stage in chain:
            x = stage.apply(x)
        check = (check * 31 + x) & 0xFFFFFF
    print(check)


main()
