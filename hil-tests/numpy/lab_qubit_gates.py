"""Prepares a Bell state and rotates one of its qubits."""

import numpy as np

one = np.eye(2)
X = np.array([[0, 1], [1, 0]], dtype=complex)
Y = np.array([[0, -1j], [1j, 0]])
Z = np.array([[1, 0], [0, -1]])
H = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
CNOT = np.eye(4)[[0, 1, 3, 2]]


def rotation(axis, angle):
    return np.cos(angle / 2) * one - 1j * np.sin(angle / 2) * axis


psi = np.zeros(4, dtype=np.complex128)
psi[0] = 1
for gate in [np.kron(H, one), CNOT, np.kron(rotation(Y, 0.4), rotation(X, np.pi / 3))]:
    psi = gate @ psi
print(np.round(np.abs(psi) ** 2, 4), np.angle(psi, deg=True).round(2))
rho = np.outer(psi, psi.conj())
for name, operator in {"XX": X, "YY": Y, "ZZ": Z}.items():
    print(name, f"{np.trace(rho @ np.kron(operator, operator)).real:+.4f}")
