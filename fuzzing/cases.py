"""What the searches share that put many small cases in one program, and compare its output with CPython's."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from fuzzing.compare import CONFIGURATIONS, Configuration, compare
from fuzzing.oracle import Expected

ROOT = Path(__file__).resolve().parent.parent


def run_images(
    name: str,
    description: str | None,
    program: Callable[[Random], str],
    cases: int,
    prelude: str = "",
    configurations: Sequence[Configuration] = CONFIGURATIONS,
) -> int:
    """Only CPython runs the prelude."""
    parser = argparse.ArgumentParser(prog=f"python3 -m fuzzing.{name}", description=description)
    parser.add_argument("images", type=int, help=f"how many to run, of {cases} cases each")
    parser.add_argument("--xc", type=Path, default=ROOT / "target/release/xc", help="the compiler to test")
    parser.add_argument("--seed", type=int, default=0, help="the first image's seed")
    options = parser.parse_args()
    for seed in range(options.seed, options.seed + options.images):
        configuration = configurations[seed % len(configurations)]
        text = program(Random(seed))
        if difference := compare(options.xc, text, Expected(in_cpython(prelude + text), False), configuration):
            print(f"seed {seed}, {configuration}: {difference.details}")
            return 1
    print(f"{options.images * cases} cases agree")
    return 0


def in_cpython(text: str) -> str:
    environment = os.environ | {"PYTHONUTF8": "1", "PYTHONWARNINGS": "ignore"}
    return subprocess.run(
        [sys.executable], input=text.encode(), stdout=subprocess.PIPE, env=environment, check=True
    ).stdout.decode()


def maybe(random: Random, chance: float, choices: str | list[str]) -> str:
    return random.choice(choices) if random.random() < chance else ""


def damaged(random: Random, text: str, symbols: str) -> str:
    """One time in six, a symbol is added, dropped or replaced."""
    if random.randrange(6):
        return text
    place = random.randint(0, len(text))
    return text[:place] + maybe(random, 0.7, symbols) + text[place + random.randrange(2) :]
