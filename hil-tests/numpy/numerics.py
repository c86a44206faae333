"""Signals, linear algebra, Fourier transforms and random numbers."""

import numpy as np

np.set_printoptions(precision=6, suppress=True)
x = np.array([0.0, 1.0, 2.5, 3.0, 5.0])
y = x**2 - 2 * x + 0.5
print(np.diff(y), np.diff([1, 4, 9], 2), np.gradient(y), np.gradient(y, x), np.trapezoid(y, x))
print(np.interp([-1, 0.5, 3, 9], x, y), np.interp(2, x, y), np.unwrap(x * 4), np.hanning(5), np.sinc([0, 0.5]))
for mode in ("full", "same", "valid"):
    for a, b in ((x, y[:2]), (y[:2], x), (y[:4], x)):
        print(np.convolve(a, b, mode), np.correlate(a, b, mode))
print(np.polyfit(x, y, 2), np.polyval([1, 0, -1], x), np.polyval([2, 1], 3), np.corrcoef(x, y))
print(np.isclose([1, np.inf, np.nan], [1 + 1e-9, np.inf, np.nan]), np.allclose(x, y), np.nan_to_num(x / x))

m = np.array([[1.0, 2, 0], [2, 7, 1], [0, 1, 5]])
print(np.linalg.solve(m, [1, 2, 3]), np.linalg.inv(m), round(np.linalg.det(m), 9), np.linalg.cholesky(m))
print(np.linalg.norm([3, 4]), np.linalg.norm(m, axis=1), np.linalg.norm(m, np.inf), np.linalg.eigvalsh(m))
print(np.linalg.lstsq(m[:, :2], [1, 2, 3]))
try:
    np.linalg.inv(np.ones((2, 2)))
except np.linalg.LinAlgError as error:
    print(error)

for n in (1, 7, 8, 12):
    signal = np.arange(n) ** 2 % 5 + 0.25
    print(
        np.fft.fft(signal).round(6) + 0, np.fft.irfft(np.fft.rfft(signal), n), np.fft.fftshift(np.fft.fftfreq(n, 0.5))
    )

np.random.seed(7)
print(np.random.rand(2), np.random.normal(1, 2, 3), np.random.randint(0, 10, 4), np.random.permutation(5))
gaps = np.array([[np.nan, 2.0, 1.0], [3.0, np.nan, 4.0]])
print(np.nanargmin(gaps), np.nanargmax(gaps, axis=0), np.nanargmin([2, 1]), np.iscomplexobj([1j]), np.isrealobj(gaps))
print(np.clip(np.array([3 + 1j, -5j, 1 + 1j, 0.5j]), 0, 1), np.maximum([1j, 2], [complex(-1, np.nan), 2 + 1j]))
