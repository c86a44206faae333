"""Compares xc with CPython on what needs a process of its own: a program's end, and the limit of recursion."""

import argparse
import itertools
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from fuzzing.compare import CONFIGURATIONS, INTERPRETER, Configuration, run_xc
from fuzzing.differential import ROOT
from fuzzing.statements import Lines, indented

ENDING_HELPERS = """\
import sys
class Noisy:
    def __init__(self, name, kept=None):
        self.name, self.kept = name, kept
    def __del__(self):
        print("deleted", self.name)
def source(name):
    try:
        yield name
    finally:
        print("closed", name)
def started(name):
    made = source(name)
    next(made)
    return made
def ring(name):
    first = Noisy(name)
    first.kept = Noisy(-name, first)
def fail():
    own = Noisy(-1)
    raise KeyError
def translate():
    own = Noisy(-2)
    try:
        fail()
    except KeyError:
        raise ValueError
def show():
    print(shared is None)
"""
ENDING_VALUES = [
    *["Noisy({})"] * 3,
    "started({})",
    "Noisy({}, Noisy({}))",
    "[Noisy({}), Noisy({})]",
    "[Noisy({}, Noisy({})), started({})]",
    "(Noisy({}), Noisy({}))",
    "{{1: Noisy({}), 0: Noisy({})}}",
    "None",
]
ENDINGS = ["print('end')", "sys.exit()", "sys.exit(3)", "sys.exit('message')", "raise ValueError", "translate()"]

# Each is the body of a function that goes one level deeper by calling `{deeper}`. None compares or calls a class,
# since CPython sometimes counts a frame for that.
DESCENTS = [
    ["return {deeper}(n + 1)"],
    ["return (lambda: {deeper}(n + 1))()"],
    ["return [{deeper}(n + 1) for _ in (0,)][0]"],
    ["def listed():", "    return [{deeper}(n + 1)]", "return [item for item in listed()][0]"],
    ["return {{0: [{deeper}(n + 1) for _ in (0,)] for _ in (0,)}}[0][0]"],
    ["def inner():", "    yield {deeper}(n + 1)", "for item in inner():", "    return item"],
    ["return WALKER.walk({deeper}, n + 1)"],
    ["try:", "    return {deeper}(n + 1)", "finally:", "    unwound[0] += 1"],
    ["try:", "    fail(n % 3)", "except ValueError:", "    pass", "return {deeper}(n + 1)"],
    ["try:", "    return {deeper}(n + 1)", "except RecursionError:", "    return n"],
]
RECURSION_HELPERS = """\
import sys
unwound = [0]
MISTAKE = ValueError()
class Walker:
    def walk(self, function, n):
        return function(n)
WALKER = Walker()
def fail(levels):
    if levels:
        fail(levels - 1)
    raise MISTAKE
"""
RECURSIONS_IN_A_FILE = 20


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m fuzzing.whole_programs", description=__doc__)
    parser.add_argument("kind", choices=["endings", "recursions"])
    parser.add_argument("count", type=int, help="how many files to compare")
    parser.add_argument("--xc", type=Path, default=ROOT / "target/release/xc", help="the compiler to test")
    parser.add_argument("--seed", type=int, default=0, help="where to start")
    options = parser.parse_args()
    generate = ending_program if options.kind == "endings" else recursion_programs
    for seed in range(options.seed, options.seed + options.count):
        text, configuration = "\n".join(generate(Random(seed))) + "\n", CONFIGURATIONS[seed % len(CONFIGURATIONS)]
        expected, found = outcomes(options.xc, text, configuration)
        if found != expected:
            print(f"# seed {seed}, {configuration}\n# expected {expected}\n# got      {found}\n{text}")
            return 1
    print(f"{options.count} files agree")
    return 0


def outcomes(xc: Path, text: str, configuration: Configuration) -> list[tuple[int, bytes]]:
    """The status and the output in CPython, and with xc."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "generated.py")
        source.write_text(text, encoding="utf-8")
        command = ["run", "--target", configuration.target] if configuration.target else INTERPRETER
        # Without `site`, whose imports could start a collection, which changes the order at the end.
        results = [subprocess.run([sys.executable, "-S", source], capture_output=True)]
        results.append(run_xc([xc, *command, configuration.level, source]))
    return [(result.returncode, result.stdout) for result in results]


def ending_program(random: Random) -> Lines:
    numbers = itertools.count(1)

    def assignments(names: str) -> Lines:
        values = (random.choice(ENDING_VALUES).format(*itertools.islice(numbers, 3)) for _ in names)
        return [f"{name} = {value}" for name, value in zip(names, values, strict=True)]

    lines = ENDING_HELPERS.splitlines() + assignments("".join(random.sample("abcd", 4) + random.choices("abcde", k=3)))
    lines.insert(len(lines) - random.randint(0, 6), f"shared = Noisy({next(numbers)})")
    lines += ["show()", *[f"ring({next(numbers)})"] * random.randint(0, 1)]
    ending = [random.choice(ENDINGS)]
    for depth in range(random.randint(0, 2)):
        lines += [f"def level{depth}():", *indented(assignments("yx") + ending)]
        ending = [f"level{depth}()"]
    return lines + ending


def recursion_programs(random: Random) -> Lines:
    lines = RECURSION_HELPERS.splitlines()
    for program in range(RECURSIONS_IN_A_FILE):
        names = [f"descend{program}_{number}" for number in range(random.randint(1, 3))]
        for name, deeper in zip(names, names[1:] + names[:1], strict=True):
            body = [line.format(deeper=deeper) for line in random.choice(DESCENTS)]
            lines += [f"def {name}(n):", *indented(["unwound[0] += 1000", "if not n - 60:", "    return -1", *body])]
        lines += [f"sys.setrecursionlimit({random.randint(8, 120)})", "try:", f"    print({names[0]}(0))"]
        lines += ["except RecursionError:", "    print('too deep')", "print(unwound[0], sys.getrecursionlimit())"]
    return lines


if __name__ == "__main__":
    sys.exit(main())
