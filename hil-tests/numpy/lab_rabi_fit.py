"""Fits a damped Rabi oscillation by Gauss and Newton's method."""

import numpy as np
from numpy.typing import NDArray


def model(t: NDArray[np.float64], amplitude: float, omega: float, tau: float) -> NDArray[np.float64]:
    return amplitude / 2 * (1 - np.exp(-t / tau) * np.cos(omega * t))


np.random.seed(3)
t = np.linspace(0, 20, 41)
data = model(t, 0.95, 1.3, 15.0) + np.random.normal(0, 0.02, t.shape)
p = np.array([1, 1.25, 10])
for _ in range(6):
    residual = data - model(t, *p)
    jacobian = np.column_stack([(model(t, *(p + step)) - model(t, *p)) / 1e-6 for step in np.eye(3) * 1e-6])
    p += np.linalg.solve(jacobian.T @ jacobian, jacobian.T @ residual)
errors = np.sqrt(np.diag(np.linalg.inv(jacobian.T @ jacobian)) * residual.var(ddof=3))
for name, value, error in zip(["A", "omega", "tau"], p, errors):
    print(f"{name:>6} = {value:.4f} +/- {error:.4f}")
