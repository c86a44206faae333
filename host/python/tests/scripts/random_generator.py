"""A kernel draws from the script's numpy Generator."""

import numpy as np
import xc

rng = np.random.default_rng(0)


@xc.kernel
def shot():
    return rng.poisson(5.0) + rng.normal()


print(shot(), rng.integers(100))


def draw() -> int:
    return rng.integers(100, dtype=np.int32)


@xc.kernel
def mixed(generator):
    return [generator.integers(10, dtype=np.int32), draw(), rng.integers(10, dtype=np.int32)]


print(mixed(rng), rng.random())
