"""Making, joining and converting arrays, and the types that result."""

import numpy as np

print([np.array([1, 2.5]), np.array([True, 2]), np.array([np.float32(1), np.int8(2)]), np.array(range(3), "u2")])
for mixed in ([1, 2], [1, 2.5]):
    print(repr(np.array(mixed)))
print(np.array([x for x in [0.5] if x > 1]), np.zeros([2, 1], bool).tolist(), np.full(2, 7), np.eye(2, 3, 1).tolist())
print(np.arange(0, 1, 0.3).tolist(), np.arange(5, 0, -2), np.arange(3, 1), np.linspace(0, 1, 3, False, retstep=True))
print(np.linspace(-3, 7, 4, dtype=int), np.logspace(0, 2, 3), np.diag([1, 2]).tolist(), np.meshgrid([1, 2], [3.0]))

a = np.array([[1, 2], [3, 4]], np.int16)
print([a * 20000, a / 2, a * 0.5, a + np.float32(1), a // np.uint8(2), a > 2, np.sqrt(a[0]), -(a**2) % 3])
print(np.concatenate([a, a * 0.5], 1), np.vstack([a, [5, 6]]), np.hstack([0, a[0], 9]), np.stack([r for r in a], -1))
print(np.column_stack((a[0], a[1])), np.append(a, 7), np.tile(a[0], (2, 2)), np.repeat(a[0], [1, 3]), np.roll(a, 1))
print(np.delete(a[0], 0), np.insert(a[0], 1, 9), np.pad(a[0], (1, 2)), np.pad([1, 2, 3], 3, "reflect"), np.flip(a))
print(np.array_split(np.arange(5), 3), np.outer(a[0], a[1]), a @ a, a @ a[0], np.cross([1, 0, 0], [0, 1, 0]), a.trace())

raw = bytearray(b"\x01\x02\x03\x04")
words = np.frombuffer(raw, np.uint16)
words[0] += 1
print(words, raw, a.T.tobytes(), a.view(np.uint8)[1], np.frombuffer(b"\0\1\2", "<i2", offset=1), list(a.flat))
print(np.array([-1.7, 300.2]).astype(np.int16), np.round([0.5, 1.5, 2.675], 2), 3 in a, [1, 2] + a[0], sum(a))
