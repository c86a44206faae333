"""Subscripts, views, assignment and their errors."""

import numpy as np


def attempt(action):
    try:
        print(action())
    except (IndexError, ValueError, OverflowError) as error:
        print(type(error).__name__, error)


def store(array, key, value):
    array[key] = value
    return array.tolist()


v = np.arange(8)
m = np.arange(12).reshape(3, 4)
c = np.arange(24).reshape(2, 3, -1)
print(v[-1], v[::-3], v[5:2], v[100:], v[-100:2], m[1, -1], m[1][2], m[:, 1], m[::-1, 1::2].tolist())
print(c[..., 1].tolist(), c[1, ..., None].shape, c[None, :, 0].shape, m.T.strides, m[()].shape)
print(v[[1, -1, 1]], v[v % 3 == 0], m[m > 8], m[[0, 2], [1, 3]], m[:, [3, 0]].tolist(), v[m[:2, :2]].tolist())
print(m[np.array([True, False, True])].tolist(), c[[0, 1], :, [2, 3]].tolist(), c[:, [0, 1], 1].tolist(), c[0, :, [1]])
print(v[[i for i in range(3) if i > 5]], v[np.int8(2)], m[1:, m[0] > 1].tolist())

v[1:] = v[:-1]
v += v[::-1]
v[v > 5] = -1
v[[0, 0, 2]] += 10
print(v)
row = m[1]
row *= 2
m[:, 0] = [7, 8, 9]
m[m < 3] = [50, 60]
m[:, [1, 2]] = m[:, [2, 1]]
m[0, 0] = 2.9
print(m, row, row is row, m[:] is m)

for view in (m[:, :2].reshape(3, 2, 1), m[:, :2].reshape(2, 3, 1), m[:, ::2].reshape(2, 3, 1), m.T.reshape(2, 2, 3)):
    view[0, 0, 0] += 1
    print(m[0, 0], view.ravel())

attempt(lambda: v[8])
attempt(lambda: m[0, -5])
attempt(lambda: v[[1, 9]])
attempt(lambda: v[np.array([True, False])])
attempt(lambda: m[[0, 1], [0, 1, 2]])
attempt(lambda: m.reshape(5, -1))
attempt(lambda: m.reshape(-1, -1))
attempt(lambda: store(v, slice(0, 3), [1, 2]))
attempt(lambda: store(v, v < 0, np.arange(99)))
attempt(lambda: store(np.zeros(1, np.uint8), 0, 256))
attempt(lambda: store(np.zeros(1, np.uint8), 0, np.int64(257)))
attempt(lambda: store(np.zeros(1, np.int8), 0, np.int64(257)))
attempt(lambda: m + v)
attempt(lambda: bool(v))
attempt(lambda: m.sum(axis=2))
attempt(lambda: np.zeros(-1))
attempt(lambda: np.array([[1, 2], [3] * 3]))
attempt(lambda: v[:0].max())
attempt(lambda: m.dot(m))
attempt(lambda: m @ m)
