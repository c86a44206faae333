# test: failed allocations
"""Synthesises a beep, squeezes it into 4-bit adaptive deltas and measures the damage."""

import math
from array import array

RATE = 8000
SINE = array("h", (round(12000 * math.sin(math.tau * i / 64)) for i in range(64)))
GROWTH = array("B", [58, 58, 58, 58, 77, 102, 128, 154])


def oscillator(hertz, samples):
    phase, step = 0, (hertz << 16) // RATE
    for n in range(samples):
        envelope = min(n * 8, 256, (samples - n) * 4)
        yield SINE[phase >> 10] * envelope >> 8
        phase = (phase + step) & 0xFFFF


class Predictor:
    MIN_STEP, MAX_STEP = 16, 8192

    def __init__(self):
        self.level = 0
        self.step = self.MIN_STEP

    def __call__(self, code):
        delta = (2 * (code & 7) + 1) * self.step // 8
        self.level = max(-32768, min(32767, self.level + (-delta if code & 8 else delta)))
        self.step = sorted([self.MIN_STEP, self.step * GROWTH[code & 7] >> 6, self.MAX_STEP])[1]
        return self.level


def encode(pcm):
    model = Predictor()
    codes = []
    for sample in pcm:
        error = sample - model.level
        codes.append(min(7, abs(error) * 4 // model.step) | (error < 0) << 3)
        model(codes[-1])
    return bytes(lo | hi << 4 for lo, hi in zip(codes[::2], codes[1::2], strict=True))


def decode(blob):
    return array("h", map(Predictor(), (byte >> shift & 15 for byte in blob for shift in (0, 4))))


pcm = array("h", [a + b for a, b in zip(oscillator(697, 240), oscillator(1209, 240))])
blob = encode(pcm)
heard = decode(blob)
print(pcm.typecode, pcm.itemsize * len(pcm), "bytes ->", len(blob))
print(pcm[:8])
print(heard[:8].tolist())
print(blob[40:52].hex("-"))
for start in range(0, len(pcm), 60):
    block = slice(start, start + 60)
    noise = sum((a - b) ** 2 for a, b in zip(pcm[block], heard[block]))
    print(
        start,
        min(pcm[block]),
        max(pcm[block], key=abs),
        f"SNR {10 * math.log10(sum(a * a for a in pcm[block]) / noise):.2f} dB",
    )

wire = pcm[100:103]
print(wire.tobytes().hex())
wire.byteswap()
wire.frombytes(b"\x00\x80")
print(wire, array("f", [s / 32767 for s in pcm[100:102]]).tolist())
try:
    pcm[pcm.index(max(pcm))] *= 2
except OverflowError as e:
    print("too loud:", e)
try:
    encode(pcm[:3])
except ValueError as e:
    print("odd length:", e)
