# test: failed allocations
"""Follows hardware counters through their wrap-around using fixed-width NumPy integers."""

import numpy as np


def elapsed(now, then):
    return now - then


def split(timestamp):
    return np.int32(timestamp >> 32), np.int32(timestamp)


def join(high, low):
    return np.int64(high) << 32 | np.int64(np.uint32(low))


def fnv1a(data):
    h = np.uint32(2166136261)
    for byte in data:
        h = (h ^ np.uint32(byte)) * np.uint32(16777619)
    return h


millis = np.uint32(0xFFFFFF00)
started = millis
deadline = millis + np.uint32(400)
for _ in range(4):
    millis += np.uint32(150)
    print(int(millis), int(elapsed(millis, started)), bool(millis >= deadline), bool(np.int32(millis - deadline) >= 0))

sequence = np.uint8(250)
for received in [251, 254, 1, 0]:
    gap = elapsed(np.uint8(received), sequence)
    print(f"seq {received:3d} gap {int(gap):3d} next {int(np.uint8(received) + 5)} inverted {int(~gap):02x}")
    sequence = np.uint8(received)

position = np.int32(2**31 - 1000)
for step in [600, 600, -300]:
    position += step
    print(int(position), int(position // 7), int(position % 7), int(position >> 4), int(position * 3))

lowest = np.int32(-(2**31))
print(int(-lowest), int(abs(lowest)), int(lowest - 1), int(np.int64(lowest) - 1), float(lowest / 3))

now_mu = np.int64(123_456_789_012_345)
for delay in [0, 2_000_000_000, 2**62]:
    high, low = split(now_mu + delay)
    print(int(high), int(low), int(join(high, low)), int((now_mu + delay) * 2))

print(f"{int(fnv1a(b'')):08x} {int(fnv1a(b'ttl_out_4')):08x}")
try:
    sequence = np.uint8(256)
except OverflowError as e:
    print(e)
