"""`default_rng` gives numpy's sequences."""

from binascii import crc32

import numpy as np


def attempt(action):
    try:
        print(action())
    except ValueError as error:
        print("ValueError", error)


print(np.random.SeedSequence(2**40 + 5).generate_state(3), np.random.default_rng([1, 2, 3, 4, 5, 6]).random())
print([child.random() for child in np.random.default_rng(7).spawn(2)])
rng = np.random.default_rng(2024)
print(rng.random(), rng.random(2).tolist(), rng.random(2, np.float32).tolist(), rng.bytes(5))
print(
    repr(rng.integers(10)),
    rng.integers(-5, 5, 6),
    rng.integers(1, 6, 6, endpoint=True),
    rng.integers(-(2**62), 2**62 + 9),
)
print(rng.integers(200, size=7, dtype=np.uint8).tolist(), rng.integers([0, 100], [10, 200]))

# Enough to reach the wedges and the tails of both ziggurats.
samples = np.empty(20000)
print(crc32(rng.standard_normal(out=samples).tobytes()), samples.max() > 3.66)
print(crc32(rng.standard_exponential(out=samples).tobytes()), samples.max() > 7.7)
print(rng.uniform(-1, 1), rng.normal([0, 100], 2).tolist(), rng.exponential(3), rng.lognormal(), rng.rayleigh())
print(rng.gamma(0.4), rng.gamma(3, 2), rng.beta(0.5, 0.5), rng.beta(2, 5), rng.chisquare(3), rng.standard_t(4))
print(rng.laplace(), rng.triangular(0, 1, 4), rng.weibull(2), rng.geometric([0.1, 0.6]), rng.poisson([3, 50]))
print(rng.binomial(10, 0.3, 5), rng.binomial(1000, 0.7, 5), rng.binomial(10**6, 0.01, 500).sum())

shares = [0.1, 0.2, 0.3, 0.4]
print(rng.choice(9), rng.choice([2, 3, 5, 7], 3), rng.choice(50, 5, replace=False), rng.choice(4, 5, p=shares))
print(rng.choice(4, 3, False, shares), rng.choice(10001, 300, False)[:3], rng.permutation(6))
letters = list("abcdef")
rng.shuffle(letters)
print(letters, 0 <= np.random.default_rng().random() < 1)

attempt(lambda: rng.integers(3, 3))
attempt(lambda: rng.integers(257, size=7, dtype=np.uint8))
attempt(lambda: rng.normal(0, -1))
attempt(lambda: rng.choice(3, 4, replace=False))
attempt(lambda: rng.choice(2, p=[0.5, 0.6]))
attempt(lambda: np.random.default_rng(-1).random())
