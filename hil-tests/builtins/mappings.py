"""`dict`, its views, `set` and `frozenset`."""

from lib_report import fails, run, show


class Colliding:
    def __init__(self, number):
        self.number = number

    def __hash__(self):
        return 1

    def __eq__(self, other):
        return self.number == other.number


def churned():
    table = {n: n for n in range(40)}
    for n in range(200):
        table[n + 40] = table.pop(n)
    return list(table.items())[::13]


# Dicts
show({1: "a", 1.0: "b", True: "c"}, dict([(1, 2), "ab"], k=3), dict.fromkeys("aba"), {**{1: 2}, 1: 3})
show({1: 2} | {0: 1, 1: 4}, {1: 2, 3: 4} == {3: 4, 1: 2.0}, churned(), len({Colliding(n % 5): n for n in range(20)}))


@run
def _():
    d = {"a": 1, "b": 2}
    del d["a"]
    d["a"] = 3
    d.update({"c": 4}, b=5)
    d |= [("e", 6)]
    show(d.popitem(), d.pop("x", None), d.setdefault("f"), d.get("z", 0), list(reversed(d)), d)


@run
def _():
    d = {}
    d[1] = d
    show(d)


@run
def _():
    d = {(1, "a"): 1, None: 2, frozenset([1]): 3}
    show(d[1, "a"], d[None], d[frozenset([1])])


fails(lambda: {}[1])
fails(lambda: {"a": 1}["é"])
fails(lambda: {1: 2}[1, 2])
fails(lambda: {}.pop(()))
fails(lambda: {}.popitem())
fails(lambda: {[]: 1})
fails(lambda: [] in {})
fails(lambda: dict([1]))
fails(lambda: dict(["abc"]))
fails(lambda: dict(1))
fails(lambda: dict({}, {}))
fails(lambda: {} < {})
fails(lambda: {} | [])
fails(lambda: {**[]})
fails(lambda: {}.get())


@fails
def _():
    d = {1: 1}
    [d.setdefault(key + 1) for key in d]


@fails
def _():
    d = {1: 1, 2: 2}
    [d.pop(key) for key in d]


# Views
@run
def _():
    d = {1: 2}
    keys, values, items = d.keys(), d.values(), d.items()
    d[3] = 4
    show(
        keys, values, items, len(keys), 4 in values, (3, 4) in items, (3, 5) in items, 3 in items, list(reversed(items))
    )


show({1: 2, 3: 4}.keys() & [3], {1: 2}.keys() | {5}, [1, 2] - {1: 2}.keys(), {1: 2}.items() ^ {(1, 2)})
show({1: 2}.keys() == {1}, {1: 2}.keys() < {1, 2}, {1: 2}.keys().isdisjoint([2]))
fails(lambda: hash({}.keys()))
fails(lambda: {1: 2}.keys()[0])

# Sets
show(set(), frozenset(), {1, 1.0, True}, frozenset([2]), {1, 2} | {3}, {1, 2} & frozenset([2]))
show(frozenset([1, 2]) - {1}, {1, 2} ^ {2, 3}, {1}.union([2], (3,)), {1, 2}.intersection(range(2), [1]))
show({1, 2}.difference())
show([(a <= b, a < b, a == b, a >= b, a.isdisjoint(b)) for a in (set(), {1}, {1, 2}) for b in ({1}, {3})])
show({1}.issubset([1, 2]), {1} in {frozenset([1])}, hash(frozenset([1, 2])), sorted(set("abéa")))


@run
def _():
    s = {1, 2, 3}
    s.add(4)
    s.discard(9)
    s.remove(1)
    s |= {5}
    s -= {2}
    s ^= {3, 6}
    s &= {4, 5, 6}
    s.symmetric_difference_update([4, 4])
    show(s.pop(), s)


@run
def _():
    s = {1, 2}
    s -= s
    show(s)


@run
def _():
    s = {1, 2}
    s ^= s
    show(s)


fails(lambda: set().pop())
fails(lambda: {1}.remove(2))
fails(lambda: {[]})
fails(lambda: {{1}})
fails(lambda: {1} | [1])
fails(lambda: {1} <= [1])
fails(lambda: set(1))
fails(lambda: {1}[0])
fails(lambda: frozenset().add(1))
fails(lambda: frozenset(a=1))


@fails
def _():
    s = {1}
    [s.add(item + 1) for item in s]
