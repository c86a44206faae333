# test: every processor, failed allocations
"""Turns signed encoder and ADC counts into turns, sectors and scaled readings."""

COUNTS_PER_TURN = 4096


def sign_extend(value, bits):
    sign = 1 << (bits - 1)
    return (value & (sign - 1)) - (value & sign)


def c_divide(a, b):
    quotient = abs(a) // abs(b)
    if (a < 0) != (b < 0):
        quotient = -quotient
    return quotient, a - quotient * b


def ceil_divide(a, b):
    return -(-a // b)


def gcd(a, b):
    return abs(a) if b == 0 else gcd(b, a % b)


for count in [5000, 0, -1, -4096, -4097, -(2**40) - 5]:
    turns, angle = divmod(count, COUNTS_PER_TURN)
    print(count, turns, angle, count >> 12, count & 4095, int(count / COUNTS_PER_TURN))

for a, b in [(7, 2), (-7, 2), (7, -2), (-7, -2), (-6, 3), (0, -5)]:
    q, r = c_divide(a, b)
    print(f"{a:2d},{b:2d}: floor {a // b:2d} {a % b:2d}  trunc {q:2d} {r:2d}  ceil {ceil_divide(a, b):2d}")

for raw in [0x000001, 0x7FFFFF, 0x800000, 0xFFFFFF]:
    code = sign_extend(raw, 24)
    print(f"{raw:06x} {code:9d} {code * 2_500_000 // 2**23:9d} uV {code >> 8:6d} {code:x} {~code}")

for counts in [25, 35, -25, -35, 149]:
    print(round(counts, -1), round(counts / 10), (counts + 5) // 10, sep="/", end=" ")
print()

largest = (1 << 62) - 1 + (1 << 62)
smallest = -largest - 1
print(largest, smallest, largest // -7, smallest % 1000, smallest >> 63, largest >> 70)
print("gear", gcd(-4096, 360), (-2) ** 5, -(2**4), 0**0, True + True, bool(-1))

shift = 3
while True:
    try:
        print("prescaler", 1 << shift, 1000 // (shift - 1))
    except ZeroDivisionError as e:
        print("prescaler:", e)
    except ValueError as e:
        print("prescaler:", e)
        break
    shift -= 2
