"""A host function's result is a numpy scalar, as a comparison or a mean gives."""

import numpy as np
import xc

counts = np.array([0, 0, 9])


def bright() -> bool:
    return counts.max() > 5


def background() -> float:
    return counts[:2].mean()


@xc.kernel
def run():
    if ~bright():
        print("dark: reloading the ion")
    print(bright() + bright(), [background()])
    print(9 / background())


run()
