# Map and fold through closures that capture locals (and do not escape).
from numpy import int32


def map_into(f, xs: list[int32], ys: list[int32]):
    for i in range(len(xs)):
        ys[i] = f(xs[i])


def fold(f, acc: int32, xs: list[int32]):
    for x in xs:
        acc = f(acc, x)
    return acc


def process(xs: list[int32], ys: list[int32], gain: int32, offset: int32, check: int32):
    map_into(lambda x: (x * gain >> 4) + offset, xs, ys)
    map_into(lambda x: min(x, gain * 40), ys, ys)
    return fold(lambda acc, x: (acc * 31 + x + offset) & 0xFFFFFF, check, ys)


def main():
    xs: list[int32] = [(i * 37) & 1023 for i in range(1000)]
    ys: list[int32] = [0] * 1000
    check: int32 = 0
    for r in range(200):
        check = process(xs, ys, r + 1, check & 255, check)
    print(check)


main()
