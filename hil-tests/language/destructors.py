"""`__del__`, and the order in which things that are dropped together are finalized."""

import gc
from collections import deque, namedtuple


class Noisy:
    def __init__(self, name, kept=None):
        self.name = name
        self.kept = kept

    def __del__(self):
        print(self.name, end=" ")


def done(subject):
    print("-", subject)


def last_reference():
    first = second = Noisy("shared")
    del first
    print("still", end=" ")
    second = Noisy("new")
    Noisy("unnamed")
    print(second.name == "new", end=" ")


last_reference()
done("the last reference")


def variables(z, *rest, key):
    captured = Noisy("captured")
    y = Noisy("y")
    x = Noisy("x")
    y, x = Noisy("y2"), Noisy("x2")
    return (lambda: len(captured.name + x.name))() + len(y.name)


variables(Noisy("z"), Noisy("r1"), Noisy("r2"), key=Noisy("key"))
done("variables")


class Pair:
    def __init__(self):
        self.z = Noisy("z", Noisy("z.kept"))
        self.a = Noisy("a")


class Slotted:
    __slots__ = ("z", "a")

    def __init__(self):
        self.z = Noisy("z")
        self.a = Noisy("a")


def closure(a, z):
    return lambda: (a, z)


shared = Noisy("shared")
group = [Noisy(1), [shared, Noisy(2)], Noisy(3), shared]
del shared, group
done("lists")
group = (Noisy(1), (Noisy(2), Noisy(3)), 0)
group = {Noisy("k1"): Noisy("v1"), Noisy("k2"): Noisy("v2")}
group = deque([Noisy("d1"), Noisy("d2")])
group = Pair()
group = Slotted()
group = closure(Noisy("a"), Noisy("z"))
del group
done("tuples, dicts, deques, fields, slots and closures")


class Watcher:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print(f"{self.name}:{len(watched)},{len(table)}", end=" ")


watched = [Watcher(number) for number in range(8)]
table = {number: Watcher(letter) for number, letter in enumerate("abc")}
del watched[0]
del watched[:2]
watched[:2] = [Watcher(8)]
del watched[::2]
watched.clear()
del table[1]
table.clear()
done("a container is whole when its items go")


class Phoenix:
    def __del__(self):
        print("rising", end=" ")
        ashes.append(self)


ashes = []
Phoenix()
print(len(ashes), end=" ")
ashes.clear()
print(len(ashes), end=" ")
done("only once")


class Failing(Noisy):
    def __del__(self):
        super().__del__()
        raise ValueError(self.name)


Failing("failing", Noisy("kept"))
done("an exception is ignored")


class Port:
    def __init__(self, number):
        if number < 0:
            raise ValueError(number)
        self.number = number

    def __del__(self):
        print(getattr(self, "number", "unopened"), end=" ")


Port(1)
try:
    Port(-1)
except ValueError:
    print("handler", end=" ")
done("a constructor that fails")


class Point(namedtuple("Point", "x y")):
    def __del__(self):
        print(self.x, end=" ")


class Items(list):
    __del__ = lambda self: print(len(self), end=" ")  # noqa: E731


Point(1, 2)
Items([Noisy("item")])
done("subclasses of builtins")


def receiver():
    sent = yield
    del sent
    yield


receiving = receiver()
next(receiving)
receiving.send(Noisy("sent"))
done("what a generator is sent")


def ring():
    leaf, first, second = Noisy("leaf"), Noisy("first"), Noisy("second")
    first.kept, second.kept = second, (first, leaf)


gc.collect()
ring()
print("collecting", end=" ")
gc.collect()
done("cycles")


class Link:
    freed = 0

    def __init__(self, following):
        self.following = following

    def __del__(self):
        Link.freed += 1


chain = None
for _ in range(20_000):
    chain = Link(chain)
chain = None
print(Link.freed, end=" ")
done("a long chain")
