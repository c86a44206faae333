"""Renders spheres as characters."""

import math


class V:
    __slots__ = ("x", "y", "z")

    def __init__(self, x=0.0, y=0.0, z=0.0):
        self.x = x
        self.y = y
        self.z = z

    def __iter__(self):
        yield self.x
        yield self.y
        yield self.z

    def __add__(self, o):
        return V(*map(sum, zip(self, o)))

    def __sub__(self, o):
        return V(self.x - o.x, self.y - o.y, self.z - o.z)

    def __mul__(self, o):
        if isinstance(o, V):
            return self.x * o.x + self.y * o.y + self.z * o.z
        return V(self.x * o, self.y * o, self.z * o)

    def unit(self):
        return self * (1 / math.sqrt(self * self))


class Sphere:
    def __init__(self, centre, radius, shine=0):
        self.centre, self.radius, self.shine = centre, radius, shine

    def hit(self, origin, ray):
        to = self.centre - origin
        along = to * ray
        gap = self.radius**2 - (to * to - along**2)
        if gap > 0 and along > 0:
            return along - gap**0.5

    def normal(self, p):
        return (p - self.centre).unit()


class Floor:
    shine = 0.3

    def hit(self, origin, ray):
        return (-1 - origin.y) / ray.y if ray.y < 0 else None

    def normal(self, p):
        return V(y=1)


SCENE = (Sphere(V(0, 0, 4), 1, 0.4), Sphere(V(1.8, -0.5, 3.5), 0.5), Floor())
LIGHT = V(-1, 2, -1).unit()


def nearest(origin, ray):
    hits = [(t, thing) for thing in SCENE if (t := thing.hit(origin, ray)) is not None and t > 1e-6]
    return min(hits, key=lambda h: h[0], default=(math.inf, None))


def trace(origin, ray, depth=2):
    t, thing = nearest(origin, ray)
    if thing is None:
        return 0
    p = origin + ray * t
    n = thing.normal(p)
    light = 0 if nearest(p, LIGHT)[1] else max(0, n * LIGHT)
    if depth and thing.shine:
        light += thing.shine * (trace(p, ray - n * (2 * (ray * n)), depth - 1) - light)
    return light


for row in range(9):
    print(
        "".join(
            " .:-=+*#%@"[int(9.9 * trace(V(), V((col - 14) / 24, (4 - row) / 12, 1).unit()))] for col in range(32)
        ).rstrip()
    )
