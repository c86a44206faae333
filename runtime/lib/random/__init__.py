"""Pseudo-random numbers. A seed gives the sequence that it gives in CPython."""

from random._generator import Random
from random._shared import (
    betavariate,
    choice,
    choices,
    expovariate,
    gammavariate,
    gauss,
    getrandbits,
    getstate,
    lognormvariate,
    normalvariate,
    paretovariate,
    randbytes,
    randint,
    random,
    randrange,
    sample,
    seed,
    setstate,
    shuffle,
    triangular,
    uniform,
    vonmisesvariate,
    weibullvariate,
)
from random._system import SystemRandom
