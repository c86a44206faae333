"""The match statement."""

from collections import deque, namedtuple
from dataclasses import dataclass
from enum import Enum


class Colour(Enum):
    RED = 0
    BLUE = 1


@dataclass
class Point:
    x: int
    y: int


class Custom:
    __match_args__ = ("a", "b")

    def __init__(self, a):
        self.a = a


Pair = namedtuple("Pair", "left right")


def classify(value):
    match value:
        case None:
            return "none"
        case True | False:
            return "bool"
        case 0 | -1 | 2.5 | 1 + 2j:
            return "special"
        case int(n) if n > 100:
            return f"big {n}"
        case int() | float() as number:
            return f"number {number}"
        case "go" | b"go":
            return "go"
        case str(text):
            return text.upper()
        case Colour.RED:
            return "red"
        case Pair(left, right=0):
            return f"pair {left}"
        case []:
            return "empty"
        case [only]:
            return f"one {classify(only)}"
        case [Point(0, 0), *rest]:
            return f"origin and {rest}"
        case ("move", int(x), int(y)) | ("jump", int(y), int(x)):
            return f"move {x} {y}"
        case [first, *_, last]:
            return f"ends {first} {last}"
        case {"kind": "a", "size": size, **rest}:
            return f"a {size} {rest}"
        case {}:
            return "mapping"
        case Point(x, y) if x == y:
            return "diagonal"
        case Point(y=0):
            return "axis"
        case Custom(_, b):
            return f"both {b}"
        case Custom(a):
            return f"custom {a}"
        case _:
            return "other"


values = [
    None,
    True,
    0,
    0.0,
    1,
    101,
    2.5,
    1.5,
    1 + 2j,
    "go",
    b"go",
    "text",
    b"xy",
    bytearray(b"z"),
    Colour.RED,
    Colour.BLUE,
]
values += [
    Pair(1, 0),
    Pair(1, 2),
    [],
    (),
    (7,),
    range(3),
    deque([1, 2]),
    {1},
    Point(1, 1),
    Point(1, 0),
    Point(1, 2),
    Custom(3),
]
for value in values:
    print(classify(value), end="; ")
print(
    classify([Point(0, 0), Point(1, 1)]),
    classify(("move", 1, 2)),
    classify(["jump", 1, 2]),
    classify(("move", "a", 2)),
    classify([["go"]]),
)
print(classify({"kind": "a", "size": 1, "more": 2}), classify({"kind": "b"}), classify(iter([1])))


def guard_binds(value):
    n = "unset"
    match value:
        case [n, 1] if n > 5:
            return "taken"
        case [n, 2, 3]:
            return "longer"
    return n


print(guard_binds([1, 1]), guard_binds([9, 1]), guard_binds([1, 2]))


def subject():
    print("once")
    return 3, "x"


match subject():
    case (1, _):
        print("no")
    case (n, str() as text) if n > 2:
        print(n, text)
for command in ["add 1 2", "neg 3", "quit", "", "sum 1 2 3"]:
    match command.split():
        case ["add", a, b]:
            print(int(a) + int(b))
        case ["quit" | "exit"]:
            continue
        case [("neg" | "sum") as name, *numbers]:
            print(name, numbers)
        case _:
            print("?")
