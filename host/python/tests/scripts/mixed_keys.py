"""Keys of numpy's beside tuples that are no numbers."""

import numpy as np

import xc


@xc.kernel
def run(table, seen):
    table[np.int64(1)] += 1
    print(table["gain", None], np.int64(2) in seen, ("a", "b") in seen)


table = {np.int64(1): 1, ("gain", None): 5}
run(table, {np.int64(2), ("a", "c")})
print(table)
