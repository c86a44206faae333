# Calibrate, clip and correlate 512 samples as numpy arrays, 200 times.
import numpy as np


def main():
    raw = np.zeros(512, dtype=np.int32)
    gains = np.arange(512, dtype=np.int32) % 7 + 60
    seed = 1
    check = 0
    for _ in range(200):
        for i in range(len(raw)):
            seed = (seed * 1237 + 12345) & 0xFFFFF
            raw[i] = seed >> 8
        level = np.clip((raw - 2048) * gains >> 6, -1500, 1500)
        slope = level[1:] - level[:-1]
        check = (check * 31 + int(np.dot(level, gains)) + int(slope.max())) & 0xFFFFFF
    print(check)


main()
