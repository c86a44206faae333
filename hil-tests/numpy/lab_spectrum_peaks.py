"""Finds the lines in a windowed spectrum."""

import numpy as np

rate, n = 1000, 128
t = np.arange(n) / rate
x = np.sin(2 * np.pi * 125 * t) + 0.1 * np.sin(2 * np.pi * 310 * t) + 0.3
x -= x.mean()
power = np.abs(np.fft.rfft(x * np.hanning(n))) ** 2
frequencies = np.fft.rfftfreq(n, d=1 / rate)
db = 10 * np.log10(power / power.max() + 1e-12)
peaks = np.where((db[1:-1] > db[:-2]) & (db[1:-1] > db[2:]) & (db[1:-1] > -40))[0] + 1
for k in peaks[np.argsort(db[peaks])[::-1]]:
    print(f"{frequencies[k]:7.1f} Hz {db[k]:6.1f} dB")
print({int(k): round(float(db[k]), 2) for k in peaks})
