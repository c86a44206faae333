"""A long loop fetches a fresh trace from the host in each turn, and keeps none."""

import numpy as np
import numpy.typing as npt
import xc


def trace() -> npt.NDArray[np.float64]:
    return np.arange(1000.0)


@xc.kernel
def run():
    total = 0.0
    for _ in range(5000):
        total += trace()[3]
    return total


print(run())
