# test: every processor, failed allocations
"""Numbers that outgrow what an optimised loop takes for granted, part of the way through it."""


def running_sums(items):
    total = 0
    for i in range(len(items)):
        total += items[i] * 3
        items[i] = total >> 1
    return total


def scan(items, start, stop, step):
    check = 0
    try:
        for i in range(start, stop, step):
            check = (check * 31 + items[i]) & 0xFFFF
    except IndexError:
        return -check
    return check


def smooth(targets):
    level = 0
    for target in targets:
        level += (target - level) >> 2
        yield level


def depth(n):
    return 0 if n <= 0 else depth(n - 1) + depth(n - 3) + 1


for power in [19, 20, 23, 24, 29, 30, 31, 32, 33, 50]:
    for sign in [1, -1]:
        edge = sign * 2**power
        items = [1, edge - 1, 2, edge, -3, edge + 1, -edge, 4]
        print(running_sums(items), items[-1], list(smooth(items))[-1], max(edge, 0, -edge, 5), min(1, edge, 0.5))

squares = [i * i for i in range(-2, 6)]
for bounds in [
    (0, 8, 1),
    (0, 9, 1),
    (-8, 8, 3),
    (-9, 0, 1),
    (7, -9, -1),
    (7, -10, -2),
    (1, 9, 3),
    (1, 11, 3),
    (5, 5, 1),
]:
    print(scan(squares, *bounds), end=" ")
print([i for i in range(3, 1)], [i for i in range(9) if i % 4], depth(12))
