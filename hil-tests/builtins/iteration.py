"""Iterators, generators and the builtins that consume them."""

from lib_report import fails, run, show


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, index):
        if index >= 3:
            raise IndexError
        return index * index


def stop(value):
    raise StopIteration(value)


def echo():
    try:
        received = yield 1
        while received:
            received = yield received * 2
    except KeyError as error:
        yield repr(error)
    finally:
        print("closed")
    return "done"


def delegate(source):
    yield (yield from source)


def stubborn():
    try:
        yield 1
    except GeneratorExit:
        yield 2


# Iterators
show(list(Squares()), list(reversed(Squares())), 4 in Squares(), list(iter([3, 2, 1].pop, 3)), next(iter(()), "end"))
fails(lambda: next(iter("")))
fails(lambda: next([]))
fails(lambda: iter(1))
fails(lambda: iter(1, 2))
fails(lambda: reversed({1}))


@run
def _():
    x = [1]
    i = iter(x)
    first = list(i)
    x.append(2)
    show(first, list(i), iter(i) is i)


@run
def _():
    x = [1, 2, 3, 4]
    show([x.remove(item) or item for item in x])


show([type(iter(x)).__name__ for x in ([], (), {}, set(), range(0), b"", "é")])
show(list(enumerate("aé", -1)), list(enumerate(iterable=[], start=1)), list(zip()))
show(list(zip("ab", range(5), [None] * 3)), list(zip(*[(1, "a"), (2, "b")])), list(map(pow, [2, 3], [3, 2, 1])))
show(list(filter(None, [0, "", "a", None, 2])))
fails(lambda: enumerate([], 1.0))
fails(lambda: list(zip([1], [], strict=True)))
fails(lambda: list(zip([], [], [1], strict=True)))
fails(lambda: map(abs))
fails(lambda: list(map(1, [1])))
fails(lambda: zip(1))
show(list(map(stop, [1])))
fails(lambda: next(map(stop, [1])))
fails(lambda: next(enumerate(map(stop, [2]))))
fails(lambda: next(zip(filter(stop, [3]))))

# Reductions
show(min(1, 1.0), max(1.0, 1), min("bA", key=str.lower), max([], default=None), max(3, 9, 4, key=lambda n: -n))
show(min([float("nan"), 1]))
fails(lambda: min([]))
fails(lambda: max(1))
fails(lambda: max())
fails(lambda: min(1, "a"))
fails(lambda: max(1, 2, default=0))
show(sum([]), sum([0.1] * 10), sum([[1], [2]], []), sum([True, 1j], start=2))
fails(lambda: sum(["a"]))
fails(lambda: sum(["a"], ""))
show(any([]), all([]), any(x > 1 for x in (1, 2)), all(["a", ""]))
fails(lambda: any(1))


# Generators
@run
def _():
    g = echo()
    show(next(g), g.send(4), g.throw(KeyError("k")), next(g, "end"), next(g, "still"))


@fails
def _():
    g = echo()
    next(g)
    g.send(0)


@run
def _():
    g = echo()
    next(g)
    g.close()
    g.close()
    show(list(g))


fails(lambda: echo().send(1))
fails(lambda: echo().throw(ValueError))


@fails
def _():
    g = echo()
    next(g)
    g.throw(ValueError, "v")


fails(lambda: echo().throw(1))


@fails
def _():
    g = stubborn()
    next(g)
    g.close()


fails(lambda: list(stop(n) for n in [1]))
show(list(delegate(echo())), list(delegate([1])), list(delegate(map(stop, [4]))))


@run
def _():
    g = delegate(echo())
    show(next(g), g.send(2), g.throw(KeyError(1)), g.close())


@fails
def _():
    g = delegate([1])
    next(g)
    g.send(1)
