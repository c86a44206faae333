"""Random numbers. A seed gives the sequence that it gives in numpy."""

from numpy.random._generator import Generator, default_rng
from numpy.random._legacy import RandomState
from numpy.random._pcg import PCG64, SeedSequence

_shared = RandomState()
beta = _shared.beta
chisquare = _shared.chisquare
choice = _shared.choice
exponential = _shared.exponential
gamma = _shared.gamma
laplace = _shared.laplace
lognormal = _shared.lognormal
normal = _shared.normal
permutation = _shared.permutation
poisson = _shared.poisson
rand = _shared.rand
randint = _shared.randint
randn = _shared.randn
random = _shared.random
random_sample = _shared.random
seed = _shared.seed
shuffle = _shared.shuffle
standard_exponential = _shared.standard_exponential
standard_gamma = _shared.standard_gamma
standard_normal = _shared.standard_normal
standard_t = _shared.standard_t
triangular = _shared.triangular
uniform = _shared.uniform
weibull = _shared.weibull
