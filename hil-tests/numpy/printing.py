"""The text of arrays."""

import numpy as np


def show(array):
    print(array)
    print(repr(array))


for items in [
    [0.0, 1.5, -2.25],
    [1 / 3, 100.0],
    [1e-5, 1.0],
    [1.0, 1001.0],
    [1e8, 1.25e100],
    [0.1 + 0.2, -0.0, 0.999999999],
    [np.nan, -np.inf, 1.0],
    [np.nan, 1e-9],
    [0.0],
]:
    show(np.array(items))
    show(np.array(items, np.float32))
show(np.array([]))
show(np.zeros((0, 3), int))
show(np.array(2.0))
show(np.array([True, False]))
show(np.arange(-3, 40, dtype=np.int16) * 100)
show(np.linspace(0, 1, 14))
show(np.arange(24).reshape(2, 3, 4) - 5)
show(np.arange(2000))
show(np.arange(2000.0).reshape(40, 50) / 4000)
show(np.array([1 + 2j, -0.5j, 3.25]))
with np.printoptions(precision=3, suppress=True, linewidth=30):
    show(np.geomspace(1e-5, 100, 8))
print([np.ones(2)], f"{np.ones(2)}", np.array2string(np.array([0.126, 2]), precision=2, separator=", "))
