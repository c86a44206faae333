"""A library's functions have no annotations, and the script cannot give them any."""

import os.path
import statistics
import threading
from os.path import basename as name_of

import numpy as np

import xc

done, legacy = threading.Event(), np.random.RandomState(1)


@xc.kernel
def run():
    print(statistics.mean([1, 2]) + 1, name_of("a/b.txt").upper(), os.path.isabs("/a"))
    os.path.split("a/b")
    print(legacy.rand() * 2)
    done.set()
    return done.is_set()


print(run())
