"""Rejects outliers from the repeats of a scan."""

import numpy as np

results = {}
for detuning in np.arange(-1, 1.1, 0.5):
    counts = []
    for shot in range(9):
        counts.append(int(40 / (1 + 4 * detuning**2)) + shot * 7 % 5 + (60 if shot == 4 else 0))
    results[float(detuning)] = counts

best = None
for detuning, counts in results.items():
    a = np.asarray(counts)
    good = a[np.abs(a - np.median(a)) < 3 * np.median(np.abs(a - np.median(a))) + 1]
    low, high = np.percentile(good, [25, 75])
    print(detuning, good, np.mean(counts).round(2), round(np.std(good) / np.sqrt(good.size), 3), high - low)
    if best is None or good.mean() > best.mean():
        best = good
print(best.tolist(), np.array(list(results.values())).max(axis=0), np.array(list(results)), -(best**2) % 3)
