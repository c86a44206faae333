# test: failed allocations
"""Relaxes the potential between segmented electrodes and builds a smooth transport waveform."""

import numpy as np

HEIGHT, WIDTH = 9, 15


def relax(electrodes, tolerance=1e-4):
    grid = np.zeros((HEIGHT, WIDTH))
    for k, volts in enumerate(electrodes):
        grid[0, 3 * k : 3 * k + 3] = volts
    grid[-1] = grid[0]
    sweeps = 0
    while True:
        fresh = 0.25 * (grid[:-2, 1:-1] + grid[2:, 1:-1] + grid[1:-1, :-2] + grid[1:-1, 2:])
        change = np.max(np.abs(fresh - grid[1:-1, 1:-1]))
        grid[1:-1, 1:-1] = fresh
        sweeps += 1
        if change < tolerance:
            return grid, sweeps


def well(axis):
    inner = axis[3:-3]
    k = 3 + int(inner.argmin())
    left, mid, right = axis[k - 1 : k + 2].tolist()
    curvature = left - 2 * mid + right
    return k + (left - right) / (2 * curvature), curvature


start = np.array([6.0, 2.0, -4.0, 5.0, 6.0])
stop = np.array([6.0, 5.0, -1.0, -3.0, 8.0])
s = np.linspace(0, 1, 5)
blend = s * s * (3 - 2 * s)
waveform = start + blend[:, None] * (stop - start)
print(blend.tolist(), waveform.shape, waveform.size)

for step, electrodes in enumerate(waveform):
    grid, sweeps = relax(electrodes)
    position, curvature = well(grid[HEIGHT // 2])
    print(step, electrodes.tolist())
    print(f"  {sweeps} sweeps, well at {position:.4f}, curvature {curvature:.5f}, mean {float(grid.mean()):.6f}")

words = (waveform * (32768 / 10)).astype(np.int32)
print("largest step per electrode", np.abs(words[1:] - words[:-1]).max(axis=0).tolist())
packed = words[:, 2].astype(np.uint32) << 16 | np.arange(5, dtype=np.uint32)
print([f"{w:08x}" for w in packed.tolist()])
print(np.cumsum(np.full(4, 2**30, dtype=np.int32)).tolist(), (np.full(2, 2**30, dtype=np.int32) * 3).tolist())
