"""`itertools`, `functools` and `operator`."""

import operator
from functools import cache, cached_property, cmp_to_key, lru_cache, partial, reduce, total_ordering, wraps
from itertools import (
    accumulate,
    chain,
    combinations,
    combinations_with_replacement,
    compress,
    count,
    cycle,
    dropwhile,
    filterfalse,
    groupby,
    islice,
    pairwise,
    permutations,
    product,
    repeat,
    starmap,
    takewhile,
    tee,
    zip_longest,
)

from lib_report import fails, run, show


@lru_cache(maxsize=2)
def double(x):
    return x * 2


@cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def traced(function):
    @wraps(function)
    def wrapper(*arguments, **keywords):
        return arguments, keywords, function(*arguments, **keywords)

    return wrapper


@traced
def scale(x, factor=2):
    """Scales."""
    return x * factor


@total_ordering
class Level:
    def __init__(self, number):
        self.number = number

    def __eq__(self, other):
        return self.number == other.number

    def __lt__(self, other):
        return self.number < other.number

    @cached_property
    def square(self):
        print("computed")
        return self.number**2


# itertools
show(list(islice(count(1, 0.5), 3)), list(islice(cycle("aé"), 5)), list(cycle([])), list(repeat(1, -1)), count(2, 3))
show(repeat("a", 2))
fails(lambda: count("a"))
show(list(islice("abcdef", 1, None, 2)), list(islice("ab", 5, 2)))


@run
def _():
    i = iter(range(9))
    show(list(islice(i, 1, 6, 3)), next(i))


fails(lambda: islice("a", -1))
fails(lambda: islice("a", -1, 1))
fails(lambda: islice("a", 0, 1, 0))
show(list(chain([1], (), "a")), list(chain.from_iterable(["ab", ""])), list(zip_longest("ab", [1], fillvalue=0)))
show(list(zip_longest()), list(pairwise("abc")), list(pairwise([])), list(starmap(pow, [(2, 3)])))
fails(lambda: list(chain(1)))
show(list(accumulate([1, 2, 3])), list(accumulate([], initial=5)), list(accumulate([2, 1, 3], max)))
show(list(compress("abc", [1, 0])), list(takewhile(bool, [1, 0, 1])), list(dropwhile(bool, [1, 0, 1])))
show(list(filterfalse(None, [1, 0])))
show([(key, "".join(group)) for key, group in groupby("aAbcC", str.lower)])
show([list(group) for _, group in list(groupby("aab"))])


@run
def _():
    a, b = tee(iter([1, 2]))
    show(next(a), list(b), list(a))


fails(lambda: tee([], -1))
show(list(product("ab", [1, 2])), list(product()), list(product([0, 1], repeat=2)), list(product("a", [])))
show([list(permutations(range(3), r)) for r in (0, 2, 4)], list(combinations("abc", 2)))
show(list(combinations_with_replacement("ab", 2)))
fails(lambda: combinations("a", -1))
fails(lambda: product("a", repeat=-1))

# functools
show(reduce(operator.sub, [9, 1, 2]), reduce(max, [], None))
fails(lambda: reduce(max, []))
fails(lambda: reduce(max, 1))


@run
def _():
    p = partial(int, base=2)
    show(p("11"), p("11", base=3), p.args, p.keywords, p)


show(partial(partial(pow, 2), 3)())
fails(lambda: partial(1))
show([double(x) for x in (1, 2, 1, 3, 2)], double.cache_info(), double.cache_clear(), double.cache_info().currsize)
show(fibonacci(80))
fails(lambda: double([]))
show(scale(1, factor=3), scale.__name__, scale.__doc__, scale.__wrapped__(4))
show(sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a)))


@run
def _():
    a, b = Level(1), Level(2)
    show(a <= b, a > b, a >= a, b.square, b.square)


# operator
show(
    [
        f(-7, 2)
        for f in (
            operator.add,
            operator.floordiv,
            operator.mod,
            operator.truediv,
            operator.rshift,
            operator.xor,
            operator.le,
            operator.ne,
        )
    ]
)
show(operator.not_([]), operator.index(True), operator.concat([1], [2]), operator.countOf("aba", "a"))
show(operator.iadd([1], "a"))
show(operator.itemgetter(1, 0)((1, "a")), operator.attrgetter("real", "imag.real")(2j))
show(operator.methodcaller("split", ",", maxsplit=1)("a,b,c"), operator.itemgetter("k"))
fails(lambda: operator.indexOf([1], 2))
fails(lambda: operator.index(1.0))
fails(lambda: operator.concat(1, 2))
