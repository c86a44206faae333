"""Compares generated ARTIQ kernels with what ARTIQ's own compiler makes of them, which must be installed."""

import argparse
import hashlib
import itertools
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from fuzzing.kernels.generator import kernel_source
from fuzzing.kernels.runs import in_artiq, in_xc

ROOT = Path(__file__).resolve().parents[2]

# By seed: a digest of the kernel, and what it shows in ARTIQ if that accepts it.
Answers = dict[str, tuple[str, list[str] | None]]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m fuzzing.kernels", description=__doc__)
    parser.add_argument("count", type=int, help="how many kernels to compare, of those that ARTIQ accepts")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--batch", type=int, default=50, help="how many kernels share a program")
    parser.add_argument("--xc", type=Path, default=ROOT / "target/release/xc", help="the compiler to test")
    parser.add_argument("--answers", type=Path, help="keeps ARTIQ's answers, so that another run needs no ARTIQ")
    options = parser.parse_args()
    os.environ["XC_BINARY"] = str(options.xc.resolve())
    sys.path.insert(0, str(ROOT / "host/python"))
    answers: Answers = json.loads(options.answers.read_text()) if options.answers and options.answers.exists() else {}
    kernels = itertools.islice(accepted(options.seed, answers), options.count)
    differing = last = 0
    while batch := dict(itertools.islice(kernels, options.batch)):
        if options.answers:
            save(answers, options.answers)
        for (last, expected), shown in zip(batch.items(), in_xc(list(batch)), strict=True):
            if shown != expected:
                differing += 1
                report(last, expected, shown)
    print(f"{options.count - differing} agree and {differing} differ, of seeds {options.seed} to {last}")
    return int(differing > 0)


def accepted(first: int, answers: Answers) -> Iterator[tuple[int, list[str]]]:
    for seed in itertools.count(first):
        digest = hashlib.sha256(kernel_source(seed).encode()).hexdigest()[:8]
        if str(seed) not in answers or answers[str(seed)][0] != digest:
            answers[str(seed)] = digest, in_artiq(seed)
        if (expected := answers[str(seed)][1]) is not None:
            yield seed, expected


def save(answers: Answers, path: Path) -> None:
    text = "{\n" + ",\n".join(f'"{seed}": {json.dumps(answer)}' for seed, answer in answers.items()) + "\n}\n"
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def report(seed: int, expected: list[str], shown: list[str]) -> None:
    line, pair = next(it for it in enumerate(itertools.zip_longest(expected, shown), 1) if it[1][0] != it[1][1])
    print(f"{kernel_source(seed)}line {line} in ARTIQ: {pair[0]}\nline {line} in xc:    {pair[1]}\n", flush=True)


if __name__ == "__main__":
    sys.exit(main())
