"""Every operator on ints of any size, at the edges of each form that they take."""

import math
import random

EDGES = [0, 1, -1, 7, -10, 2**32, 2**63 - 1, -(2**63), 2**63, -(2**63) - 1, 2**64 - 1, 2**64, -(2**64), 3**90, -(7**41)]


def digest(values):
    state = 0
    for character in repr(values):
        state = (state * 131 + ord(character)) % 1_000_000_007
    return state


for a in EDGES:
    print(a, -a, ~a, abs(a), hex(a), a.bit_length(), a.bit_count(), hash(a) == hash(a + 0), float(a), bool(a))
    print(digest([(a + b, a - b, a * b, a & b, a | b, a ^ b) for b in EDGES]))
    print(digest([(a // b, a % b, divmod(a, b), a / b, pow(a, 5, b)) for b in EDGES if b]))
    print(digest([(a < b, a == b, a >= b, a < float(b), a == float(b), max(a, b)) for b in EDGES]))
    print(digest([(a << count, a >> count) for count in (0, 1, 31, 32, 63, 64, 65, 200)]), a**3, round(a, -5))
    print(f"{a:+,} {a:#_x} {a:>30o} {a:.3e}", "%d %X" % (a, a), int(str(a)) == a, isinstance(a, int), type(a))
    print(int.from_bytes(a.to_bytes(20, "little", signed=True), "little", signed=True) == a)

print(sorted(EDGES), sum(EDGES), {edge: index for index, edge in enumerate(EDGES)}[2**64], float(2**64) in set(EDGES))
for action in (
    lambda: EDGES[-1] // EDGES[0],
    lambda: EDGES[EDGES[-2]],
    lambda: EDGES[-2].to_bytes(8),
    lambda: float(EDGES[-2] ** 9),
    lambda: EDGES[-2] << EDGES[2],
    lambda: pow(EDGES[-2], -1, 3),
    lambda: str(EDGES[-2] ** 101),
):
    try:
        print(action())
    except (ArithmeticError, LookupError, ValueError) as error:
        print(type(error).__name__)

print([(edge in range(10), "abc"[edge:], round(2.5, edge), math.ldexp(1.0, -abs(edge))) for edge in EDGES])
random.seed(EDGES[-2])
print(random.randrange(EDGES[-1], EDGES[-2], 2**64), random.randrange(EDGES[-2], 0, -3))
