"""Integers beyond 64 bits go both ways."""

from xc import kernel


class Unit:
    def __init__(self):
        self.serial = 0xFEDC_BA98_7654_3210
        self.history = [1, 2]

    def report(self, number):
        print(number, hex(number))

    @kernel
    def stamp(self, factor):
        self.history.append(self.serial * factor)
        self.report(-self.serial)
        return self.serial >> 4, [self.serial**3, 5]


@kernel
def total(numbers):
    return sum(numbers)


unit = Unit()
for factor in (1, 3, -(10**30), 0):
    print(unit.stamp(factor), unit.history)
for numbers in ([1, 2], [2**63, -1], [-(2**63) - 1, 2**200], [3, 4]):
    print(total(numbers))
