"""Programs with large displays of literals, which xc keeps as data."""

from collections.abc import Callable
from random import Random

from fuzzing.statements import Lines, indented

Maker = Callable[[], str]

INTEGER_RANGES = [(0, 1), (0, 255), (0, 256), (-128, 127), (-129, 9), (0, 2**16 - 1), (-(2**15), 2**15), (0, 2**32 - 1)]
INTEGER_RANGES += [(-(2**31), 2**31 - 1), (0, 2**32), (-(2**63), 2**63 - 1), (7, 7)]
FLOATS = ["0.0", "-0.0", "0.5", "-2.25", "1e300", "5e-324", "1 / 4", "1e999"]
TEXTS = ["", "a", "é", "two words", "\0", "日本語", "x" * 300]
# Each is written with the program's number in place of `<id>`.
NAMES = ["LIMIT<id>", "SHARED<id>", "LABEL<id>"]
PRELUDE = """\
LIMIT<id>, SHARED<id>, LABEL<id> = len('four'), [1], 'label'
def spoil<id>(table):
    for row in table:
        if isinstance(row, list):
            row.append(None)
            return"""


def tables_program(seed: int) -> Lines:
    random = Random(seed)
    item, count = mixture(random, 2), random.randint(33, 70)
    items = [item() for _ in range(count)]
    if random.random() < 0.3:
        for number in random.sample(range(count), 3):
            items[number] = f"note({number})"
    key = hashable(random)
    display, rows = random.choice(
        [
            (f"[{', '.join(items)}]", "first"),
            (f"({', '.join(items)})", "first"),
            (f"[{', '.join(items)}, *'ab', 0]", "first"),
            ("{" + ", ".join(f"{key()}: {value}" for value in items) + "}", "first.values()"),
        ]
    )
    maker = random.choice(
        [
            [f"return {display}"],
            ["return Holder<id>.table"],
            ["def tables():", f"    yield {display}", "return next(tables())"],
            ["for turn in range(2):", "    try:", f"        table = {display}", "    finally:", "        note(turn)"]
            + ["return table"],
        ]
    )
    main = [
        "first, second = make<id>(), make<id>()",
        f"spoil<id>({rows})",
        "print(first)",
        "print(second, first == second)",
    ]
    lines = [
        *PRELUDE.splitlines(),
        *["class Holder<id>:", f"    table = {display}"] * ("Holder" in maker[0]),
        "def make<id>():",
        *indented(maker),
        "def main<id>():",
        *indented(main),
        "main<id>()",
    ]
    return [line.replace("<id>", str(seed)) for line in lines]


def mixture(random: Random, depth: int) -> Maker:
    """Writes items of one or a few structures."""
    makers = [structure(random, depth) for _ in range(random.choice([1, 1, 1, 2, 3]))]
    return lambda: random.choice(makers)()


def structure(random: Random, depth: int) -> Maker:
    if depth == 0 or random.random() < 0.3:
        return leaf(random)
    inner, key = mixture(random, depth - 1), hashable(random)
    fields = [mixture(random, depth - 1) for _ in range(random.randint(0, 3))]
    lengths = random.choice([[2], [0, 1, 3], [0, 5]])
    number = integers(random)
    return random.choice(
        [
            lambda: f"({''.join(field() + ', ' for field in fields)})",
            lambda: f"[{', '.join(inner() for _ in range(random.choice(lengths)))}]",
            lambda: "{" + ", ".join(f"{key()}: {inner()}" for _ in range(random.choice(lengths))) + "}",
            lambda: f"({', '.join(number() for _ in range(random.randint(8, 10)))})",
            # A set of one value has no order to differ in.
            lambda: "{" + ", ".join([key()] * random.randint(1, 2)) + "}",
        ]
    )


def leaf(random: Random) -> Maker:
    choices = random.choice([FLOATS, NAMES, ["None"], ["True", "False"], [repr(text.encode()) for text in TEXTS]])
    return random.choice([integers(random), texts(random), *[lambda: random.choice(choices)] * 3])


def hashable(random: Random) -> Maker:
    number, text = integers(random), texts(random)
    return random.choice([number, text, lambda: f"({number()}, {text()})"])


def integers(random: Random) -> Maker:
    low, high = random.choice(INTEGER_RANGES)
    share_of_ends = random.choice([0.1, 1])
    return lambda: str(random.choice([low, high]) if random.random() < share_of_ends else random.randint(low, high))


def texts(random: Random) -> Maker:
    endings = random.choice([[""], range(1000)])
    return lambda: repr(f"{random.choice(TEXTS[: random.choice([6, 6, 6, 7])])}{random.choice(endings)}")
