"""Unpacks interleaved 12-bit samples into a ring buffer."""

import struct

import numpy as np


class Ring:
    def __init__(self, size, channels):
        self.data = np.full((size, channels), np.nan, dtype=np.float32)
        self.count = 0

    def push(self, rows):
        self.data[(self.count + np.arange(len(rows))) % len(self.data)] = rows
        self.count += len(rows)


ring = Ring(8, 2)
for sequence in range(2):
    packet = struct.pack("<H6H", sequence, *[(i * 811 + sequence * 97) % 4096 for i in range(6)])
    raw = np.frombuffer(packet[2:], dtype="<u2").astype(np.int16)
    raw[raw >= 2048] -= 4096
    ring.push(raw.reshape(-1, 2) * np.float32(2.5 / 2048))
print(ring.data)
print(np.nanmean(ring.data, axis=0), np.isnan(ring.data).any(axis=1).sum(), ring.data.nbytes)
print(np.unpackbits(np.array([0xA5], dtype=np.uint8)), np.bitwise_xor.reduce(np.frombuffer(packet, np.uint8)))
