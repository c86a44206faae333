"""A library's functions have no annotations, and the script cannot give them any."""

import os.path
import statistics
import threading
from os.path import basename as name_of

import xc

done = threading.Event()


@xc.kernel
def run():
    print(statistics.mean([1, 2]) + 1, name_of("a/b.txt").upper(), os.path.isabs("/a"))
    os.path.split("a/b")
    done.set()
    return done.is_set()


print(run())
