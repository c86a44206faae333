"""`collections`, `collections.abc`, `heapq` and `bisect`."""

import bisect
import heapq
from collections import ChainMap, Counter, OrderedDict, UserDict, UserList, defaultdict, deque, namedtuple
from collections.abc import Hashable, Iterable, KeysView, Mapping, MutableSet, Sequence

from lib_report import fails, run, show


Point = namedtuple("Point", "x y", defaults=[0])


class Upper(UserDict):
    def __setitem__(self, key, item):
        super().__setitem__(key.upper(), item)


class Bag(MutableSet):
    def __init__(self, items=()):
        self.items = list(dict.fromkeys(items))

    def __contains__(self, item):
        return item in self.items

    def __iter__(self):
        return iter(self.items)

    def __len__(self):
        return len(self.items)

    def add(self, item):
        if item not in self.items:
            self.items.append(item)

    def discard(self, item):
        if item in self.items:
            self.items.remove(item)


# deque
@run
def _():
    d = deque("abc", 4)
    d.append("d")
    d.appendleft("z")
    d.extend("ef")
    d.extendleft("g")
    d.rotate(-5)
    show(d, d[-1], d.maxlen, list(reversed(d)), d.index("e"), d.count("z"))


@run
def _():
    d = deque(range(6))
    d.rotate(2)
    d.insert(2, 9)
    del d[-2]
    d.remove(0)
    d[0] = 7
    d.reverse()
    d += d
    show(d.pop(), d.popleft(), d, d * 0, d.copy() == d, d < deque([9]))


show(deque([1], 0))
fails(lambda: deque().pop())
fails(lambda: deque().popleft())
fails(lambda: deque([1])[1])
fails(lambda: deque([1])[:1])
fails(lambda: deque([], -1))
fails(lambda: deque([1], 1).insert(0, 1))
fails(lambda: deque([1]).remove(2))
fails(lambda: deque([1]).index(2))


@fails
def _():
    d = deque([1, 2])
    [d.append(x) for x in d]


fails(lambda: deque() + [])

# Mappings
show(deque, type(Counter()), isinstance({}.keys(), KeysView), isinstance(int, Iterable))


@run
def _():
    d = defaultdict(list)
    d[1].append(2)
    d[0]
    show(d, d.get(5), 5 in d, d.copy(), d | {3: []})


fails(lambda: defaultdict()[1])
fails(lambda: defaultdict(1))


@run
def _():
    d = OrderedDict(a=1, b=2, c=3)
    d.move_to_end("a")
    d.move_to_end("c", last=False)
    show(
        d.popitem(last=False), d, d.keys(), list(reversed(d.items())), d == OrderedDict(a=1, b=2), d == {"a": 1, "b": 2}
    )


show(OrderedDict())
fails(lambda: OrderedDict().popitem())
fails(lambda: OrderedDict().move_to_end(1))


@run
def _():
    c = Counter("abracadabra")
    c.update(a=1)
    c.subtract("rrr")
    show(c, c["z"], c.most_common(2), c.total(), "".join(c.elements()), +c, -c)


show(Counter(), Counter(a=None, b=1))


@run
def _():
    a, b = Counter(a=3, b=1), Counter(a=1, b=2)
    show(a + b, a - b, a & b, a | b, a <= b, a == Counter(a=3, b=1, c=0))


@run
def _():
    m = ChainMap({"a": 1}, {"a": 2, "b": 3})
    m["c"] = 4
    show(m, m["a"], len(m), list(m.items()), m.parents, m.new_child().maps, m.get("z"), m.pop("a"), m["a"])


fails(lambda: ChainMap()["a"])
fails(lambda: ChainMap({}, {1: 2}).pop(1))


@run
def _():
    u = Upper({"a": 1}, b=2)
    u.update(c=3)
    u.setdefault("D", 4)
    show(u, len(u), "A" in u, u.get("a"), u == {"A": 1}, dict(u))


@run
def _():
    u = UserList([3, 1])
    u.append(2)
    u.sort()
    u += [0]
    show(u, u[1:], [9] + u, u == [1, 2, 3, 0], u < [2], list(u), type(u * 2).__name__)


# Named tuples
@run
def _():
    p = Point(1)
    show(
        p,
        p._replace(y="a"),
        p._asdict(),
        Point._make([3, 4]),
        Point._fields,
        Point._field_defaults,
        p == (1, 0),
        p + (2,),
        p[-1],
    )


fails(lambda: Point())
fails(lambda: Point(1, 2, 3))
fails(lambda: Point._make([1]))


@fails
def _():
    p = Point(1)
    p.x = 2


# Abstract containers
show(
    [
        (isinstance(x, Iterable), isinstance(x, Sequence), isinstance(x, Mapping), isinstance(x, Hashable))
        for x in (1, "", [], (), {}, set(), range(0), deque())
    ]
)
fails(lambda: Sequence())


@run
def _():
    b = c = Bag([1, 2])
    b ^= [2, 3]
    b |= [4]
    show(b is c, list(b), list(b & {1}), list({1, 9} - b), b == {1, 3, 4}, b.pop())


# heapq and bisect
@run
def _():
    h = [5, 1, 4, 1, 3, 9, 2]
    heapq.heapify(h)
    heapq.heappush(h, 0)
    show(list(h), heapq.heappop(h), heapq.heapreplace(h, 7), heapq.heappushpop(h, 6), h)


fails(lambda: heapq.heappop([]))
fails(lambda: heapq.heapreplace([], 1))
fails(lambda: heapq.heappush((), 1))
show(heapq.nsmallest(2, "bAaB", key=str.lower), heapq.nlargest(9, [1, 3, 2]), heapq.nlargest(-1, [1]))
show(list(heapq.merge([1, 4], [], (1.0, 2))), list(heapq.merge([3, 1], [2], reverse=True)))
show([(bisect.bisect_left([1, 2, 2, 3], x), bisect.bisect([1, 2, 2, 3], x)) for x in (0, 2, 2.5, 9)])
show(bisect.bisect([], 1), bisect.bisect(["a", "ccc"], 2, key=len))


@run
def _():
    x = [1, 3]
    bisect.insort(x, 2)
    bisect.insort_left(x, 1.0, 0, 1)
    show(x)


fails(lambda: bisect.bisect([1], 1, -1))
