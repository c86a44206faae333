"""Rational numbers and matrices with operators, generic over their entries."""

from functools import total_ordering
from math import gcd


@total_ordering
class Ratio:
    def __init__(self, n, d=1):
        if d == 0:
            raise ZeroDivisionError("Ratio(%s, 0)" % n)
        g = gcd(n, d) * (1 if d > 0 else -1)
        self.n, self.d = n // g, d // g

    @staticmethod
    def of(x):
        return x if isinstance(x, Ratio) else Ratio(x)

    def __add__(self, o):
        o = self.of(o)
        return Ratio(self.n * o.d + o.n * self.d, self.d * o.d)

    __radd__ = __add__

    def __neg__(self):
        return Ratio(-self.n, self.d)

    def __sub__(self, o):
        return self + -o

    def __mul__(self, o):
        o = self.of(o)
        return Ratio(self.n * o.n, self.d * o.d)

    __rmul__ = __mul__

    def __truediv__(self, o):
        return self * Ratio(o.d, o.n)

    def __abs__(self):
        return Ratio(abs(self.n), self.d)

    def __eq__(self, o):
        return (self - o).n == 0

    def __lt__(self, o):
        return (self - o).n < 0

    def __repr__(self):
        return f"{self.n}/{self.d}" if self.d != 1 else str(self.n)


class Matrix:
    def __init__(self, rows):
        self.rows = [list(r) for r in rows]
        self.shape = len(self.rows), len(self.rows[0])

    def __getitem__(self, index):
        i, j = index
        return self.rows[i][j]

    @property
    def T(self):
        return Matrix(zip(*self.rows))

    def __matmul__(self, other):
        return Matrix([[sum(a * b for a, b in zip(r, c)) for c in other.T.rows] for r in self.rows])

    def __pow__(self, k):
        if k == 1:
            return self
        half = self ** (k // 2)
        return half @ half @ self if k % 2 else half @ half

    def solve(self, b):
        n = self.shape[0]
        a = [row[:] + [x] for row, x in zip(self.rows, b)]
        for c in range(n):
            p = max(range(c, n), key=lambda r: abs(a[r][c]))
            a[c], a[p] = a[p], a[c]
            a[c] = [x / a[c][c] for x in a[c]]
            for r in set(range(n)) - {c}:
                a[r] = [x - a[r][c] * y for x, y in zip(a[r], a[c])]
        return [row[-1] for row in a]

    def __str__(self):
        return "\n".join(" ".join(f"{x!s:>6}" for x in r) for r in self.rows)


hilbert = Matrix([[Ratio(1, i + j + 1) for j in range(3)] for i in range(3)])
print(hilbert @ hilbert, hilbert.solve([Ratio(1)] * 3), sep="\n")
print((Matrix([(1, 1), (1, 0)]) ** 50)[0, 1], Matrix([[2.0, 1], [1, 3]]).solve([3, 5]))
