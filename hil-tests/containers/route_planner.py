"""Graph searches in the style of a programming contest."""

from collections import defaultdict, deque
from heapq import heappop, heappush
from itertools import permutations, pairwise

INF = float("inf")
DATA = """\
6 9
0 1 7
0 2 9
0 5 14
1 2 10
1 3 15
2 3 11
2 5 2
3 4 6
4 5 9
"""
lines = iter(DATA.splitlines())
n, m = map(int, next(lines).split())
edges = [tuple(map(int, line.split())) for line in lines]
g = defaultdict(list)
for u, v, w in edges:
    g[u] += [(v, w)]
    g[v].append((u, w))


def dijkstra(s):
    dist = [INF] * n
    dist[s] = 0
    pq = [(0, s, ())]
    paths = {}
    while pq:
        d, u, path = heappop(pq)
        if u in paths:
            continue
        paths[u] = path = (*path, u)
        for v, w in g[u]:
            if d + w < dist[v]:
                dist[v] = d + w
                heappush(pq, (d + w, v, path))
    return dist, paths


dist, paths = dijkstra(0)
print(*dist)
print(" -> ".join(map(str, paths[4])))
parent = list(range(n))


def find(x):
    while parent[x] != x:
        parent[x] = x = parent[parent[x]]
    return x


cost = 0
for u, v, w in sorted(edges, key=lambda e: e[2]):
    a, b = find(u), find(v)
    if a != b:
        parent[a] = b
        cost += w
print(cost)
D = [dijkstra(i)[0] for i in range(n)]
print(min((sum(D[a][b] for a, b in pairwise((0,) + p + (0,))), p) for p in permutations(range(1, 5))))
level = {0: 0}
q = deque([0])
while q:
    u = q.popleft()
    for v, _ in g[u]:
        if v not in level:
            level[v] = level[u] + 1
            q.append(v)
print(level)
