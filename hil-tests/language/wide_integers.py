"""Masks, wide constants and the edges of 32 and 64 bits, where no result passes 64 bits."""

MASK = 0xFFFFFFFF
MODULUS = 1 << 48


class Generator:
    MULTIPLIER = 6364136223846793005
    BITS = (1 << 62) - 1

    def __init__(self):
        self.state = 42

    def step(self):
        self.state = (self.state * self.MULTIPLIER + 1442695040888963407) & Generator.BITS
        return self.state

    def other(self):
        self.state = (self.state * self.MULTIPLIER + 1) & self.BITS
        return self.state


generator = Generator()
print(generator.step(), generator.step(), generator.other())


def mix(a, b):
    return [
        (a * b + a) & MASK,
        MASK & (a * b - b),
        (a * 0x5DEECE66D + 11) % MODULUS,
        (a << 40 ^ b << 63) & 0x7FFFFFFFFFFFFFFF,
        (-a * b) & 0xFF,
        ~(a * b) & 0xFFFF,
        (a * b | 1) % 2**32,
        (a * 0x9E3779B97F4A7C15) & MASK,
        (a << 70) & MASK,
        ((a * b) & MASK) >> 3,
        (a * b * a * b) & (2**61 - 1),
        (a + True) * b & MASK,
    ]


for a, b in [(0, 0), (2**31, 2**31 - 1), (2**63 - 1, 2**63 - 1), (-(2**63), -1), (-12345678901234, 987654321987)]:
    print(mix(a, b))


def fnv(data):
    state = 0x811C9DC5
    for byte in data:
        state ^= byte
        state *= 0x01000193
        state &= MASK
    return state


print(fnv(b"hello"))
print(
    2**100 // 2**98, (1 << 64) - 1 >> 60, 10**30 / 10**28, 2**64 % 1000, -(2**63), 2**63 - 1, float(2**70), 10**20 * 1.5
)


def edges(n):
    return (
        n // -1 if n != -(2**63) else 0,
        n % -1,
        n >> 63,
        n >> 200,
        n // 7,
        n % 7,
        n & -n if n != -(2**63) else 0,
        n / 3,
        float(n) == n,
        n < 2**64,
        n > -(2**80),
        n == 2**63,
    )


for n in (2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**32, 2**53 + 1, 2**63 - 1, -(2**63)):
    print(edges(n))


def tuning(frequency):
    return round(frequency / 1e9 * 2**64 / 2**32), frequency / 2**64, int(frequency * (1 << 48) / 1e9)


print(tuning(80e6), pow(3, 10**18, 2**61 - 1), divmod(-(2**63), 10))


def not_integers(a, b):
    return (a * b) % 4, (a + b) % 2


print(not_integers(1.5, 3), not_integers(True, 7))
total = 0
for n in range(2**31 - 2, 2**31 + 2):
    total += n * 2
print(total, list(range(2**63 - 3, 2**63 - 1)), len(range(-(2**40), 2**40, 2**20)))


class Noisy:
    def __add__(self, other):
        print("add")
        return 7


def told(number):
    print("told")
    return number


print((Noisy() + 1 + told(2)) & 0xFF, (Noisy() + 1 + told(2)) % 3, (told(2**62) * 8 + told(5)) & 0xFF)
try:
    print((1 << told(-1) | told(1)) & 0xFF)
except ValueError as error:
    print(error)
