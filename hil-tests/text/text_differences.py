"""Dynamic programming over words, with wrapped output."""

import string
from functools import lru_cache

OLD = "The pump starts when the level is low, and stops when it is high."
NEW = "The main pump starts when the level is very low; it stops when high!"


def words(text):
    return text.translate(str.maketrans("", "", string.punctuation)).casefold().split()


def diff(a, b):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in reversed(range(len(a))):
        for j in range(len(b) - 1, -1, -1):
            table[i][j] = table[i + 1][j + 1] + 1 if a[i] == b[j] else max(table[i + 1][j], table[i][j + 1])
    i = j = 0
    while i < len(a) and j < len(b):
        if a[i] == b[j]:
            yield " ", a[i]
            i, j = i + 1, j + 1
        elif table[i + 1][j] >= table[i][j + 1]:
            yield "-", a[i]
            i += 1
        else:
            yield "+", b[j]
            j += 1
    yield from (("-", w) for w in a[i:])
    yield from (("+", w) for w in b[j:])


def distance(s, t):
    @lru_cache(None)
    def d(i, j):
        if not i or not j:
            return i + j
        return min(d(i - 1, j) + 1, d(i, j - 1) + 1, d(i - 1, j - 1) + (s[i - 1] != t[j - 1]))

    return d(len(s), len(t)), d.cache_info().hits


def justify(items, width):
    lines = [[]]
    for item in items:
        if sum(map(len, lines[-1])) + len(lines[-1]) + len(item) > width:
            lines.append([])
        lines[-1].append(item)
    *full, last = lines
    for line in full:
        for k in range(width - sum(len(w) for w in line)):
            line[k % (len(line) - 1 or 1)] += " "
        print("|" + "".join(line) + "|")
    print("|" + " ".join(last).ljust(width) + "|")


justify([(sign + word).strip() for sign, word in diff(words(OLD), words(NEW))], 28)
print(distance("kitten", "sitting"), distance(words(OLD), words(NEW)))
