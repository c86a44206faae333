# test: no oracle, --heap 128K
"""An annotation that names a numpy scalar type converts what is stored under it. CPython would ignore it."""

import numpy as np


def halve(x: np.float32) -> np.float64:
    return x / 3


class Channel:
    WIDTH: np.int8 = 3
    code: np.int16

    def __init__(self):
        self.code = 0
        self.history: list[np.uint8] = [1] * 2

    def note(self, item):
        self.history.append(item)
        self.history[0] = 9


def local_constant():
    level: np.float32 = 0.1
    return level


count: np.uint8 = 250
print(repr(count + 10), repr(halve(1)))
print(repr(local_constant()), repr(Channel.WIDTH))

channel = Channel()
channel.code = -5
channel.note(3)
words: list[np.int32] = [n << 28 for n in range(3)]
words.insert(0, -1)
print(repr(channel.code), channel.history)
print([word * 8 for word in words])

for value in (255, 256):
    try:
        channel.note(value)
        print(channel.history[-1])
    except OverflowError as error:
        print(error)
