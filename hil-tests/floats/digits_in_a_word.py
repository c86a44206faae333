# test: every processor
"""Numbers on both sides of the limits within which digits are found, or read, in one word."""

import math

for exponent in [-9, -8, -7, -6, -5, -4, 0, 1, 22, 51, 52, 53]:
    for x in (2.0**exponent, math.nextafter(2.0**exponent, 0), 2.0**exponent * 1.7):
        print(x, f"{x:.0f} {x:.2f} {x:.19f} {x:.3g} {x:.17g} {x:.0e}", round(x, 1))
print([f"{x:.2f}" for x in (0.125, 0.375, 0.995, 9.995, 99.999, 0.004, 0.005, 0.0075)], f"{0.5:.0f} {1.5:.0f}")
for text in ["", "-", ".", "-.", "5.", ".5", "-.5", "1..2", "-0", "00", "1_0", " 1", "é1", "--1", "0x1", "g", ":", "/"]:
    for parse in (int, float, lambda text: int(text, 16), lambda text: int(text, 2)):
        try:
            print(parse(text), end=" ")
        except ValueError:
            print("no", end=" ")
    print()
print(int("999999999"), int("9999999999"), int("-99999999"), int("fffffff", 16), int("ffffffff", 16))
print(float("0.1234567890123"), float("999999999999999"), float("9007199254740993"))
