"""Numbers that outgrow 64 bits in a program without a wide literal."""

import math
import random
import struct
from fractions import Fraction


def factorial(n):
    return n * factorial(n - 1) if n > 1 else 1


def fibonacci(n):
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


for n in (5, 21, 100):
    print(factorial(n), factorial(n) == math.factorial(n), fibonacci(n), 1 << n, 10**n)
    print(math.comb(2 * n, n), math.perm(n, n // 2), math.isqrt(factorial(n)), math.gcd(factorial(n), 1 << n))
    print(math.prod(range(1, n)), round(math.log(factorial(n)), 9), sum(Fraction(1, k) for k in range(1, n)))

for raw in (bytes(range(8)), bytes(range(248, 256))):
    (serial,) = struct.unpack("<Q", raw)
    print(serial, f"{serial:016X}", struct.pack(">Q", serial), int.from_bytes(raw * 2, "big"))

random.seed(5)
print([random.getrandbits(bits) for bits in (8, 64, 130)], random.randrange(factorial(30)))
