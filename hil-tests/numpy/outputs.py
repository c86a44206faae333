"""Writing into an array that exists."""

import numpy as np


def attempt(action):
    try:
        print(action())
    except (TypeError, ValueError) as error:
        print(isinstance(error, TypeError), error)


a, b, m = np.arange(4.0), np.zeros(4), np.arange(16.0).reshape(4, 4)
counts = np.zeros(4, int)
print(np.add(a, 1, out=b, where=a > 1) is b, b, np.sqrt(a, out=(b,), where=[True, True, False, False]))
print(np.divide(1, a, out=np.zeros(4), where=a != 0), np.negative(m, out=m.copy(), where=a > 2)[1])
print(np.multiply(a, 1.7, out=counts, casting="unsafe"), np.add(counts, 127, dtype=np.int8))
print(np.round(a / 3, 1, out=b), np.take(a, [3, 2, 1, 0], out=a), np.take(a, [-1, 5], mode="wrap"))
print(np.dot(m, a, out=b), np.dot(m, b, out=b), np.matmul(m, m, out=np.empty((4, 4)))[0])
print(np.concatenate((a[:1], counts[1:]), out=b), np.cumsum(a, out=b), np.cumsum(a[::-1], out=a))
print(np.sum(m, axis=0, out=b), m.max(1, out=counts), m.argmin(0, out=counts), m.mean(1, out=b), m.std(0, out=b))
print(np.sum(m / 7, where=m % 5 > 0), m.max(0, where=m < 6, initial=-1), m.mean(where=m > 9), m.var(1, where=a > 0))
print(np.sum([1, 2], initial=10), np.max(a[:0], initial=2), np.all(a > 0, where=a != 0))

np.copyto(b, 2)
np.copyto(b, a, where=a > 2)
np.copyto(counts, b / 2, casting="unsafe")
np.copyto(a[1:], a[:-1])
print(a, b, counts)

np.add.at(b, [0, 0, 3], 1)
np.maximum.at(counts, [1, 1, 2], [7, 5, 0])
np.negative.at(a, slice(2, None))
np.add.at(m, ([0, 0, 1], [1, 1, 2]), 100)
np.subtract.at(m, [3, 3], a)
print(a, b, counts, m.tolist())
print(np.interp([350, -400, 45], [450, 0], [1.0, 0.0], period=360))

attempt(lambda: np.copyto(counts, 1.5))
attempt(lambda: np.copyto(counts, a))
attempt(lambda: np.copyto(b, a[:3]))
attempt(lambda: np.add(a, 1, out=b, where=counts))
attempt(lambda: np.dot(m, a, out=counts))
attempt(lambda: np.take(a, [0], out=b))
attempt(lambda: np.sum(m, out=b))
attempt(lambda: np.max(a, where=a > 0))
attempt(lambda: np.add.at(b, [0, 1], a))
