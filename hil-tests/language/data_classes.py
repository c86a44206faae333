"""Dataclasses and named tuples."""

from collections import namedtuple
from dataclasses import (
    KW_ONLY,
    FrozenInstanceError,
    InitVar,
    asdict,
    astuple,
    dataclass,
    field,
    fields,
    is_dataclass,
    replace,
)
from typing import ClassVar, NamedTuple, Optional


@dataclass(order=True, frozen=True)
class Point:
    x: int
    y: float = 0
    label: str = field(default="", compare=False, repr=False)
    made: ClassVar[int] = 0


p = Point(1, label="p")
print(
    p,
    p == Point(1, 0.0),
    p < Point(1, 1),
    p == (1, 0),
    {p: 1}[Point(1)],
    replace(p, y=2.5),
    Point.y,
    sorted([Point(2), p]),
)
try:
    p.x = 2
except FrozenInstanceError as error:
    print(error)


@dataclass
class Job:
    name: str
    scale: InitVar[int] = 1
    tags: list[str] = field(default_factory=list)
    _: KW_ONLY
    origin: Optional[Point] = None
    size: int = field(init=False)

    def __post_init__(self, scale):
        self.size = len(self.name) * scale


@dataclass
class Urgent(Job):
    deadline: float = 1.5
    name: str = "urgent"


a, b = Job("a", 3, origin=p), Job("b")
a.tags.append("t")
print(a, b, Urgent(), Urgent("u", 2, [], 9) == Urgent("u", 2, [], 9), Job("u") == Urgent("u"))
print(asdict(a), astuple(p), [each.name for each in fields(Job)], is_dataclass(a), is_dataclass(Job), is_dataclass(1))
try:
    hash(a)
except TypeError as error:
    print(error)


@dataclass(slots=True)
class Node:
    value: int
    next: "Node | None" = None


chain = Node(1, Node(2, Node(3)))
print(chain, chain == Node(1, Node(2, Node(3))), chain != Node(1))


@dataclass(frozen=True)
class Scaled:
    raw: int
    volts: float = field(init=False)

    def __post_init__(self):
        object.__setattr__(self, "volts", self.raw / 4)


print(Scaled(2))


@dataclass(eq=False, repr=False)
class Plain:
    n: int = 1

    def __repr__(self):
        return "plain"


print(Plain(), Plain() == Plain(), len({Plain(), Plain()}))


class Sample(NamedTuple):
    """One reading."""

    time: int
    value: float = 0.5

    def doubled(self):
        return self._replace(value=self.value * 2)

    @property
    def late(self):
        return self.time > 5

    @classmethod
    def zero(cls):
        return cls(0, 0.0)


s = Sample(7)
time, value = s
print(
    s,
    s.doubled(),
    s.late,
    Sample.zero(),
    s[0],
    s[-1],
    s[:1],
    len(s),
    s == (7, 0.5),
    s + (1,),
    hash(s) == hash((7, 0.5)),
)
print(
    s._asdict(),
    Sample._fields,
    Sample._field_defaults,
    Sample._make([1, 2]),
    isinstance(s, tuple),
    list(s),
    "%d %s" % s,
    max(s, Sample(8)),
)
Pair = namedtuple("Pair", "left, right", defaults=[None])


class Tree(namedtuple("Tree", ["value", "children"])):
    def total(self):
        return self.value + sum(child.total() for child in self.children)


print(Pair(1), Pair(right="r", left=[1]), Pair(*"ab"), Tree(1, [Tree(2, []), Tree(3, [Tree(4, [])])]).total())
cells = None
for n in range(3):
    cells = Pair(n, cells)
print(cells, cells.right.left)
try:
    s.time = 1
except AttributeError as error:
    print(error)
