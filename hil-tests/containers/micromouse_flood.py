# test: every processor, failed allocations
"""Floods a maze with distances and turns the shortest route into drive commands."""

MAZE = [
    "S..#......",
    ".#.#.####.",
    ".#...#....",
    ".####..##.",
    "....#.#G#.",
    "###.#.#.#.",
    "#.#.......",
]
MOVES = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def find(symbol):
    for r, row in enumerate(MAZE):
        for c in range(len(row)):
            if row[c] == symbol:
                return r, c
    return None


def neighbours(cell):
    r, c = cell
    return [
        (heading, (r + dr, c + dc))
        for heading, (dr, dc) in enumerate(MOVES)
        if min(r + dr, c + dc) >= 0 and r + dr < len(MAZE) and c + dc < len(MAZE[0])
        if MAZE[r + dr][c + dc] != "#"
    ]


def flood(goal):
    distance = [[None] * len(row) for row in MAZE]
    distance[goal[0]][goal[1]] = 0
    queue = [(goal, 0)]
    while queue:
        cell, steps = queue.pop(0)
        for _, (r, c) in neighbours(cell):
            if distance[r][c] is None:
                distance[r][c] = steps + 1
                queue.append(((r, c), steps + 1))
    return distance


def drive(distance, cell, facing):
    here = distance[cell[0]][cell[1]]
    if here is None:
        return "unreachable"
    for heading, (r, c) in neighbours(cell):
        there = distance[r][c]
        if there is not None and there < here:
            return "FRUL"[(heading - facing) % 4] + drive(distance, (r, c), heading)
    return "."


start, goal = find("S"), find("G")
assert start is not None and goal is not None
field = flood(goal)
for row in field:
    for d in row:
        print("  #" if d is None else f"{d:3d}", end="")
    print()
print(drive(field, start, facing=1))
print(drive(field, (0, 9), 0))
print(drive(field, (6, 1), 0))
print("charger:", find("C") is None)
