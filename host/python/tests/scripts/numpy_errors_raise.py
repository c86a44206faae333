"""The script has asked numpy to raise."""

import numpy as np

import xc

np.seterr(all="raise")


@xc.kernel
def normalised(counts):
    return counts / counts.sum()


@xc.kernel
def each_kind(values, small):
    for kind in range(7):
        try:
            if kind == 0:
                print(1 / values)
            elif kind == 1:
                print(np.sqrt(-values))
            elif kind == 2:
                print(values[1] * 1e308)
            elif kind == 3:
                print(small + small)
            elif kind == 4:
                print(np.exp(-1000 * values))
            elif kind == 5:
                with np.errstate(divide="ignore"):
                    print(np.log(values))
            else:
                print(np.log(values))
        except FloatingPointError as error:
            print(error)


try:
    print(normalised(np.zeros(2)))
except FloatingPointError:
    print("no counts")
each_kind(np.array([0.0, 2.0]), np.uint8(200))
