"""Reductions, with the order in which numpy adds floats."""

import numpy as np

x = 1 / np.arange(1.0, 601) * (np.arange(600) % 7 - 2.9)
m = x.reshape(20, 30)
print([x[:n].sum() for n in (0, 7, 8, 128, 129, 600)], x.astype(np.float32).sum(), (x * (1 + 2j)).sum())
print(m.sum(0)[:3].tolist(), m.sum(1)[:3].tolist(), m.T.sum(), m[1:, 2:].sum(), (m.T * 3).sum(0)[:3].tolist())
print(x.mean(), x.std(), x.var(ddof=1), m.std(axis=0)[:2].tolist(), m.mean(1, keepdims=True).shape)

c = np.arange(24, dtype=np.uint8).reshape(2, 3, 4) * 11
print(repr(c.sum()), repr(c.max(axis=(0, 2))), c.argmin(1).tolist(), repr(c.mean()), np.ptp(c), (c > 250).any())
print(
    np.cumsum([[1, 2], [3, 4]], axis=0).tolist(), np.cumprod([1.5, 2, 3]), np.prod([]), np.maximum.accumulate([1, 3, 2])
)

gaps = np.array([3.0, np.nan, -1.0, 3.0, 2.0])
print(gaps.max(), gaps.argmin(), np.sort(gaps), np.nanmax(gaps), np.nanmean(gaps), np.nanstd(gaps), np.median(gaps))
data = np.array([7, 1, 4, 4, 9, 0])
print(np.median(data), np.percentile(data, [10, 75]), np.argsort(data, kind="stable"), np.average(data, weights=data))
print(
    np.unique(data, return_counts=True), np.searchsorted([1, 4, 4], [4, 5], side="right"), np.digitize(2.5, [1, 2, 3])
)
print(np.histogram(data, 3), np.histogram(data, [0, 4, 7], density=True), np.bincount(data), np.count_nonzero(data))
print(
    np.where(data > 3), np.where(data > 3, data, 0.5), np.clip(data, 2, 6), np.isin(data, [4, 0]), np.argwhere(c == 22)
)
