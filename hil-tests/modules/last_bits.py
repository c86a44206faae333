"""Powers and elementary functions have the bits that they have in CPython on glibc."""

import math
from array import array
from binascii import crc32


def digest(numbers):
    return crc32(array("d", numbers).tobytes())


# Folded while compiling, and then computed on the device.
print(10**-5, 10**-5 == 1e-5, int(10**-5 * 1e5), 6.674 * 10**-11, 10.0**23, (-2) ** -3, 2**0.5, int(125 ** (1 / 3)))
print([10.0**k for k in (-5, -11, -17, 22, 23, -310, 308)], [math.pow(125, 1 / k) for k in (3, -3)])
print(digest(10.0**k for k in range(-323, 309)), digest(1.05**k for k in range(-200, 200)))

# About one in a thousand of these is not the nearest double.
thousandths = [k / 1000 for k in range(1, 4000)]
print([x for x in thousandths if x**2 != x * x])
print([x for x in thousandths if x**0.5 != math.sqrt(x)])
print([x for x in thousandths if x**-1 != 1 / x])
print([digest(x**y for x in thousandths[::7]) for y in (3, -2, 1.5, 2.2, 63, 64, 1 / 3)])
print(digest((-x) ** 5 for x in thousandths[::7]), digest(math.exp(-x) for x in thousandths), math.exp(1) == math.e)

print([math.sin(math.pi), math.cos(math.pi / 2), math.tan(math.pi / 4), math.tan(math.pi / 2), math.sin(1e22)])
print([math.log(1000) / math.log(10), math.log10(1000), math.log10(0.001), math.log2(1 << 40), math.log(math.e)])
for function in math.sin, math.cos, math.tan, math.atan, math.log, math.log2, math.log10, math.exp2:
    print(digest(function(k / 4) for k in range(1, 33)), end=" ")
for function in math.asin, math.acos, math.sinh, math.cosh, math.tanh, math.asinh, math.atanh:
    print(digest(function(k / 10) for k in range(-9, 10)), end=" ")
print(digest(math.atan2(y, x) for y in range(-3, 4) for x in range(-3, 4)))
gammas = [-250.5, -170.5, -3.3, -0.5, 1e-30, 0.1, 0.5, 1, 2.5, 5, 7.7, 23, 24, 150.2, math.inf, math.nan]
print([math.gamma(x) for x in gammas], [math.lgamma(x) for x in gammas])

for power in lambda: 0**-1, lambda: 0.0**-2, lambda: 10.0**400, lambda: 1e200**2:
    try:
        print(power())
    except ArithmeticError as error:
        print(type(error).__name__, error)
