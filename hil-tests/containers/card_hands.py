"""Ranks poker hands."""

import collections
import enum
import itertools


class Suit(enum.Enum):
    CLUBS, DIAMONDS, HEARTS, SPADES = "cdhs"


Rank = enum.IntEnum("Rank", "HIGH PAIR TWO_PAIR THREE STRAIGHT FLUSH FULL_HOUSE FOUR", start=0)
FACES = "23456789TJQKA"


class Card(collections.namedtuple("Card", "value suit")):
    __slots__ = ()

    def __new__(cls, text):
        return super().__new__(cls, FACES.index(text[0]) + 2, Suit(text[1]))

    def __str__(self):
        return FACES[self.value - 2] + "♣♦♥♠"[list(Suit).index(self.suit)]


SHAPES = {
    (4, 1): Rank.FOUR,
    (3, 2): Rank.FULL_HOUSE,
    (3, 1, 1): Rank.THREE,
    (2, 2, 1): Rank.TWO_PAIR,
    (2, 1, 1, 1): Rank.PAIR,
}


def score(hand):
    groups = sorted(((n, v) for v, n in collections.Counter(c.value for c in hand).items()), reverse=True)
    counts, values = zip(*groups)
    if values == (14, 5, 4, 3, 2):
        values = (5, 4, 3, 2, 1)
    if counts in SHAPES:
        return SHAPES[counts], values
    if len({c.suit for c in hand}) == 1:
        return Rank.FLUSH, values
    return (Rank.STRAIGHT if values[0] - values[-1] == 4 else Rank.HIGH), values


board = [Card(t) for t in "2h 3h Kd 5c Kh".split()]
players = dict(ann="Ah 4s", bob="Ks 3c", cy="9h Th", di="7d 8d")
best = {
    name: max(itertools.combinations(board + list(map(Card, hole.split())), 5), key=score)
    for name, hole in players.items()
}
for place, (name, hand) in enumerate(sorted(best.items(), key=lambda kv: score(kv[1]), reverse=True), start=1):
    rank, values = score(hand)
    print(f"{place}. {name:4}", *hand, rank.name.replace("_", " ").capitalize(), values)
