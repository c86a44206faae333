"""Tracks a mirror's position and speed."""

from dataclasses import dataclass, field

import numpy as np


@dataclass
class Kalman:
    dt: float
    x: np.ndarray = field(default_factory=lambda: np.zeros(2))
    P: np.ndarray = field(default_factory=lambda: np.eye(2) * 10)

    def step(self, z):
        F = np.array([[1, self.dt], [0, 1]])
        H = np.array([[1, 0]])
        self.x = F @ self.x
        self.P = F @ self.P @ F.T + np.diag([1e-3, 1e-2])
        K = self.P @ H.T @ np.linalg.inv(H @ self.P @ H.T + 0.25)
        self.x = self.x + K @ (z - H @ self.x)
        self.P = (np.identity(2) - K @ H) @ self.P
        return self.x


tracker = Kalman(0.1)
history = []
for z in [0.1, 0.35, 0.38, 0.71, 0.77, 1.05]:
    history.append(tracker.step(z).copy())
history = np.array(history)
print(history.round(3), history.shape)
print(np.round(tracker.P, 4))
