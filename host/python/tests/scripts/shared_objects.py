"""Identity, aliasing and cycles, and changes on both sides of an RPC."""

import math
import random
import struct
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from xc import kernel, portable, rpc

HEADER = struct.Struct("<HB")
calls = 0


class Node:
    made = 0

    def __init__(self, name, following=None):
        self.name, self.following, self.__hits = name, following, 0

    @portable
    def hit(self):
        self.__hits += 1
        Node.made += 1
        return self.__hits

    @property
    def title(self):
        return self.name.upper()


@dataclass
class Batch:
    label: str
    values: list = field(default_factory=list)


class Run:
    def __init__(self):
        self.first = self.second = [1]
        self.table = {"a": [0.5]}
        self.seen, self.frame = set(), bytearray(4)
        self.limit, self.latest = 1, None
        self.queue = []
        self.sizes = {PurePosixPath("/a"): 1, PurePosixPath("/b"): 2}

    def look(self, note):
        print(note, self.first, self.table, sorted(self.seen), bytes(self.frame), self.latest)

    def adjust(self):
        self.limit = 2.5
        self.first.append(7)
        self.queue.append("go")

    @rpc(flags={"async"})
    def log(self, *items, **named):
        print("log", items, named, self.first)

    def fetch(self, count) -> Batch:
        return Batch("fetched", [count] * count)

    @kernel
    def run(self):
        global calls
        calls += 1
        self.first.append(2)
        self.table["a"][0] += 1
        self.seen.add(self.second[-1])
        HEADER.pack_into(self.frame, 0, 513, 9)
        self.latest = made = [Batch("new")]
        self.look("one")
        made[0].values.append(3)
        self.first[0] = 5
        self.log(1, "b", scale=math.pi)
        self.look("two")
        self.adjust()
        print(self.limit, self.second, self.queue, self.first is self.second)
        return replace(self.fetch(2), label="renamed"), [size for path, size in self.sizes.items() if str(path) == "/b"]


run = Run()
print(run.run(), calls, run.first is run.second, run.latest)

ring = Node("a")
ring.following = Node("b", ring)
chain = None
for number in range(3000):
    chain = Node(str(number), chain)


@kernel
def walk(node, steps, visit):
    for _ in range(steps):
        visit(node)
        node = node.following or node
    return node, node.title, node.hit()


node, title, hits = walk(ring, 4, portable(lambda node: node.hit()))
print(node is ring, title, hits, Node.made)
print(walk(chain, 2999, Node.hit)[1:], Node.made)


def counter():
    count = 0

    @kernel
    def advance(step=[2]):
        nonlocal count
        count += step[0]
        step[0] += 1
        return count, random.randrange(100)

    return advance


advance = counter()
random.seed(4)
print(advance(), advance(), random.randrange(100))


class Tripped(Exception):
    def __init__(self, level):
        super().__init__(f"tripped at {level}")
        self.level = level


def opens(name) -> str:
    raise FileNotFoundError(2, "No such file", name)


@kernel
def guarded():
    try:
        opens("gain.txt")
    except Exception as error:
        print(type(error).__name__, error)
        raise Tripped(1.5) from error


try:
    guarded()
except Tripped as error:
    print(error, error.level, repr(error.__cause__))
