# test: failed allocations
"""Finds a laser spot in an 8-bit camera frame after dark subtraction and binning."""

import numpy as np

ROWS, COLS = 12, 16


def expose(cx, cy):
    frame = np.zeros((ROWS, COLS), dtype=np.uint8)
    for r in range(ROWS):
        for c in range(COLS):
            frame[r, c] = int(210 / (1 + ((c - cx) * (c - cx) + (r - cy) * (r - cy)) / 2.5)) + (7 * r + 3 * c) % 5
    return frame


def centroid(profile):
    pixels = np.arange(len(profile))
    centre = np.dot(profile, pixels) / profile.sum()
    offsets = pixels - centre
    return float(centre), float(np.sqrt(np.dot(profile, offsets * offsets) / profile.sum()))


frame = expose(9.3, 4.6)
dark = np.full((ROWS, COLS), 12, dtype=np.uint8)
print(frame.shape, int(frame.min()), int(frame.max()), int(frame.sum()), f"{float(frame.mean()):.4f}")
print("wrapped", (frame - dark)[4, :6].tolist(), (frame * 2)[4, 8:12].tolist())

signal = frame.astype(np.int32) - dark
print("signed ", signal[4, :6].tolist())
signal[signal < 0] = 0

row, col = divmod(int(signal.argmax()), COLS)
roi = signal[row - 2 : row + 3, col - 2 : col + 3]
for line in roi:
    print(" ".join(f"{int(v):4d}" for v in line))

print("columns", signal.sum(axis=0).tolist())
print("row max", signal.max(axis=1).tolist())
for name, axis in ("x", 0), ("y", 1):
    centre, width = centroid(signal.sum(axis=axis))
    print(f"{name} = {centre:.4f} ± {width:.4f} px")

binned = signal[::2, ::2] + signal[1::2, ::2] + signal[::2, 1::2] + signal[1::2, 1::2]
print(binned.shape, (binned[1:4, 3:6] // 4).tolist())
total = int(signal.sum())
roi[:, :] = 0
print("outside the spot", int(signal.sum()), "of", total, "| bright pixels", int((frame > 100).sum()))
try:
    print(int(frame[ROWS, 0]))
except IndexError as e:
    print(e)
