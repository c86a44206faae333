import math

Q = 15


class Fix(int):
    def __new__(cls, x):
        return super().__new__(cls, max(-32768, min(32767, round(x * (1 << Q)) if isinstance(x, float) else x)))

    def __mul__(self, other):
        return Fix(int(self) * int(other) + (1 << Q - 1) >> Q)

    def __add__(self, other):
        return Fix(int(self) + int(other))

    def __neg__(self):
        return Fix(-int(self))

    def __sub__(self, other):
        return self + -other

    def __repr__(self):
        return f"{self / (1 << Q):+.4f}q"


SINE = tuple(Fix(math.sin(2 * math.pi * i / 64)) for i in range(64))


def sincos(angle):
    i = angle >> 10 & 63
    return SINE[i], SINE[(i + 16) % len(SINE)]


def clarke(a, b):
    k = Fix(1 / math.sqrt(3))
    return a, a * k + b * k + b * k


def park(alpha, beta, angle):
    s, c = sincos(angle)
    return alpha * c + beta * s, beta * c - alpha * s


def pi(kp, ki):
    integral, out = Fix(0), None
    while True:
        error = yield out
        integral += error * ki
        out = error * kp + integral


loop = pi(Fix(0.5), Fix(0.1))
next(loop)
for angle in range(0, 65536, 13000):
    t = angle / 65536 * 2 * math.pi
    d, q = park(*clarke(Fix(0.6 * math.cos(t)), Fix(0.6 * math.cos(t - 2 * math.pi / 3))), angle)
    print(angle, d, q, loop.send(Fix(0.5) - d), hex(d))
