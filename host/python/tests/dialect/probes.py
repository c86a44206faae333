"""Each line of `probes.out` is what a `see` here shows under ARTIQ's own compiler."""

# Kernels find `delay_mu` and its kin by name.
# ruff: noqa: F821

import sys

import numpy as np
from numpy import int32, int64

from fuzzing.kernels.marks import kernel, see

MASK, WORD, period = 0xFFFFFFFF, int32(100_000), 3_000_000
TABLE = [100_000, 2]
this = sys.modules[__name__]


def fetch_time() -> int64:
    return 5


class Channel:
    LATENCY = 100_000

    def __init__(self):
        self.word, self.offset_mu = 0, int64(0)

    @kernel
    def wait(self, duration):
        see(duration // 2)
        delay_mu(duration)

    @kernel
    def scaled(self, factor=100_000):
        return factor * 100_000

    @kernel
    def total(self, durations: list[int64]):
        return durations[0] * durations[1]

    @kernel
    def __enter__(self):
        self.offset_mu = 1 << 35

    @kernel
    def __exit__(self, kind, error, frames):
        self.word = 0xFFFFFFFF


class Other:
    """Its `wait` has nothing to do with a channel's."""

    @kernel
    def wait(self, duration):
        see(duration // 2)


class Probes:
    def __init__(self):
        self.channels, self.other, self.bound = [Channel(), Channel()], Other(), Channel().wait
        self.codes, self.ramp = np.array([-7, 7], dtype=int32), np.array([0.0, 6e-6])
        self.zero, self.grid = 0.0, np.array([[1, 2], [3, 1 << 20]], dtype=int32)

    @kernel
    def run(self, given, wide_given, word_given):
        self.flows()
        self.defaults()
        self.arrays()
        self.floats()
        self.sequences()
        self.tables()
        delay_mu(given)
        self.channels[0].word = word_given
        see(given * given, wide_given + 1, word_given >> 4)

    @kernel
    def flows(self):
        first = 1 << 40
        self.channels[0].wait(first)
        self.other.wait(1 << 40)
        self.bound(period * 1000)
        see(first > 0)
        at_mu(self.channels[1].scaled())
        see(now_mu(), self.channels[0].total([100_000, 100_000]))
        stamps = [1 << 33, fetch_time()]
        see(stamps[0] >> 1)
        table = TABLE
        delay_mu(table[1])
        see(table[0] * table[0], TABLE[0] * TABLE[0])
        for count in range(70_000, 70_001):
            delay_mu(count)
            see(count * count)
        with self.channels[1]:
            see(self.channels[1].offset_mu)
        see(self.channels[1].word, Channel.LATENCY * Channel.LATENCY, this.period * this.period, WORD * WORD)

    @kernel
    def defaults(self):
        total = 0
        total += int64(1) << 32 | 5
        overflowed = 100_000
        overflowed *= 100_000
        shifted = 1 << 40
        see(total, int64(overflowed), int64(shifted), int64(1 << 40), int64(round(3e9)))
        self.channels[0].word = 0x80000000 >> 4
        see(self.channels[0].word, 0x80000000 >> 4, -1 & MASK, abs(1 << 31))
        self.channels[0].word = -1 & MASK
        see(self.channels[0].word)

    @kernel
    def arrays(self):
        halves, made = self.codes // 2, np.array([100_000, 2]) * 100_000
        see(halves[0], made[0], (self.codes * fetch_time())[0], (self.ramp // 1e-9)[1], (self.codes**-1)[1])
        halves //= -2
        see(halves[0], self.grid[1, 1] * 4096, self.grid[1][1] << 12, (self.codes @ self.codes) << 26)
        see(self.ramp == self.ramp, self.ramp == self.ramp * 2, self.ramp != self.ramp * 2, self.ramp < self.ramp * 2)

    @kernel
    def floats(self):
        ratio = 1.0
        ratio /= self.zero
        see(ratio, self.zero**-1, (self.zero - 8.0) ** 0.5, (self.zero + 10.0) ** 400, -self.zero)
        see(min(ratio - ratio, 1.0), max(1.0, ratio - ratio), (self.zero - 3.0) % 1.5)

    @kernel
    def tables(self):
        # fmt: off
        times = [
            1099511627776, 0, -1, 2, -3, 4, -5, 6, -7, 8, -9, 10, -11, 12, -13, 14, -15, 16, -17, 18,
            -19, 20, -21, 22, -23, 24, -25, 26, -27, 28, -29, 30, -31, 32,
        ]
        points = [
            (1000, -0.5), (2000, -1.0), (3000, -1.5), (4000, -2.0), (5000, -2.5), (6000, -3.0),
            (7000, -3.5), (8000, -4.0), (9000, -4.5), (10000, -5.0), (11000, -5.5), (12000, -6.0),
            (13000, -6.5), (14000, -7.0), (15000, -7.5), (16000, -8.0), (17000, -8.5),
        ]
        # fmt: on
        count, level = points[16]
        see(times[0], times[2], times[33] << 40, count * 1_000_000, level)

    @kernel
    def sequences(self):
        see([1, 5] < [2, 3], [9] < [1, 1], [1, 2] <= [1, 3], (1, 2) < (1, 3), "b" < "ab", [[1], [2]] < [[2], [3]])


PROBES = Probes()


@kernel
def main(given, wide_given, word_given):
    PROBES.run(given, wide_given, word_given)


ARGUMENTS = 100_000, 1 << 40, 0xF0000000
