from dataclasses import dataclass
from collections import defaultdict


@dataclass
class Position:
    x: float
    y: float


@dataclass
class Velocity:
    dx: float = 0
    dy: float = 0


@dataclass
class Health:
    points: int = 3


class World:
    def __init__(self):
        self.stores = defaultdict(dict)
        self.next_id = 0

    def spawn(self, *components):
        self.next_id += 1
        for c in components:
            self.stores[type(c)][self.next_id] = c
        return self.next_id

    def query(self, *kinds):
        first, *others = [self.stores[k] for k in kinds]
        for entity in list(first):
            if all(entity in s for s in others):
                yield entity, [self.stores[k][entity] for k in kinds]

    def kill(self, entity):
        for store in self.stores.values():
            store.pop(entity, None)


def movement(world):
    for _, (p, v) in world.query(Position, Velocity):
        p.x += v.dx
        p.y += v.dy


def hazards(world):
    for entity, (p, h) in world.query(Position, Health):
        if p.y < 0:
            h.points -= 1
            if h.points <= 0:
                print("lost", entity, p)
                world.kill(entity)


w = World()
w.spawn(Position(0, 1), Velocity(dy=-0.75), Health(2))
w.spawn(Position(5, 5), Health())
w.spawn(Position(1, 1), Velocity(1, 1))
for tick in range(4):
    for system in (movement, hazards):
        system(w)
print({kind.__name__: store for kind, store in w.stores.items()})
