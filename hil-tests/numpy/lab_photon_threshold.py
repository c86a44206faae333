"""Picks the photon count that best tells bright from dark."""

import numpy as np

np.random.seed(1)
dark = np.random.poisson(1.5, 200)
bright = np.random.poisson(14, size=200)
edges = np.arange(0, 31)
hd, _ = np.histogram(dark, bins=edges)
hb, _ = np.histogram(bright, bins=edges)
err = (hd[::-1].cumsum()[::-1] + np.concatenate(([0], hb.cumsum()[:-1]))) / 400
best = np.argmin(err)
print("threshold", best, "error", err[best], hd[:6])
print("bright fraction", np.mean(np.r_[dark, bright] >= best))
print(
    np.random.choice(5),
    np.random.choice([1.5, 2], 3, p=[0.2, 0.8]),
    np.random.choice(6, 3, replace=False),
    np.random.poisson([1, 50]),
)
