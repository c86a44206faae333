"""`list`, `tuple`, `range` and `slice`."""

from lib_report import fails, run, show

NAN = float("nan")
BOUNDS = [slice(a, b, c) for a in (None, -9, 1, -2) for b in (None, 0, 9) for c in (None, 2, -1)]


def without(bounds):
    items = list(range(5))
    del items[bounds]
    return items


# Lists
show([list(range(5))[bounds] for bounds in BOUNDS], [without(bounds) for bounds in BOUNDS])
show([bounds.indices(5) for bounds in BOUNDS])


@run
def _():
    x = [1, 2, 3]
    x[1:1] = "ab"
    x[::2] = (7, 8, 9)
    x[9:] = x
    x[3:1] = [0]
    show(x)


@run
def _():
    x = [1, 2]
    x.insert(-9, 0)
    x.insert(9, 3)
    x.extend(x)
    x.remove(1)
    x *= 2
    x += range(2)
    show(x.pop(), x.pop(-3), x)


@run
def _():
    x = [1]
    x.append(x)
    show(x)


show([1, 1.0, True].count(1), [1, 2, 1].index(1, -2), [[]] * 2, [1] * -1, [1, 2] < [1, 2, 0], [1] == (1,))
show([NAN] == [1.0], NAN in [NAN])
fails(lambda: [1][1])
fails(lambda: [1][-2])
fails(lambda: [1]["a"])
fails(lambda: [].pop())
fails(lambda: [1].pop(1))
fails(lambda: [1].remove(2))
fails(lambda: ["a"].index("b"))
fails(lambda: [1] + (1,))
fails(lambda: [1] * 1.5)
fails(lambda: [1] < ["a"])
fails(lambda: hash([]))
fails(lambda: list(1))
fails(lambda: [].append())
fails(lambda: [].pop(1, 2))
fails(lambda: list.append(1, 2))


@fails
def _():
    x = [1]
    x[1] = 0


@fails
def _():
    x = [1]
    del x[1]


@fails
def _():
    x = [1, 2]
    x[::2] = []


@fails
def _():
    x = [1]
    x[:] = 1


# Sorting
show(sorted("bAaB", key=str.lower), sorted("bAaB", key=str.lower, reverse=True), sorted([2, 1.5, True]), sorted([]))
show(sorted((n * 37 % 101 for n in range(101))) == list(range(101)), sorted([(1, "b"), (1, "a"), (0, "c")]))
fails(lambda: sorted([1, "a"]))
fails(lambda: sorted([None, None]))


@fails
def _():
    x = [2, 1]
    x.sort(key=lambda n: x.append(n) or n)


# Tuples
show((), (1,), (1, "a") + (2.5,), (1, "a") * 2, (1, "a", 2.5)[::-1], tuple("aé"), (1, 2) < (1, 2, 3))
show((1, "a") == (1.0, "a"), tuple([1, 2]) == (1, 2), hash((1, (2.5, 3))), (1, 2, 1).index(1, 1))
show((None, 1).count(None))
fails(lambda: tuple([1])[1])
fails(lambda: (1,).index(2))
fails(lambda: (1,) + [1])
fails(lambda: hash((1, [])))
fails(lambda: (1, 2) < (1, "a"))


@fails
def _():
    x = (1,)
    x[0] = 2


@fails
def _():
    x = (1,)
    del x[0]


# Unpacking
@run
def _():
    a, *b, c = "wxyz"
    show(a, b, c)


@run
def _():
    *a, b = range(1)
    show(a, b)


show([*"ab", *(1,)])


@fails
def _():
    a, b = [1]


@fails
def _():
    a, b = range(3)


@fails
def _():
    a, *b, c = [1]


@fails
def _():
    a, b = 1


# Ranges and slices
show([range(2, 20, 3)[bounds] for bounds in BOUNDS])
show(
    [
        (list(r), len(r), bool(r), list(reversed(r)), 4 in r)
        for r in (range(0), range(5, 0), range(6, -1, -2), range(2**63 - 2, 2**63 - 1, 5))
    ]
)
show(range(0) == range(3, 1), range(1, 2, 5) == range(1, 2), range(9)[-1], range(1, 9, 2).index(5), 2.0 in range(3))
show(range(3).count(3))
fails(lambda: range(1, 2, 0))
fails(lambda: range(1.0))
fails(lambda: range())
fails(lambda: range(2)[2])
fails(lambda: range(2).index(2))
show(slice(1), slice("a", None, 2.5).step, slice(1, 2) == slice(1, 2, None))
fails(lambda: slice(1).indices(-1))
fails(lambda: hash(slice(1)))
