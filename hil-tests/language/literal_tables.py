"""Large displays of literals are data in flash, and still make new objects each time."""

from enum import Enum

# fmt: off
PAIRS = [
    (-50, -0.0), (-13, 0.25), (24, 0.5), (-40, -0.0), (-3, 1.0), (34, 1.25), (-30, -0.0),
    (7, 1.75), (44, 2.0), (-20, -0.0), (17, 2.5), (-47, 2.75), (-10, -0.0), (27, 3.25),
    (-37, 3.5), (0, -0.0), (37, 4.0), (-27, 4.25), (10, -0.0), (47, 4.75),
]
WORDS = (
    'zero', 'one', 'two', 'três', 'four', 'five', 'six', '七', 'eight', 'nine', 'zero',
    'one', 'two', 'três', 'four', 'five', 'six', '七', 'eight', 'nine', 'zero', 'one',
    'two', 'três', 'four', 'five', 'six', '七', 'eight', 'nine', '', 'one', 'two words',
)
MIXED = [
    0, 1.5, None, True, 'a', b'z', -7, 0, 1.5, None, True, 'a', b'z', -7, 0, 1.5, None, True, 'a', b'z', -7,
    0, 1.5, None, True, 'a', b'z', -7, 0, 1.5, None, True, 'a', b'z', -7, 0, 1.5, None, True, 'a', b'z', -7,
    0, 1.5, None, True, 'a', b'z', -7,
]
EDGES = [
    (255, -128, 4294967295), (0, 127, 0), (256, -129, 9223372036854775807),
    (65535, 32767, -9223372036854775808), (255, -128, 4294967295), (0, 127, 0),
    (256, -129, 9223372036854775807), (65535, 32767, -9223372036854775808), (255, -128, 4294967295),
    (0, 127, 0), (256, -129, 9223372036854775807), (65535, 32767, -9223372036854775808),
]
LATER_MIXED = [-3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
NUMBERS = {
    'zero': 0, 'one': 1, 'two': 2, 'três': 3, 'four': 4, 'five': 5, 'six': 6, '七': 7,
    'eight': 8, 'nine': 9, 'zero': 10, 'one': 11, 'two': 12, 'três': 13, 'four': 14, 'five': 15,
    'six': 16, '七': 17, 'eight': 18, 'nine': 19, 'zero': 20, 'one': 21, 'two': 22, 'três': 23,
    'four': 24, 'five': 25, 'six': 26, '七': 27, 'eight': 28, 'nine': 29, '': 30, 'one': 31,
    'two words': 32,
}


class Mode(Enum):
    IDLE = 1
    RUN = 2


def rows():
    return [
        [], [1], [2, 3], [3, 4, 9], [], [5], [6, 7], [7, 8, 49],
        [], [9], [10, 11], [11, 12, 121], [], [13], [14, 15], [15, 16, 225],
        [], [17], [18, 19], [19, 20, 361], [], [21], [22, 23], [23, 24, 529],
    ]


class Registry:
    records = [
        {"id": 0, "tags": [], "mask": {0}}, {"id": 1, "tags": ["x"], "mask": {1}}, {"id": 2, "tags": [], "mask": {2}},
        {"id": 3, "tags": ["x"], "mask": {0}}, {"id": 4, "tags": [], "mask": {1}}, {"id": 5, "tags": ["x"], "mask": {2}},
        {"id": 6, "tags": [], "mask": {0}}, {"id": 7, "tags": ["x"], "mask": {1}}, {"id": 8, "tags": [], "mask": {2}},
        {"id": 9, "tags": ["x"], "mask": {0}}, {"id": 10, "tags": [], "mask": {1}}, {"id": 11, "tags": ["x"], "mask": {2}},
        {"id": 12, "tags": [], "mask": {0}}, {"id": 13, "tags": ["x"], "mask": {1}}, {"id": 14, "tags": [], "mask": {2}},
        {"id": 15, "tags": ["x"], "mask": {0}}, {"id": 16, "tags": [], "mask": {1}}, {"id": 17, "tags": ["x"], "mask": {2}},
    ]


def note(number):
    print("note", number)
    return -number


SHARED = []
ACTIONS = [
    (0, Mode.IDLE, len, SHARED), (1, Mode.RUN, abs, SHARED), (2, Mode.IDLE, abs, SHARED),
    (3, Mode.RUN, len, SHARED), (4, Mode.IDLE, abs, SHARED), (5, Mode.RUN, abs, SHARED),
    (6, Mode.IDLE, len, SHARED), (7, Mode.RUN, abs, SHARED), (8, Mode.IDLE, abs, SHARED),
    (9, Mode.RUN, len, SHARED), (10, Mode.IDLE, abs, SHARED), (11, Mode.RUN, abs, SHARED),
]
CALLS = [
    note(0), 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, note(16), 17, 18, 19,
    20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, note(32), 33, 34, 35, 36, 37, 38, 39,
]
# fmt: on

print(PAIRS, WORDS, MIXED, EDGES, NUMBERS, CALLS, sep="\n")
print([len(word) for word in WORDS], WORDS[1] is WORDS[11], NUMBERS["七"])
LATER_MIXED.append(None)
print(LATER_MIXED)

first, second = rows(), rows()
first[0].append(-1)
first[1][0] = 2**40
print(first, second, first[4] is first[8], first[2] is second[2], sep="\n")

Registry.records[0]["id"] = "changed"
print(Registry.records)

ACTIONS[0][3].append(1)
print([(number, mode.name, action is len, shared) for number, mode, action, shared in ACTIONS])
