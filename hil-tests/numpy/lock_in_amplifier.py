# test: failed allocations
"""Recovers a weak modulated signal from under mains hum with a digital lock-in amplifier."""

import math

import numpy as np

RATE = 4000.0
N = 200


class LockIn:
    def __init__(self, t: np.ndarray, hertz: float) -> None:
        phase = 2 * np.pi * hertz * t
        self.i_ref = np.cos(phase)
        self.q_ref = -np.sin(phase)

    def demodulate(self, samples: np.ndarray) -> tuple[float, float]:
        i = 2 * float(np.dot(samples, self.i_ref)) / len(samples)
        q = 2 * float(np.mean(samples * self.q_ref))
        return math.hypot(i, q), math.degrees(math.atan2(q, i))


def digitise(volts: np.ndarray, bits: int = 12, span: float = 4.0) -> np.ndarray:
    half = 1 << (bits - 1)
    return np.clip(np.round(volts / span * 2 * half), -half, half - 1).astype(np.int32)


def show(label: str, values: np.ndarray) -> None:
    print(f"{label:<9}", [round(v, 5) for v in values.tolist()])


def main() -> None:
    t = np.linspace(0, N / RATE, N, endpoint=False)
    volts = 0.31 + 1.5 * np.sin(2 * np.pi * 60 * t + 0.2)
    volts += 0.024 * np.cos(2 * np.pi * 740 * t - 0.6)
    show("time", t[:5] * 1e3)
    show("input", volts[:5])

    for gain in (1.0, 1.4):
        codes = digitise(volts * gain)
        print(
            "gain", gain, codes[:6].tolist(), int(codes.min()), int(codes.max()), "clipped", int(np.sum(codes == 2047))
        )
        centred = (codes - codes.mean()) / 1024 / gain
        print(f"  rms {float(np.sqrt(np.mean(centred**2))):.6f} V")
        for hertz in (60.0, 180.0, 740.0):
            amplitude, phase = LockIn(t, hertz).demodulate(centred)
            print(f"  {hertz:5.0f} Hz {amplitude * 1e3:9.3f} mV {phase:8.2f}°")

    show("decimated", volts.reshape(5, 40).mean(axis=1))
    show("slope", (volts[1:] - volts[:-1])[::50] * RATE)
    try:
        show("mismatch", volts[1:] - volts)
    except ValueError as e:
        print(str(e).strip())


if __name__ == "__main__":
    main()
