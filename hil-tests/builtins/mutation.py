"""Containers that are changed while one of their methods is at work."""

from lib_report import fails, run, show


class Meddler:
    """Runs its action whenever a container compares, hashes, shows or indexes with it."""

    def __init__(self, action, answer=False):
        self.action = action
        self.answer = answer

    def __eq__(self, other):
        self.action()
        return self.answer

    __lt__ = __eq__

    def __hash__(self):
        return 1

    def __index__(self):
        self.action()
        return 1

    def __repr__(self):
        self.action()
        return "meddler"


def draining(container, items):
    container.clear()
    yield from items


@run
def _():
    x = []
    x += [Meddler(x.clear), 1, 2]
    show(2 in x, x)


@run
def _():
    x = []
    x += [Meddler(x.clear, True), 1]
    show(x.remove(1), x)


@run
def _():
    x = []
    x += [Meddler(x.clear), 1]
    show(x.count(1), x)


@run
def _():
    x = []
    x += [Meddler(x.clear), 1]
    show(repr(x))


@run
def _():
    x = []
    x += [Meddler(x.clear, True), 1]
    show(x == [0, 1])


@fails
def _():
    x = [1, 2]
    x[Meddler(x.clear)]


@fails
def _():
    x = [1, 2]
    x[Meddler(x.clear)] = 0


@run
def _():
    x = [1, 2, 3]
    show(x[Meddler(x.clear) :])


@fails
def _():
    x = [1, 2]
    x.pop(Meddler(x.clear))


@run
def _():
    x = [1, 2]
    x.insert(Meddler(x.clear), 5)
    show(x)


@run
def _():
    x = [1, 2]
    x.extend(draining(x, [7]))
    show(x)


@run
def _():
    x = [1, 2]
    show(x * Meddler(x.clear))


@run
def _():
    x = []
    x += [Meddler(x.clear), Meddler(x.clear)]
    x.sort()
    show(len(x))


@run
def _():
    x = [1, 2, 3]
    show([x.clear() or item for item in reversed(x)])


@run
def _():
    d = {}
    d[Meddler(d.clear)] = 1
    show(1 in d, len(d))


@run
def _():
    d = {}
    d[Meddler(d.clear, True)] = 1
    show(d.get(1), len(d))


@run
def _():
    d = {}
    d[Meddler(d.clear)] = 1
    d[1] = 2
    show(d)


@run
def _():
    d = {1: 2}
    d.update(draining(d, [(3, 4)]))
    show(d)


@fails
def _():
    d = {1: 2, 3: 4}
    [d.clear() for _ in d.items()]


@run
def _():
    s = set()
    s.add(Meddler(s.clear))
    show(1 in s, len(s))


@run
def _():
    s = set()
    s.add(Meddler(s.clear, True))
    s.discard(1)
    show(s)


@run
def _():
    s = {1, 2}
    s.update(draining(s, [3]))
    show(s)


@fails
def _():
    b = bytearray(b"ab")
    b[Meddler(b.clear)]


@run
def _():
    b = bytearray(b"ab")
    b.append(Meddler(b.clear))
    show(b)


@run
def _():
    b = bytearray(b"ab")
    b.extend(draining(b, [1]))
    show(b)


@run
def _():
    b = bytearray(b"abc")
    show(b[Meddler(b.clear) :])


@run
def _():
    b = bytearray(b"abc")
    show([b.pop() for _ in b])
