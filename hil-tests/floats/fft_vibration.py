# test: every processor, failed allocations
"""Finds the vibration lines of a pump with a windowed radix-2 FFT and checks them with Goertzel."""

import math

N = 64
RATE = 1600


def bit_reverse(value, bits):
    result = 0
    for _ in range(bits):
        result = result << 1 | value & 1
        value >>= 1
    return result


def fft(re, im, inverse=False):
    n = len(re)
    bits = round(math.log2(n))
    for i in range(n):
        j = bit_reverse(i, bits)
        if j > i:
            re[i], re[j] = re[j], re[i]
            im[i], im[j] = im[j], im[i]
    span = 1
    while span < n:
        angle = (math.pi if inverse else -math.pi) / span
        for k in range(span):
            wr, wi = math.cos(angle * k), math.sin(angle * k)
            for a in range(k, n, 2 * span):
                b = a + span
                tr, ti = wr * re[b] - wi * im[b], wr * im[b] + wi * re[b]
                re[b], im[b] = re[a] - tr, im[a] - ti
                re[a] += tr
                im[a] += ti
        span *= 2


def goertzel(samples, k):
    coeff = 2 * math.cos(math.tau * k / len(samples))
    s1 = s2 = 0
    for x in samples:
        s1, s2 = x + coeff * s1 - s2, s1
    return math.sqrt(s1 * s1 + s2 * s2 - coeff * s1 * s2)


tones = [(152.0, 1.0), (410.0, 0.3), (655.0, 0.08)]
signal = [sum([a * math.sin(math.tau * f * i / RATE) for f, a in tones]) for i in range(N)]
signal = [x * (0.5 - 0.5 * math.cos(math.tau * i / N)) for i, x in enumerate(signal)]
re, im = signal[:], [0.0] * N
fft(re, im)
mag = [math.hypot(a, b) for a, b in zip(re[: N // 2], im)]

for k in range(1, len(mag) - 1):
    left, mid, right = mag[k - 1 : k + 2]
    if mid > max(left, right, 0.2):
        offset = 2 * (right - left) / (left + 2 * mid + right)
        print(f"bin {k:2d}: {(k + offset) * RATE / N:.2f} Hz, {20 * math.log10(mid * 4 / N):.3f} dB")
        print(f"  fft {mid:.6f} goertzel {goertzel(signal, k):.6f} phase {math.atan2(im[k], re[k]):.4f}")

print(f"energy {sum([x * x for x in signal]):.6f} {sum([a * a + b * b for a, b in zip(re, im)]) / N:.6f}")
fft(re, im, inverse=True)
print("round trip", max([abs(a / N - b) for a, b in zip(re, signal)]) < 1e-12)
