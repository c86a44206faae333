# test: failed allocations
"""Fits a quadratic to coil calibration data and solves for the currents that null a stray field."""

import numpy as np


class SingularMatrix(ArithmeticError):
    pass


def solve(matrix, rhs):
    n = len(rhs)
    work = np.zeros((n, n + 1))
    work[:, :n] = matrix
    work[:, n] = rhs
    for k in range(n):
        pivot = k + int(np.argmax(np.abs(work[k:, k])))
        if abs(work[pivot, k]) < 1e-12:
            raise SingularMatrix(f"no pivot in column {k}")
        saved = work[k].copy()
        work[k] = work[pivot]
        work[pivot] = saved
        work[k] /= work[k, k]
        for r in range(n):
            if r != k:
                work[r] -= work[r, k] * work[k]
    return work[:, -1]


def text(vector, places=5):
    return "  ".join(f"{float(v):{places + 5}.{places}f}" for v in vector)


amps = np.linspace(-2.0, 2.0, 9)
gauss = np.array([-7.61, -5.70, -3.72, -1.69, 0.42, 2.55, 4.76, 6.98, 9.31])
design = np.ones((len(amps), 3))
for power in range(1, 3):
    design[:, power] = design[:, power - 1] * amps

normal = design.T @ design
print(amps.tolist())
print(normal.tolist())
coefficients = solve(normal, design.T.dot(gauss))
residuals = gauss - design @ coefficients
print("fit      ", text(coefficients))
print("residuals", text(residuals[::2], 4))
print(
    f"rms {float(np.sqrt((residuals**2).mean())):.6f}, range {float(residuals.min()):.5f} to {float(residuals.max()):.5f}"
)

coupling = np.array([[0.12, 4.20, -0.08], [3.90, 0.21, 0.05], [-0.15, 0.09, 6.10]])
stray = np.array([0.21, -0.05, 0.43])
currents = solve(coupling, -stray)
print("currents ", text(currents), bool(np.abs(coupling @ currents + stray).max() < 1e-12))
print("DAC codes", (np.round(currents * 32768 / 0.5).astype(np.int64) & 0xFFFF).tolist())

coupling[2] = 2 * coupling[0]
try:
    solve(coupling, stray)
except SingularMatrix as e:
    print("coils are degenerate:", e)
