"""`copy` and `SimpleNamespace`."""

import array
import random
from collections import Counter, OrderedDict, UserDict, defaultdict, deque, namedtuple
from copy import copy, deepcopy
from dataclasses import asdict, dataclass, field
from enum import Enum
from fractions import Fraction
from pprint import pprint
from types import SimpleNamespace

from lib_report import fails, show

row = [1, 2]
grid = [row, row]
shallow, deep = copy(grid), deepcopy(grid)
deep[0].append(3)
show(grid, deep, shallow is grid, shallow[0] is row, deep[0] is deep[1], deepcopy(grid))
ring = [1.5]
ring.append(ring)
other = deepcopy(ring)
show(other, other[1] is other, other is ring)

Point = namedtuple("Point", "x tags")
Colour = Enum("Colour", "RED")


def both(subject):
    show(copy(subject), deepcopy(subject), copy(subject) is subject, deepcopy(subject) == subject)


both({"a": [1], (1, 2): [2]})
both({1, 2})
both(bytearray(b"ab"))
both(array.array("h", [1]))
both(deque([[1]], 3))
both(defaultdict(list, a=[1]))
both(OrderedDict(a=[1]))
both(UserDict(a=[1]))
both(Counter("aab"))
both(Point(1, ["a"]))
both(Colour.RED)
both(Fraction(1, 3))
both(int)
show(deepcopy((row, "a", None))[0] is row, deepcopy(tuple(grid))[0] is row, deepcopy(frozenset([1])))
fails(lambda: deepcopy(x for x in row))


class Node:
    def __init__(self, name):
        self.name = name
        self.links = []
        self.report = self.describe

    def describe(self):
        return self.name


first, second = Node("first"), Node("second")
first.links += [second, second]
second.links.append(first)
second.weight = 2
twin = deepcopy(first)
twin.name = "twin"
show(twin.links[0] is twin.links[1], twin.links[0].links[0] is twin, twin.links[0] is second, twin.report())
show(hasattr(twin, "weight"), twin.links[0].weight, copy(first).links is first.links, list(vars(first)))


class Driver:
    def __init__(self, bus, settings):
        self.bus = bus
        self.settings = settings

    def __copy__(self):
        return Driver(None, self.settings)

    def __deepcopy__(self, memo):
        result = memo[id(self)] = Driver(self.bus, None)
        result.settings = deepcopy(self.settings, memo)
        return result


driver = Driver(bytearray(1), {"row": row})
driver.settings["owner"] = driver
one, again, its_row = deepcopy((driver, driver, row))
show(one is again, one.bus is driver.bus, one.settings["owner"] is one, one.settings["row"] is its_row)
show(copy(driver).bus)
memo = {}
pair = [0.5]
show(deepcopy(pair, memo) is deepcopy(pair, memo), deepcopy(first, {id(second): second}).links[0] is second)


class Stack(list):
    __slots__ = ("limit",)


@dataclass(frozen=True, slots=True)
class Sample:
    values: list = field(default_factory=list)
    origin: object = None


stack, source = Stack([[1]]), random.Random(1)
stack.limit = [4]
show(deepcopy(stack), deepcopy(stack).limit, deepcopy(stack)[0] is stack[0], copy(stack).pop(), stack)
show(deepcopy(Sample([1])), deepcopy(source).random() == copy(source).random() == source.random())
show(asdict(Sample([1], Node("held")))["origin"].name, deepcopy(ValueError("bad", [1])))

options = SimpleNamespace(rate=9600, name="uart")
options.bits = [8]
show(options, options.rate + 1, options.name.upper(), vars(options), deepcopy(options) == options)
show(SimpleNamespace(**{"a": 1}) == SimpleNamespace(a=1), SimpleNamespace())
pprint(options, width=30)
del options.bits
options.itself = options
show(options)


class Cached:
    def __init__(self):
        self.rows, self.cache = [[1]], {"stale": 1}

    def __getstate__(self):
        return {"rows": self.rows}


class Restored(Cached):
    def __setstate__(self, state):
        self.rows, self.cache = state["rows"], {}


cached = Cached()
show(hasattr(copy(cached), "cache"), copy(cached).rows is cached.rows, deepcopy(cached).rows is cached.rows)
show(deepcopy(Restored()).cache, deepcopy(Restored()).rows)
