"""Calibrates a thermistor."""

import numpy as np

T = np.array([0, 10, 20, 25, 30, 40, 50, 60, 70, 80])
R = np.array([32650, 19900, 12490, 10000, 8057, 5327, 3603, 2488, 1752, 1258])
c = np.polyfit(np.log(R), 1 / (T + 273.15), 3)
f = np.poly1d(c)
print(np.round(1 / f(np.log([9000, 4000])) - 273.15, 2))
print(np.interp(9000, R[::-1], T[::-1]))


def classify(v):
    return 0 if v < 15 else 1 if v < 45 else 2


print(np.vectorize(classify)(T), np.select([T < 15, T < 45], [0, 1], 2))
