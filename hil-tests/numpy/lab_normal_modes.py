"""The axial modes of three trapped ions."""

import numpy as np

u = np.array([-1.0772, 0, 1.0772])
d = np.abs(u[:, np.newaxis] - u[np.newaxis, :])
np.fill_diagonal(d, np.inf)
A = -2 / d**3
A[np.diag_indices(3)] = 1 - A.sum(axis=1)
w = np.linalg.eigvalsh(A)
values, _ = np.linalg.eigh(A)
print(np.allclose(values, w))
print(np.sqrt(w).round(4), np.triu(A, 1).round(2))
