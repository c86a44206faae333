# test: failed allocations
"""Runs randomised benchmarking on a simulated qubit whose pulses are slightly too long."""

import math
import random
from typing import NamedTuple


class Gate(NamedTuple):
    """An SU(2) rotation, stored as the first column of its matrix."""

    a: complex
    b: complex

    def __matmul__(self, other: "Gate") -> "Gate":
        return Gate(self.a * other.a - self.b.conjugate() * other.b, self.b * other.a + self.a.conjugate() * other.b)

    def inverse(self) -> "Gate":
        return Gate(self.a.conjugate(), -self.b)


IDENTITY = Gate(1 + 0j, 0j)
PULSES = {"X": (180, 0), "Y": (180, 90), "x": (90, 0), "y": (90, 90), "-x": (90, 180), "-y": (90, 270)}


def rotation(angle: int, phase: int, error: float = 0.0) -> Gate:
    half, phi = math.radians(angle) * (1 + error) / 2, math.radians(phase)
    return Gate(complex(math.cos(half)), -1j * math.sin(half) * complex(math.cos(phi), math.sin(phi)))


def compose(names: list[str], error: float = 0.0) -> Gate:
    total = IDENTITY
    for name in names:
        total = rotation(*PULSES[name], error=error) @ total
    return total


def survival(names: list[str], error: float) -> float:
    return abs((compose(names).inverse() @ compose(names, error)).a) ** 2


def fit_line(points: list[tuple[int, float]]) -> tuple[float, float]:
    xs, ys = zip(*points)
    mx, my = sum(xs) / len(xs), sum(ys) / len(ys)
    slope = sum((x - mx) * (y - my) for x, y in points) / sum((x - mx) ** 2 for x in xs)
    return slope, my - slope * mx


def main(seed: int = 42, error: float = 0.03, shots: int = 100) -> None:
    rng = random.Random(seed)
    names = list(PULSES)
    sample = compose(["x", "y"], error)
    print(f"a={sample.a:.5f} b={sample.b:.5f}")
    decay = []
    for length in (2**k for k in range(1, 7)):
        sequences = [rng.choices(names, k=length) for _ in range(6)]
        exact = [survival(s, error) for s in sequences]
        dark = [sum(rng.random() < p for _ in range(shots)) for p in exact]
        mean = sum(exact) / len(exact)
        decay.append((length, math.log(2 * mean - 1)))
        print(f"{length:3d} {' '.join(sequences[0][:5]):<14} P={mean:.6f} counts={dark}")
    slope, intercept = fit_line(decay)
    print(f"error per gate {(1 - math.exp(slope)) / 2:.3e}, intercept {intercept:.5f}")
    print("next seed", rng.getrandbits(32))


if __name__ == "__main__":
    main()
