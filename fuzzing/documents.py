"""Reads random and damaged JSON, writes it again in a random style, and compares the texts and errors with CPython's."""

import json
import re
import sys
from random import Random

from fuzzing.cases import damaged, maybe, run_images

CASES = 1000

PRELUDE = """
import json

def show(source, indent, ensure_ascii, sort_keys):
    print(ascii(source), end=" ")
    try:
        value = json.loads(source)
        print(ascii(value), ascii(json.dumps(value, indent=indent, ensure_ascii=ensure_ascii, sort_keys=sort_keys)))
        print(ascii(list(json.JSONEncoder(indent=indent).iterencode(value))))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))
"""


def program(random: Random) -> str:
    return f"{PRELUDE}\nfor case in {[case(random) for _ in range(CASES)]!a}:\n    show(*case)\n"


def case(random: Random) -> tuple[str | bytes, int | None, bool, bool]:
    text = value(random, 3)
    for _ in range(3):
        text = damaged(random, text, '[]{},:"\\u0-.eE \n\x01é')
    source = text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"]))
    if not fits(text):
        return case(random)
    indent = random.choice([None, None, 0, 2])
    return source if random.random() < 0.15 else text, indent, random.random() < 0.5, random.random() < 0.5


def fits(text: str) -> bool:
    """An int holds 64 bits, and a str holds no lone surrogate."""
    unpaired = re.sub(r"(?<!\\)\\ud83d\\ude00", "", text)
    return not re.search(r"(?<![\d.])\d{19}|\\u[dD][89a-fA-F]", unpaired)


def value(random: Random, depth: int) -> str:
    kind, count = random.random(), random.randrange(4)
    if depth and kind < 0.25:
        text = "[" + (",".join(value(random, depth - 1) for _ in range(count)) or space(random)) + "]"
    elif depth and kind < 0.5:
        members = (
            space(random) + string(random) + space(random) + ":" + value(random, depth - 1) for _ in range(count)
        )
        text = "{" + (",".join(members) or space(random)) + "}"
    else:
        word = random.choice(["true", "false", "null", "NaN", "Infinity", "-Infinity"])
        text = random.choice([word, string(random), string(random), number(random), number(random)])
    return space(random) + text + space(random)


def number(random: Random) -> str:
    whole = random.getrandbits(random.choice([1, 8, 59]))
    exponent = random.choice("eE") + maybe(random, 0.5, "+-") + str(random.randrange(random.choice([20, 400])))
    written = f"{whole}{maybe(random, 0.3, ['.0', '.25', '.001'])}{maybe(random, 0.2, [exponent])}"
    return maybe(random, 0.3, "-") + random.choice([written, written, json.dumps(random.random())])


def string(random: Random) -> str:
    escapes = [r"\"", r"\\", r"\/", r"\b", r"\f", r"\n", r"\r", r"\t", r"\u0000", r"\u20AC", r"\ud83d\ude00"]
    return '"' + "".join(random.choices([*"aabbc é€😀\x7f/", *escapes], k=random.randrange(4))) + '"'


def space(random: Random) -> str:
    return maybe(random, 0.2, [" ", "\n", "\t", "\r\n "])


if __name__ == "__main__":
    sys.exit(run_images("documents", __doc__, program, CASES))
