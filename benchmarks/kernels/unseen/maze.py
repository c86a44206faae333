# A micromouse floods its maze after each wall that it finds.
from collections import deque

SIZE = 16
STEPS = ((0, 1, 1), (1, 0, 2), (0, -1, 4), (-1, 0, 8))
walls = [[0] * SIZE for _ in range(SIZE)]


def flood(goal):
    distance = [[255] * SIZE for _ in range(SIZE)]
    distance[goal[1]][goal[0]] = 0
    queue = deque([goal])
    while queue:
        x, y = queue.popleft()
        for dx, dy, wall in STEPS:
            nx, ny = x + dx, y + dy
            if 0 <= nx < SIZE and 0 <= ny < SIZE and not walls[y][x] & wall and distance[ny][nx] == 255:
                distance[ny][nx] = distance[y][x] + 1
                queue.append((nx, ny))
    return distance


check = 0
for turn in range(100):
    walls[turn * 7 % SIZE][turn * 11 // 3 % SIZE] |= 1 << turn % 4
    distance = flood((7, 8))
    check = (check * 31 + distance[0][0] + distance[turn % SIZE][15]) & 0xFFFFFF
print(check)
