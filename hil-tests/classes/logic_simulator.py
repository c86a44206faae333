"""Gates and wires that observe each other, making an adder and a latch."""

from collections import deque


class Wire:
    pending = deque()

    def __init__(self, name=None):
        self.name, self._level, self.watchers = name, False, []

    @property
    def level(self):
        return self._level

    @level.setter
    def level(self, new):
        if new != self._level:
            self._level = new
            Wire.pending.extend(self.watchers)

    def __and__(self, other):
        return And(self, other).output

    def __or__(self, other):
        return Or(self, other).output

    def __xor__(self, other):
        return (self | other) & ~(self & other)

    def __invert__(self):
        return Not(self).output

    def __int__(self):
        return int(self.level)

    @classmethod
    def settle(cls, limit=10_000):
        for steps in range(limit):
            if not cls.pending:
                return steps
            cls.pending.popleft()()
        cls.pending.clear()
        raise RuntimeError("oscillates")


class Gate:
    def __init__(self, *inputs, output=None):
        self.inputs, self.output = inputs, output or Wire()
        for wire in inputs:
            wire.watchers.append(self.update)
        Wire.pending.append(self.update)

    def update(self):
        self.output.level = self.logic([w.level for w in self.inputs])


class And(Gate):
    logic = staticmethod(all)


class Or(Gate):
    logic = staticmethod(any)


class Not(Gate):
    def logic(self, levels):
        [level] = levels
        return not level


a, b = ([Wire(f"{bus}{i}") for i in range(4)] for bus in "ab")
carry, total = Wire(), []
for x, y in zip(a, b, strict=True):
    half = x ^ y
    total.append(half ^ carry)
    carry = x & y | half & carry
total.append(carry)
for m, n in (3, 4), (9, 9), (15, 1):
    for i in range(4):
        a[i].level, b[i].level = bool(m >> i & 1), bool(n >> i & 1)
    steps = Wire.settle()
    print(m, "+", n, "=", sum(int(w) << i for i, w in enumerate(total)), "after", steps)
loop = Wire()
Not(loop, output=loop)
try:
    Wire.settle(50)
except RuntimeError as e:
    print(e)
