"""Binding arguments to parameters, and starred items."""

import functools


def attempt(action):
    try:
        print(action())
    except (TypeError, ValueError) as error:
        print(error)


def full(a, b=2, /, c=3, *rest, d, e=5, **more):
    return a, b, c, rest, d, e, more


print(full(1, d=4), full(1, 2, 3, 4, 5, d=6, a=7), full(1, c="c", e=None, d=[], z=0))
numbers, options = [1, 2, 3, 4], {"d": 1, "q": 2}
print(full(*numbers, **options), full(0, *numbers[:1], 9, *"ab", d=0, **{"e": 1}), full(*range(1), **options, r=3))


def three(a, b, c=0):
    return a, b, c


for count in range(2, 5):
    attempt(lambda: three(*numbers[:count]))
for action in (lambda: three(*numbers[:1]), lambda: three(1, *numbers[:1], b=2)):
    try:
        action()
    except TypeError:
        print("refused")
for keywords in ({"b": 1}, {"a": 1, "b": 2}, {"b": 1, "x": 2}, {}):
    attempt(lambda: three(0, **keywords))
attempt(lambda: three(*(n for n in (1, 2)), **dict(c=3)))


def forward(function, *arguments, **keywords):
    return function(*arguments, **keywords)


print(forward(three, "a", [1], c=1.5), forward(forward, three, 1, b=None), forward(max, 1, 2, key=lambda n: -n))


def edits(**keywords):
    keywords["extra"] = keywords.pop("a", 0) + 1
    return keywords


given = {"a": 1}
print(edits(**given), given, edits(), edits(z=1, y=2))


def gather(*items):
    return items, len(items), items[::-1], items[0] if items else None


print(gather(), gather(1), gather("a", 2.5, None), gather(*numbers))


def shrink(first, *rest):
    return first + shrink(*rest) if rest else first


print(shrink(1, 2, 3), shrink(*numbers), shrink("a", "b"))


def grow(n, *items):
    return items if n == 0 else grow(n - 1, n, *items)


print(grow(3))
first, *middle, last = range(5)
(a, b), [c, *d], e = "ab", (1,), {2: 3}
*start, end = "x"
print(first, middle, last, a, b, c, d, e, start, end)
print([*numbers, *"ab"], (*numbers, 0), {*numbers} == {1, 2, 3, 4}, {**options, "d": 0, **{1: 2}})
for head, *tail in [(1, 2, 3), (4,), [5, 6]]:
    print(head, tail, end="; ")
print(*numbers, sep="-", end="!\n")
print(list(zip(*[(1, "a"), (2, "b")])), list(zip(*[[1, 2], [3, 4]])), list(map(three, numbers, "ab")))


def two(items):
    a, b = items
    return b, a


def at_least_two(items):
    a, *_, b = items
    return b, a


for count in (1, 2, 3):
    attempt(lambda: two(numbers[:count]))
    attempt(lambda: two(iter(numbers[:count])))
    attempt(lambda: at_least_two(numbers[:count]))


def note(value):
    print(value, end=" ")
    return value


print(three(c=note(1), *note([2]), b=note(3)))
partial = functools.partial(full, 1, d=4)
print(partial(), partial(2, 3, d=5), functools.partial(partial, "b")(e=0))
path = ()
for n in range(3):
    path += (n,)
print(path, path + (1.5,), path * 2)


def extend(path, depth):
    return [path] if depth == 0 else extend(path + (0,), depth - 1) + extend(path + (1,), depth - 1)


print(extend((), 2))
