# Map and fold through closures that capture locals (and do not escape).
def map_into(f, xs, ys):
    for i in range(len(xs)):
        ys[i] = f(xs[i])


def fold(f, acc, xs):
    for x in xs:
        acc = f(acc, x)
    return acc


def process(xs, ys, gain, offset, check):
    map_into(lambda x: (x * gain >> 4) + offset, xs, ys)
    map_into(lambda x: min(x, gain * 40), ys, ys)
    return fold(lambda acc, x: (acc * 31 + x + offset) & 0xFFFFFF, check, ys)


def main():
    xs = [(i * 37) & 1023 for i in range(1000)]
    ys = [0] * 1000
    check = 0
    for r in range(200):
        check = process(xs, ys, r + 1, check & 255, check)
    print(check)


main()
