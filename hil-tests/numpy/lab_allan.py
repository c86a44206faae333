"""The Allan deviation of a drifting oscillator."""

import numpy as np

rng = np.random.RandomState(42)
y = rng.normal(0, 1e-12, 256) + 1e-15 * np.arange(256)
for m in 2 ** np.arange(6):
    means = y[: len(y) // m * m].reshape(-1, m).mean(axis=1)
    print(m, f"{np.sqrt(0.5 * np.mean(np.diff(means) ** 2)):.3e}")
print(rng.randint(0, 10, 3), rng.uniform(-1, 1))
