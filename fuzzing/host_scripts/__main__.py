"""Compares generated host scripts with CPython and decorators that do nothing."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

from fuzzing.cases import ROOT
from fuzzing.host_scripts.runs import Refused, difference, prepare
from fuzzing.host_scripts.writer import Writer
from fuzzing.state import resume, save

# Checking the IL after each pass is much of a script's time.
CHECKS_IL_EVERY = 10


@dataclass
class Progress:
    next_seed: int = 0
    # Both since the last difference. A script that draws the error it was written to risk does not count as agreeing.
    agreed: int = 0
    refused: int = 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m fuzzing.host_scripts", description=__doc__)
    parser.add_argument("scripts", type=int, help="how many to add")
    parser.add_argument("--xc", type=Path, default=ROOT / "target/release/xc", help="the compiler to test")
    parser.add_argument("--seed", type=int, default=0, help="where to start, unless the state says")
    parser.add_argument("--state", type=Path, metavar="FILE", help="resume from this file, and keep the counts in it")
    parser.add_argument("--show", action="store_true", help="print the scripts instead")
    options = parser.parse_args()
    progress = resume(Progress(options.seed), options.state)
    seeds = range(progress.next_seed, progress.next_seed + options.scripts)
    if options.show:
        print(*(Writer(seed).script() for seed in seeds), sep="\n")
        return 0
    prepare(options.xc)
    has_failed = False
    for seed in seeds:
        writer, progress.next_seed = Writer(seed), seed + 1
        try:
            details = difference(writer.script(), writer.refusal, checks_il=seed % CHECKS_IL_EVERY == 0)
            progress.agreed += 1
        except Refused:
            details = None
            progress.refused += 1
        if details:
            has_failed, progress = True, Progress(seed + 1)
            print(f"seed {seed}: {details}", flush=True)
        if options.state:
            save(progress, options.state)
    print(f"{progress.agreed} scripts agree since the last difference, and {progress.refused} are rightly refused")
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
