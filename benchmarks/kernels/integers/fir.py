# 32-tap integer FIR filter over 1024 samples.
def fir(taps, xs, ys):
    n = len(taps)
    for i in range(len(xs) - n + 1):
        acc = 0
        for k in range(n):
            acc += taps[k] * xs[i + k]
        ys[i] = acc >> 10


def main():
    taps = [(k + 1) * (32 - k) - 100 for k in range(32)]
    xs = [0] * 1024
    ys = [0] * 993
    seed = 1
    check = 0
    for _ in range(20):
        for i in range(len(xs)):
            seed = (seed * 1237 + 12345) & 0xFFFFF
            xs[i] = (seed >> 8) - 2048
        fir(taps, xs, ys)
        for y in ys:
            check = (check * 31 + y) & 0xFFFFFF
    print(check)


main()
