"""Whatever holds a generator lets go of it when CPython does."""

import collections, dataclasses, itertools, functools


def source(name):
    try:
        yield 1
        yield 2
    finally:
        print("closed", name)


def started(name):
    made = source(name)
    next(made)
    return made


@dataclasses.dataclass
class Holder:
    g: object
    n: int = 0

    def m(self):
        print("m")

    @property
    def p(self):
        print("p")
        return 1

    def __add__(self, o):
        print("add")
        return 1


class Ignoring:
    def __init__(self, g):
        print("init")


class Unread:
    def __init__(self):
        self.g = started("unread")


def ignore(g):
    print("ignore")


def deletes(g):
    del g
    print("deleted")


def star(*a, **k):
    print("star")


def main():
    Holder(started(1)).m()
    print(1)
    print(Holder(started(2)).p)
    Holder(started(3)) + Holder(started(3))
    print(3)
    Ignoring(started(4))
    print(4)
    u = Unread()
    print(5)
    u = None
    print(5)
    ignore(started(6))
    print(6)
    deletes(started(7))
    print(7)
    star(started(8))
    star(k=started(8))
    print(8)
    star(*[started(9)])
    print(9)
    match started(10):
        case int():
            print("int")
        case _:
            print("other")
    print(10)
    match [started(11), 1]:
        case [_, 1]:
            print("list")
    print(11)
    if w := started(12):
        print("walrus")
    del w
    print(12)
    q = collections.deque([started(13)], maxlen=1)
    print("q")
    q.append(started(131))
    print(13)
    q.clear()
    print(13)
    d = {1: started(14)}
    d.pop(1)
    print(14)
    d[2] = started(141)
    del d[2]
    print(14)
    d[1] = started(142)
    d.clear()
    print(14)
    held = [started(15), started(151)]
    held.pop()
    print(15)
    del held[0]
    print(15)
    print(list(itertools.islice(source(16), 1)))
    print(16)
    for x in itertools.chain(source(17), source(171)):
        print(x)
        break
    print(17)
    p = functools.partial(ignore, started(18))
    p()
    print("p")
    del p
    print(18)
    a, *_ = source(19)
    print(19)
    print(1 in source(20))
    print(20)
    try:
        raise ValueError(started(21))
    except ValueError as e:
        print("handler")
    print(21)
    try:
        raise ValueError(started(22))
    except ValueError:
        print("handler")
    print(22)
    try:
        (a,) = source(23)
    except ValueError:
        pass
    print(23)
    started(24) and print("and")
    t = (started(25), 1)[1]
    print(25)

    def defaulted(g=started(26)):
        print("defaulted")

    defaulted()
    print("x")
    del defaulted
    print(26)
    m = Holder(started(27)).m
    print("bound")
    m()
    del m
    print(27)
    for i, x in zip(range(1), source(28)):
        print(x)
    else:
        print("else")
    while (z := next(source(29), 0)) == 0:
        pass
    print(29)
    s = {started(30)}
    s.pop()
    print(30)
    g = h = started(31)
    del g
    print("one")
    del h
    print(31)


main()
top = started(40)
print("top")
top = None
print(40)
for x in source(41):
    print(x)
    break
print(41)
tmp = [next(each) for each in [source(42)]]
print(42)
