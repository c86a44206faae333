"""Every mistake is reported in one run."""

import math

print(math.sqr(2))  # error: sqr
print(len(5))  # error: len
for bit in 8:  # error: iterable
    print(bit)
print("volts".uper())  # error: uper
print(3 < "4")  # error: supported
