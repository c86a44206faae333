# test: every processor
# An address stands for its object, so it must not go to another while CPython would still hold the first.
import json
import pprint
from collections import OrderedDict, deque
from types import SimpleNamespace


class Point:
    def __init__(self, number):
        self.number, self.items = number, [3]

    def __repr__(self):
        return str([self.number] + self.items) + str({1: {2: self.number}}) + str({self.number})


class Holder:
    def __init__(self, first, second):
        self.first, self.second = first, second


def variables(number):
    first, point = [number], Point(number)
    before = id(first), id(point)
    second, other = [number + 1], Point(number)
    return before[0] == id(second), before[1] == id(other)


def contents(number):
    points = [Point(step) for step in range(number)]
    holder = Holder(Point(1), Point(2))
    seen = {id(point) for point in points} | {id(holder.first), id(holder.second)}
    return len(seen), any(id(Point(step)) in seen for step in range(5))


def suspended(number):
    point = Point(number)
    known = id(point)
    yield False
    yield known == id(Point(number))


def several(point):
    return [point for _ in range(point.number)] if point.number > 1 else [point, point]


def shown(number):
    point = Point(number)
    print(several(point))
    print([point, point], {0: point}, {0: point}.values(), deque([point]), OrderedDict(a=point))
    print(SimpleNamespace(a=point), pprint.pformat([point, [point]]))
    print(json.dumps([point, {"a": point}], default=lambda it: {"point": [it.number, [0]]}))


for number in range(1, 3):
    print(variables(number), contents(number), list(suspended(number)))
    shown(number)
kept = Point(7)
known = id(kept)
print(known == id(Point(8)))
