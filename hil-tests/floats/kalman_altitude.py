# test: every processor, failed allocations
"""Fuses a barometer and an accelerometer, with small matrices that have operators."""


class Matrix:
    def __init__(self, *rows):
        self.rows = [list(row) for row in rows]

    def __add__(self, other):
        return Matrix(*[[a + b for a, b in zip(left, right)] for left, right in zip(self.rows, other.rows)])

    def __mul__(self, factor):
        return Matrix(*[[a * factor for a in row] for row in self.rows])

    __rmul__ = __mul__

    def __matmul__(self, other):
        columns = other.transposed().rows
        return Matrix(*[[sum([a * b for a, b in zip(row, column)]) for column in columns] for row in self.rows])

    def __sub__(self, other):
        return self + -1 * other

    def transposed(self):
        return Matrix(*[[row[index] for row in self.rows] for index in range(len(self.rows[0]))])


DT = 0.1
MOTION, PUSH, SEEN = Matrix((1, DT), (0, 1)), Matrix([DT * DT / 2], [DT]), Matrix([1, 0])
state, spread = Matrix([0], [0]), Matrix([10, 0], [0, 10])
for step in range(1, 31):
    state = MOTION @ state + 2 * PUSH
    spread = MOTION @ spread @ MOTION.transposed() + PUSH @ PUSH.transposed() * 0.04
    if step % 3 == 0:
        measured = (step * DT) ** 2 + 5 + (step * 7 % 5 - 2) / 10
        gain = spread @ SEEN.transposed() * (1 / (spread.rows[0][0] + 0.25))
        state += gain * (measured - state.rows[0][0])
        spread -= gain @ SEEN @ spread
        (height,), (speed,) = state.rows
        print(f"{step:2d} {height:7.3f} m {speed:6.3f} m/s  variance {spread.rows[0][0]:.2e}")
