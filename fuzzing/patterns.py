"""Matches random regular expressions against random text, and compares the results and errors with CPython's."""

import re
import sys
import warnings
from random import Random

from fuzzing.cases import damaged, maybe, run_images

# Cases in each image. A literal pattern is compiled by the IL's interpreter, and any other on the device.
LITERAL_CASES = 20
RUN_TIME_CASES = 480
LETTERS = "aaaabbbcAB1 _\n-éÉſ€😀"

PRELUDE = """
import re

def attempt(pattern, subjects, template):
    print(ascii(pattern), pattern.groups, ascii(dict(pattern.groupindex)))
    for subject in subjects:
        print(ascii((pattern.pattern, subject)), end=" ")
        for found in [pattern.match(subject), pattern.fullmatch(subject), pattern.search(subject, 1, 5)]:
            print(found and (found.regs, found.lastindex), end=" ")
        print([found.span() for found in pattern.finditer(subject)], ascii(pattern.findall(subject)), end=" ")
        print(ascii(pattern.split(subject)))
    print(ascii(template), ascii(pattern.subn(template, subjects[0])))

def show(label, compiled, subjects, template):
    try:
        attempt(compiled(), subjects, template)
    except (re.error, IndexError, OverflowError, ValueError) as error:
        print(ascii((label, template)), type(error).__name__, ascii(str(error)))
"""


def program(random: Random) -> str:
    lines = [PRELUDE]
    for _ in range(LITERAL_CASES):
        pattern, flags, subjects, template = case(random, False)
        lines.append(f"show({pattern!a}, lambda: re.compile({pattern!a}, {flags}), {subjects!a}, {template!a})")
    for is_binary, count in (False, RUN_TIME_CASES - 100), (True, 100):
        lines.append(f"for pattern, flags, subjects, template in {[case(random, is_binary) for _ in range(count)]!a}:")
        lines.append("    show(pattern, lambda: re.compile(pattern, flags), subjects, template)")
    return "\n".join(lines) + "\n"


def case(random: Random, is_binary: bool) -> tuple[object, int, object, object]:
    pattern = maybe(random, 0.1, ["(?i)", "(?x)", "(?ms)", "(?a)"]) + alternatives(random, 4, [])
    pattern = damaged(random, pattern, "()[]{}?*+|\\^$-,:<>=!#P1ix ")
    flags = sum(flag for flag in (re.I, re.M, re.S, re.X, re.A) if random.random() < 0.12)
    subjects = tuple("".join(random.choices(LETTERS, k=random.randrange(size))) for size in (10, 10, 4))
    parts = ["x", "é", r"\1", r"\2", r"\g<0>", r"\g<1>", r"\g<g1>", r"\n", r"\\", r"\-", r"\101", r"\0"]
    template = damaged(random, "".join(random.choices(parts, k=random.randrange(3))), "\\g<>19")
    if is_binary:
        pattern, subjects, template = pattern.encode(), tuple(map(str.encode, subjects)), template.encode()
    return (
        case(random, is_binary)
        if is_avoided(pattern, flags, subjects, template)
        else (pattern, flags, subjects, template)
    )


def is_avoided(pattern: str | bytes, flags: int, subjects: tuple, template: str | bytes) -> bool:
    """Spellings that CPython 3.11 deprecates, and patterns on which its matcher reports a fault of its own."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)
        warnings.simplefilter("error", DeprecationWarning)
        try:
            compiled = re.compile(pattern, flags)
            for subject in subjects:
                compiled.match(subject), compiled.fullmatch(subject), compiled.search(subject, 1, 5)
                list(compiled.finditer(subject))
            compiled.sub(template, subjects[0])
        except (DeprecationWarning, SystemError):
            return True
        except (re.error, IndexError, OverflowError, ValueError):
            pass
    return False


def alternatives(random: Random, depth: int, closed: list[int]) -> str:
    return "|".join(sequence(random, depth, closed) for _ in range(random.choice([1, 1, 1, 2, 2, 3])))


def sequence(random: Random, depth: int, closed: list[int]) -> str:
    return "".join(term(random, depth, closed) for _ in range(random.choice([0, 1, 1, 1, 2, 2, 3])))


def term(random: Random, depth: int, closed: list[int]) -> str:
    if random.random() < 0.1:
        return random.choice(["^", "$", r"\b", r"\B", r"\A", r"\Z", "(?#note)"])
    counts = ["*", "*", "+", "+", "?", "?", "{2}", "{,2}", "{1,3}", "{2,}", "{0}"]
    repeat = random.choice(counts) + maybe(random, 0.35, "??+") if random.random() < 0.4 else ""
    # Repetitions three deep can take exponential time.
    inner = depth - (2 if repeat else 1)
    return (
        group(random, inner, closed) if depth > bool(repeat) and random.random() < 0.3 else single(random, closed)
    ) + repeat


def single(random: Random, closed: list[int]) -> str:
    escapes = [r"\w", r"\W", r"\d", r"\D", r"\s", r"\S", r"\n", r"\x61", r"\142", r"\-", r"\u00e9"]
    kind = random.random()
    if kind < 0.1 and closed:
        return random.choice([rf"\{random.randint(1, len(closed))}", r"\1", "(?P=g1)"])
    if kind < 0.25:
        members = random.choices([*LETTERS, *escapes, "a-c", "A-Z", "à-ÿ", "Ā-ƀ"], k=random.randint(1, 3))
        return "[" + maybe(random, 0.3, "^") + "".join(members) + "]"
    return random.choice([".", ".", *escapes]) if kind < 0.5 else random.choice(LETTERS + "sS")


def group(random: Random, depth: int, closed: list[int]) -> str:
    kind = random.random()
    if kind < 0.08 and closed:
        branches = [sequence(random, depth, closed) for _ in range(random.randint(1, 2))]
        return f"(?({random.randint(1, len(closed))}){'|'.join(branches)})"
    if kind < 0.16:
        return random.choice(["(?<=", "(?<!"]) + "".join(single(random, []) for _ in range(random.randint(1, 2))) + ")"
    body = alternatives(random, depth, closed)
    if kind < 0.55:
        # CPython's search ignores `a` for a class that begins the pattern, so an empty assertion comes first.
        return random.choice(["(?:", "(?:", "(?:", "(?=", "(?!", "(?>", "(?i:", "(?s-i:", "(?a:(?=)"]) + body + ")"
    closed.append(len(closed) + 1)
    return "(" + maybe(random, 0.3, [f"?P<g{len(closed)}>"]) + body + ")"


if __name__ == "__main__":
    sys.exit(run_images("patterns", __doc__, program, LITERAL_CASES + RUN_TIME_CASES))
