# test: no oracle, --heap 128K
"""A list that is annotated with a scalar type converts its items. CPython does not, so the output is recorded."""

from numpy import int8, uint8


class Ring:
    def __init__(self, length):
        self.items: list[uint8] = [0] * length

    def put(self, index, number):
        self.items[index] = number


def extend(items: list[int8], number):
    items.append(number)
    items.insert(0, -number)


ring = Ring(2)
ring.put(1, 200)
print(ring.items)
try:
    ring.put(0, 256)
except OverflowError:
    print("refused", ring.items)

rows: list[list[int8]] = [[i * j for j in range(2)] for i in range(2)]
rows[0][0] = 7
rows[1][1] += 2
extend(rows[1], 5)
print(rows)

plain = [int8(1)]
plain.append(300)
print(plain)
