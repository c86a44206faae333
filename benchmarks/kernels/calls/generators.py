# A pipeline of generators: a source, a filter, a running average and a decimator.
def samples(count, seed):
    for _ in range(count):
        seed = (seed * 1237 + 12345) & 0xFFFFF
        yield (seed >> 8) - 2048


def within(source, limit):
    for x in source:
        if -limit <= x <= limit:
            yield x


def smoothed(source):
    level = 0
    for x in source:
        level += (x - level) >> 3
        yield level


def every(source, step):
    for i, x in enumerate(source):
        if i % step == 0:
            yield x


def main():
    check = 0
    for r in range(40):
        energy = sum(x * x for x in every(smoothed(within(samples(5000, r), 1800)), 4))
        check = (check * 31 + energy) & 0xFFFFFF
    print(check)


main()
