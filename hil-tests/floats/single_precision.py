# test: every processor, no oracle, --float 32
"""The expected output is that of numpy's float32, and of `struct` on its values."""

import math
import struct
import sys

tenth, total = [0.1][0], 0.0
for _ in range(1000):
    total += tenth
print(total, tenth + 0.2, 0.1 * 3, 1 / 3, math.pi, 1e39, 16777217.0, float(2**24 + 1), 1e-45)
print(
    math.sqrt(2),
    math.sin(1.0),
    math.cos(100.5),
    7.5 // 2,
    -7.5 % 2,
    int(total),
    [1.5, 2.5, 3.1, 4.7, 5.1][int(total) % 5],
)
print(f"{tenth:.10f}", float("545.4"), float("3.14159265358979"), struct.pack(">fd", tenth, tenth).hex())
print(sys.float_info.epsilon, sys.float_info.max, math.ulp(1.0), math.nextafter(1.0, 2), math.isinf(3e38 * total))
try:
    math.exp(total)
except OverflowError as error:
    print(error)
