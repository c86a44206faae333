# test: --heap 4K, -O2
"""Each table is larger than the heap."""

import math

SINE = tuple(int(30000 * math.sin(step * math.pi / 4096)) for step in range(8192))
SQUARES = [step * step for step in range(3000)]
GAMMA = bytes(int(255 * (step / 4999) ** 2.2) for step in range(5000))
HALVES = [step / 2 for step in range(1000)]
counts = [3, 1, 4, 1, 5]
counts[2] += 1


def mix(step):
    return SINE[step * 37 % 8192] + SQUARES[step] + GAMMA[step] + HALVES[step % 1000] + counts[step % 5]


print(sum(mix(step) for step in range(3000)), len(SINE), SQUARES[-1], GAMMA[-3:])
