"""Cells as a set of coordinates, and a maze carved at random."""

import itertools as it
import random
from collections import Counter

NEIGHBOURS = [d for d in it.product((-1, 0, 1), repeat=2) if any(d)]


def step(cells):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in NEIGHBOURS)
    return frozenset(c for c, n in counts.items() if n == 3 or n == 2 and c in cells)


def generations(cells):
    while True:
        yield cells
        cells = step(cells)


def picture(cells):
    xs, ys = zip(*cells)
    return "\n".join(
        "".join(".#"[(x, y) in cells] for x in range(min(xs), max(xs) + 1)) for y in range(min(ys), max(ys) + 1)
    )


glider = {(x, y) for y, row in enumerate([".#.", "..#", "###"]) for x, c in enumerate(row) if c == "#"}
for n, cells in it.islice(enumerate(generations(glider)), 0, 9, 4):
    print(n, min(cells), picture(cells), sep="\n")
random.seed(7)
W, H = 5, 3
maze = [["#"] * (2 * W + 1) for _ in range(2 * H + 1)]


def carve(at: complex, seen: set):
    seen.add(at)
    maze[int(at.imag) * 2 + 1][int(at.real) * 2 + 1] = " "
    for d in random.sample([1, -1, 1j, -1j], 4):
        to = at + d
        if 0 <= to.real < W and 0 <= to.imag < H and to not in seen:
            maze[int((at + to).imag) + 1][int((at + to).real) + 1] = " "
            carve(to, seen)


carve(0j, set())
print("\n".join(map("".join, maze)))
