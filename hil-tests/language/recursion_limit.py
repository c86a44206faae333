"""`sys.setrecursionlimit` limits the depth of the program's frames."""

import sys


def deepest(n):
    try:
        return deepest(n + 1)
    except RecursionError:
        return n


def through_comprehension(n):
    try:
        return [through_comprehension(n + 1) for _ in (0,)][0]
    except RecursionError:
        return n


def walk(n):
    if n:
        yield from walk(n - 1)
    yield n


def lower(levels, limit):
    if levels:
        return lower(levels - 1, limit)
    sys.setrecursionlimit(limit)


print(deepest(1))
sys.setrecursionlimit(50)
print(deepest(1), through_comprehension(1), sys.getrecursionlimit())
for levels in (40, 60):
    try:
        for item in walk(levels):
            last = item
        print(last)
    except RecursionError as error:
        print(error)
print(deepest(1))
for limit in (5, 7, 0, 2**31, 20):
    try:
        lower(4, limit)
        print(deepest(1))
    except (RecursionError, ValueError, OverflowError) as error:
        print(repr(error))
