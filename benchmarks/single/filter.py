# A high-pass and two low-pass sections over 10000 samples, with plain floats. It is run with `--float 32`.
class Section:
    def __init__(self, b0, b1, a1, a2):
        self.b0, self.b1, self.a1, self.a2 = b0, b1, a1, a2
        self.z1 = self.z2 = 0.0

    def step(self, x):
        y = self.b0 * x + self.z1
        self.z1 = self.b1 * x - self.a1 * y + self.z2
        self.z2 = self.b0 * x - self.a2 * y
        return y


def main():
    sections = [Section(0.98, -1.96, -1.96, 0.961), Section(0.07, 0.14, -1.1, 0.4), Section(0.08, 0.16, -1.3, 0.63)]
    seed = 1
    check = 0
    for _ in range(10000):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        x = (seed >> 8) * 3.3 / 4096
        for section in sections:
            x = section.step(x)
        check = (check * 31 + int(x * 1000)) & 0xFFFFFF
    print(check)


main()
