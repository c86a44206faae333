"""Programs that pass started generators and objects with `__del__` around, and show when each is freed."""

import itertools
import re
from collections.abc import Iterator
from random import Random

from fuzzing.statements import Lines, indented

HELPERS = """\
import collections
import gc
def source<id>(name):
    try:
        yield name
        yield name
        yield name
    finally:
        print("closed", name)
def started<id>(name):
    made = source<id>(name)
    next(made)
    return made
class Counted<id>:
    def __init__(self, name, last=None, first=None):
        self.name, self.turns = name, 2
        self.z = last
        self.a = first
    def __iter__(self):
        return self
    def __next__(self):
        if self.turns == 0:
            raise StopIteration
        self.turns -= 1
        return self.name
    def __del__(self):
        print("deleted", self.name)
class Failing<id>(Counted<id>):
    def __del__(self):
        print("failing", self.name)
        raise Fault()
class Saved<id>(Counted<id>):
    def __del__(self):
        print("saved", self.name)
        rescued<id>.append(self)
class Unfinished<id>(Counted<id>):
    def __init__(self, name, holds):
        self.name = name
        check<id>(holds)
        super().__init__(name)
class Slotted<id>:
    __slots__ = ("z", "a")
    def __init__(self, last, first):
        self.z = last
        self.a = first
class Link<id>:
    def __init__(self, kept, following):
        self.kept, self.following = kept, following
class Plain<id>:
    def __repr__(self):
        return str([[0]])
def marked<id>(given):
    plain = Plain<id>()
    known = id(plain)
    print([plain, plain], known == id(Plain<id>()))
    return given
def ring<id>(first, second):
    link = Link<id>(first, None)
    link.following = Link<id>(second, link)
def deeper<id>(given, holds, name):
    own = Counted<id>(name)
    check<id>(holds)
    return given
def catches<id>(given, holds, name):
    own = Counted<id>(name)
    try:
        check<id>(holds)
    except Fault as error:
        caught<id>.append(error)
    return given
def returning<id>(given, holds):
    try:
        yield check<id>(holds)
    except Fault as error:
        caught<id>.append(error)
        yield 0
    return given
def moved<id>(first, second):
    table = collections.OrderedDict({0: first, 1: second})
    table.move_to_end(0)
    return table
def turned<id>(*items):
    ring = collections.deque(items)
    ring.rotate(1)
    return ring
def unread<id>(**keywords):
    return note(3)
def described<id>(given):
    vars(given)["extra"] = note(len(vars(given)))
    return given
def two<id>(first, second):
    return lambda: note(next(second, 0) + next(first, 0))
def paused<id>(last, first):
    for item in last:
        yield item
def begun<id>(made):
    next(made, 0)
    return made
rescued<id> = []
caught<id> = []
def check<id>(holds):
    print("check")
    if not holds:
        raise Fault()
    return 1
def same<id>(given):
    note(0)
    return given
class Holder<id>:
    def __init__(self, kept):
        self.kept = kept
    def __enter__(self):
        return 0
    def __exit__(self, kind, error, traceback):
        note(1)
def closure<id>(kept):
    return lambda: note(next(kept, 0))
def relay<id>(inner, other):
    yield note(2)
    yield from inner
"""
CALLS = """\
for turn<id> in range(2):
    try:
        main<id>(turn<id>)
    except Fault as error<id>:
        note(-1)
        last<id> = error<id> if turn<id> else None
    note(-2)
last<id> = None
caught<id>.clear()
del shared<id>
while rescued<id>:
    rescued<id>.pop()
"""
START = [
    "global shared<id>",
    "a = <new>",
    "b = <new>",
    "shared<id> = <new>",
    "items = [<new>]",
    "holder = Holder<id>(<new>)",
    "table = {0: <new>}",
    "call = closure<id>(<new>)",
]
CHOICES = {
    "new": [*["started<id>(<n>)", "Counted<id>(<n>)"] * 4, "Failing<id>(<n>)", "Saved<id>(<n>)"],
    "owner": [
        "Counted<id>(<n>, <value>, <value>)",
        "Unfinished<id>(<n>, <test>)",
        "deeper<id>(<value>, <test>, <n>)",
        "catches<id>(<value>, <test>, <n>)",
        "begun<id>(returning<id>(<value>, <test>))",
        "described<id>(Counted<id>(<n>))",
        "begun<id>(paused<id>(<value>, <value>))",
    ],
    "group": [
        "[<value>, <value>, <value>]",
        "(<value>, <value>)",
        "[(<value>, <value>), (<value>, <value>)]",
        "{1: <value>, 0: <value>}",
        "{<new>: <value>, <new>: <value>}",
        "Slotted<id>(<value>, <value>)",
        "two<id>(<value>, <value>)",
        "moved<id>(<value>, <value>)",
        "turned<id>(<value>, <value>, <value>)",
        "unread<id>(z=<value>, a=<value>)",
    ],
    "name": ["a", "b"],
    "place": ["<name>", "<name>", "holder.kept", "items[0]", "table[0]", "shared<id>"],
    "value": [
        "<new>",
        "<new>",
        "<new>",
        "<place>",
        "<place>",
        "<owner>",
        "same<id>(<value>)",
        "marked<id>(<value>)",
        "(<value> if <test> else <value>)",
    ],
    "test": ["True", "False", "turn == 0", "turn > 0", "note(turn) == 1"],
    "iterable": [
        "<value>",
        "enumerate(<value>)",
        "zip(<value>, range(1))",
        "map(note, <value>)",
        "relay<id>(<value>, <value>)",
        "[<value>]",
    ],
}
SIMPLE = [
    *["<place> = <value>"] * 3,
    "<place>, <place> = <value>, <value>",
    "items = [<value>]",
    "group = <group>",
    "group = <group>",
    "<group>",
    "rescued<id>.clear()",
    "caught<id>.clear()",
    "ring<id>(<value>, <value>) or gc.collect()",
    "table.update({1: <value>, 2: <value>})",
    "table.clear() or table.update({0: <new>})",
    "note(len([check<id>(<test>) for item in <iterable>]))",
    "holder = Holder<id>(<value>)",
    "table = {0: <value>}",
    "items.append(<value>)",
    "del items[1:]",
    "items.reverse()",
    "items.extend([<value>])",
    "items[:] = [<value>]",
    "items.insert(0, <value>) or items.pop()",
    "table.update({0: <value>})",
    "call = closure<id>(<value>)",
    "call()",
    "closure<id>(<value>)()",
    "pair = (<value>, note(<n>))",
    "note(int(<value> is <value>))",
    "note(int(any(note(item) for item in <value>)))",
    "note(next(Holder<id>(<value>).kept, 0))",
    "note(<n>)",
    "note(<n>)",
    "<value>",
    "note(next(<value>, 0))",
    "note(next(map(note, <value>), 0))",
    "note(len([note(0) for each in [<value>]]))",
    "note(len([note(0) for item in <iterable>]))",
    "check<id>(<test>)",
]
LEAVING = ["raise Fault()", "check<id>(False)", "return note(<n>)"]
COMPOUND = [
    ["if <test>:", "else:"],
    ["if <test>:"],
    ["for item in <iterable>:"],
    ["for item in <iterable>:", "else:"],
    ["try:", "except Fault:"],
    ["try:", "except Fault as error:"],
    ["try:", "finally:"],
    ["with Holder<id>(<value>):"],
    ["with Guard(<test>, [0]):"],
]


def lifetimes_program(seed: int) -> Lines:
    random = Random(seed)
    function = ["def main<id>(turn):", *indented(START + block(random, 3, in_loop=False))]
    calls = CALLS.splitlines()
    numbers = itertools.count()
    return [fill(line, random, numbers).replace("<id>", str(seed)) for line in HELPERS.splitlines() + function + calls]


def block(random: Random, depth: int, in_loop: bool) -> Lines:
    lines = []
    for _ in range(random.randint(1, 2 + depth)):
        if depth and random.random() < 0.35:
            for header in random.choice(COMPOUND):
                lines += [header, *indented(block(random, depth - 1, in_loop or header.startswith("for")))]
        else:
            lines.append(random.choice(SIMPLE))
    if random.random() < 0.3:
        lines.append(random.choice(LEAVING + ["break", "continue"] * in_loop))
    return lines


def fill(text: str, random: Random, numbers: Iterator[int]) -> str:
    def choose(hole: re.Match[str]) -> str:
        return str(next(numbers)) if hole[1] == "n" else fill(random.choice(CHOICES[hole[1]]), random, numbers)

    return re.sub(f"<(n|{'|'.join(CHOICES)})>", choose, text)
