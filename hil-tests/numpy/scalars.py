"""The scalar types: promotion, wrapping, conversion, errors and text."""

import math

import numpy as np


def attempt(action):
    try:
        print(repr(action()))
    except (OverflowError, ValueError) as error:
        print(type(error).__name__, error)


def arithmetic(a, b):
    print([a + b, a - b, a * b, a / b, a // b, a % b], a < b, a == b, a >= b)


def bits(a, b):
    print([a & b, a | b, a ^ b, a << b, a >> b, ~a, -a, abs(a)])


for a, b in [(-128, -1), (127, 2), (-7, 2), (7, 0), (1, 7), (-1, 8)]:
    arithmetic(np.int8(a), np.int8(b))
    bits(np.int8(a), b)
for a, b in [(-(2**31), -1), (2**31 - 1, 31), (-7, 32)]:
    arithmetic(a, np.int32(b))
    bits(np.int32(a), np.int32(b))
arithmetic(np.uint64(2**64 - 1), np.uint64(10))
bits(np.uint64(0xF000_0000_0000_0001), 4)
arithmetic(np.uint32(4_000_000_000), np.int32(-3))
arithmetic(np.uint64(2**63), np.int64(-1))
arithmetic(np.uint8(200), np.int8(-100))
arithmetic(np.int16(7), np.float32(0.1))
arithmetic(np.int32(7), np.float32(0.1))
for x, y in [(0.1, 0.3), (-1.0, 0.0), (0.0, 0.0), (1e38, 1e-3), (-7.5, math.inf)]:
    arithmetic(np.float32(x), y)
    arithmetic(x, np.float64(y))
print([np.True_ + np.True_, np.True_ + 1, np.True_ * 0.5, ~np.True_, np.True_ & False, np.uint8(3) ** 7])
print(np.uint8(1) > -1, np.int8(1) == 1000, np.uint64(5) < 2**70, np.float32(0.1) == 0.1, np.uint8(1) / 1000)

attempt(lambda: np.uint8(1) + 256)
attempt(lambda: np.uint32(-1))
attempt(lambda: np.uint32(2**63))
attempt(lambda: np.int64(2**63))
attempt(lambda: np.int8(300.5))
attempt(lambda: np.int32(math.nan))
attempt(lambda: np.int32(2) ** -1)
print([np.int32(np.int64(2**40 + 5)), np.uint8(np.float64(-1.5)), np.int16("-12"), np.float32("1e3"), np.bool_(2.0)])
print([np.float32(np.int64(2**60 + 2**36 + 1)), np.uint64(1e19), np.float64(np.uint64(2**64 - 1)), np.int32()])

for x in [0.1, 1e6, 999999.0, 1e-4, 2e-4, 1e-45, 1.1754944e-38, 3.4028235e38, -0.0, 16777217.0, math.nan, -math.inf]:
    print(np.float32(x), repr(np.float32(x)), repr(np.float64(x)), f"{np.float32(x)} {np.float32(x):.3e}")
print(f"{np.uint64(2**64 - 1):#x} {np.int8(-3):+4d} {np.True_}", "%d %.2f %s" % (np.int32(3), np.float32(2), np.True_))
print([round(np.float32(2.5)), round(np.float64(2.675), 2), round(np.int32(25), -1), math.floor(np.float32(-0.5))])
print(isinstance(np.float64(1), float), isinstance(np.float32(1), float), isinstance(np.int64(1), int))
print(isinstance(np.int8(1), np.integer), np.issubdtype(np.float32, np.floating), np.dtype("<u2"), np.int8(1).dtype)
print(type(np.int32(1)), type(np.True_).__name__, np.dtype(float) == np.float64, np.dtype("int8") != "int8")
print({1: "one"}[np.int16(1)], "abc"[np.uint8(1)], [0] * np.int32(2), list(range(np.int8(3))), math.sqrt(np.float32(4)))
print(np.iinfo(np.int16).min, np.iinfo(np.int64).max, np.iinfo(np.uint64).max, np.finfo(np.float32).eps)
print([np.sqrt(np.int16(2)), np.sqrt(-1.0), np.log(0), np.floor(np.int8(3)), np.maximum(1, 2.5), np.isnan(np.nan)])
z = np.complex128(1 + 2j)
print([z, z * 1j, 1 / z, z**2, z.real, abs(z), z.conjugate(), np.sqrt(-4 + 0j), 2j * np.float64(2)], z, complex(z))
print(sum([np.float64(1), 2]), max(np.int32(3), 2.5), sorted([np.float32(2), np.float32(1)]), divmod(np.int32(7), -2))
print(repr(np.nextafter(1.0, 2)), repr(np.nextafter(np.float32(1), np.float32(0))), np.nextafter([0.0, 1.0], -1))
