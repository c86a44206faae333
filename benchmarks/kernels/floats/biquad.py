# Three second-order filter sections in single precision, over 10000 samples.
from numpy import float32


class Section:
    def __init__(self, b0, b1, a1, a2):
        self.b0 = float32(b0)
        self.b1 = float32(b1)
        self.a1 = float32(a1)
        self.a2 = float32(a2)
        self.z1 = float32(0)
        self.z2 = float32(0)

    def step(self, x):
        y = self.b0 * x + self.z1
        self.z1 = self.b1 * x - self.a1 * y + self.z2
        self.z2 = self.b0 * x - self.a2 * y
        return y


def main():
    sections = [Section(0.07, 0.14, -1.1 - 0.1 * i, 0.4 + 0.15 * i) for i in range(3)]
    seed = 1
    check = 0
    for _ in range(10000):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        x = float32((seed >> 8) - 2048)
        for section in sections:
            x = section.step(x)
        check = (check * 31 + int(x)) & 0xFFFFFF
    print(check)


main()
