"""Generates programs, and compares what xc makes of them with CPython."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from fuzzing.compare import CONFIGURATIONS, Configuration, Difference, compare
from fuzzing.oracle import Expected, expected_output
from fuzzing.programs import Program, generate, pack
from fuzzing.shrink import shrink
from fuzzing.state import resume, save

ROOT = Path(__file__).resolve().parent.parent
# It shares no factor with the number of configurations, so that each gets its turn with `--exact-ints`.
SORTED_PACKS = 3


@dataclass
class Progress:
    next_seed: int = 0
    packs: int = 0
    # Programs that agreed since the last difference, by configuration.
    agreed: dict[str, int] = field(default_factory=dict)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m fuzzing.differential", description=__doc__)
    parser.add_argument("count", type=int, help="how many programs to add")
    parser.add_argument("--xc", type=Path, default=ROOT / "target/release/xc", help="the compiler to test")
    parser.add_argument("--pack", type=int, default=25, help="programs in each image")
    parser.add_argument("--seed", type=int, default=0, help="where to start, unless the state says")
    parser.add_argument("--state", type=Path, metavar="FILE", help="resume from this file, and keep the counts in it")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the configurations that contain this")
    parser.add_argument("--slices", action="store_true", help="only the programs of slices, bytes and aliases")
    parser.add_argument("--no-shrink", action="store_true", help="only name the seeds that differ")
    options = parser.parse_args()
    configurations = [each for each in CONFIGURATIONS if options.only in str(each)]
    if not configurations:
        parser.error(f"the configurations are: {', '.join(map(str, CONFIGURATIONS))}")
    progress = resume(Progress(options.seed), options.state)
    for programs, next_seed in packs(progress.next_seed, options.count, options.pack, options.slices):
        configuration = configurations[progress.packs % len(configurations)]
        expected = expected_output(pack(programs), len(programs))
        difference = expected and compare(options.xc, pack(programs), expected, configuration)
        # Programs that are fit tests alone may not be so together.
        tested = Counter({str(configuration): len(programs) if expected else 0})
        agreed = Counter() if difference else Counter(progress.agreed) + tested
        progress = Progress(next_seed, progress.packs + 1, dict(agreed))
        if options.state:
            save(progress, options.state)
        if difference:
            print(f"# seeds {[each.seed for each in programs]}, {configuration}: {difference.details}", flush=True)
            if not options.no_shrink:
                print(smallest(options.xc, programs, configuration, difference))
            return 1
    print(f"{sum(progress.agreed.values())} programs agree since the last difference: {progress.agreed}")
    return 0


def packs(seed: int, count: int, size: int, only_slices: bool) -> Iterator[tuple[list[Program], int]]:
    """Each with the seed to resume from. Programs that leave 64 bits go together, as their pack needs `--exact-ints`."""
    fit = fit_programs(seed, only_slices)
    for done in range(0, count, SORTED_PACKS * size):
        batch = list(islice(fit, min(SORTED_PACKS * size, count - done)))
        programs = [program for program, _ in sorted(batch, key=lambda pair: pair[1].is_wide)]
        for start in range(0, len(programs), size):
            yield programs[start : start + size], batch[-1][0].seed + 1


def fit_programs(seed: int, only_slices: bool) -> Iterator[tuple[Program, Expected]]:
    while True:
        program = generate(seed, only_slices)
        seed += 1
        if expected := expected_output(pack([program])):
            yield program, expected


def test(xc: Path, text: str, configuration: Configuration) -> Difference | None:
    expected = expected_output(text, programs=max(1, text.count("print('program ")))
    return None if expected is None else compare(xc, text, expected, configuration)


def smallest(xc: Path, programs: list[Program], configuration: Configuration, difference: Difference) -> str:
    def fails(text: str) -> bool:
        found = test(xc, text, configuration)
        return found is not None and found.kind == difference.kind

    while len(programs) > 1:
        halves = programs[: len(programs) // 2], programs[len(programs) // 2 :]
        failing = next((half for half in halves if fails(pack(half))), None)
        if failing is None:
            break
        programs = failing
    return shrink(pack(programs), fails)


if __name__ == "__main__":
    sys.exit(main())
