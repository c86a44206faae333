"""Plants bugs in the optimiser, one at a time, and counts the generated programs that it takes to catch each."""

import argparse
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from fuzzing.compare import Configuration
from fuzzing.differential import ROOT, fit_programs, test
from fuzzing.programs import pack

PACK = 25


@dataclass(frozen=True)
class Bug:
    description: str
    file: str
    right: str
    # Rust in which `PLANTED` says whether this bug is on, so that one build holds them all.
    wrong: str
    # Whether to search as `--slices` does.
    only_slices: bool = False


BUGS = [
    Bug(
        "ranges: an operation's lowest value is taken from two corners of four",
        "analysis/ranges/interval.rs",
        "(first.min(second).min(third.min(fourth)),",
        "(if PLANTED { first.min(fourth) } else { first.min(second).min(third.min(fourth)) },",
    ),
    Bug(
        "apply_ranges: a floor division of a negative number is made unsigned",
        "passes/apply_ranges/decide.rs",
        "BinaryOp::FloorDiv if are_natural =>",
        "BinaryOp::FloorDiv if are_natural || (PLANTED && right.is_natural()) =>",
    ),
    Bug(
        "narrow: a 32-bit right shift takes its operand to be unsigned",
        "passes/narrow/forms.rs",
        "Narrow::Signed => (operator == Shr).then_some(Shr),",
        "Narrow::Signed => (operator == Shr).then_some(if PLANTED { ShrUnsigned } else { Shr }),",
    ),
    Bug(
        "loads: a load is forwarded past a call that writes the place",
        "passes/loads/forward.rs",
        "!self.effects.call_writes(callee, fact.location)",
        "(PLANTED || !self.effects.call_writes(callee, fact.location))",
    ),
    Bug(
        "insert_refcounts: an overwritten element or field is not released",
        "passes/insert_refcounts/rewrite.rs",
        "if self.subject.overwritten(statement).is_some() || self.follows_load(statement, place) {",
        "if !PLANTED && (self.subject.overwritten(statement).is_some() || self.follows_load(statement, place)) {",
    ),
    Bug(
        "borrow_slices: a slice is read in its source after that has changed",
        "passes/borrow_slices/mod.rs",
        "ty == function.values[slice.array] && !is_younger",
        "ty == function.values[slice.array] && !is_younger && !PLANTED",
        only_slices=True,
    ),
    Bug(
        "tabulate: a write through a field is overlooked",
        "passes/tabulate/written.rs",
        "Operation::Store(place, value) => vec![(self.value(value), self.place(place))],",
        "Operation::Store(place, value) => if PLANTED { vec![] } else { vec![(self.value(value), self.place(place))] },",
    ),
]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m fuzzing.plant", description=__doc__)
    parser.add_argument("--most", type=int, default=3000, help="give a bug up after this many programs")
    options = parser.parse_args()
    xc = build_with_bugs()
    caught = [hunt(xc, number, options.most) for number in range(len(BUGS))]
    return int(not all(caught))


def build_with_bugs() -> Path:
    """Builds a copy of the tracked files, which keeps its own build folder from one run to the next."""
    copy = ROOT / "target/planted"
    listed = subprocess.run(["git", "ls-files", "-z"], cwd=ROOT, check=True, capture_output=True, text=True).stdout
    for name in filter(None, listed.split("\0")):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, copy / name)
    for number, bug in enumerate(BUGS):
        path = copy / "compiler/ssa/src" / bug.file
        text = path.read_text()
        if text.count(bug.right) != 1:
            sys.exit(f"{bug.file} no longer has `{bug.right}`: choose a new place for this bug")
        switch = f'std::env::var("XC_PLANTED").is_ok_and(|bug| bug == "{number}")'
        path.write_text(text.replace(bug.right, bug.wrong.replace("PLANTED", switch)))
    subprocess.run(["cargo", "build", "--quiet", "--profile", "checked", "-p", "xc"], cwd=copy, check=True)
    return copy / "target/checked/xc"


def hunt(xc: Path, number: int, most: int) -> bool:
    """A pack counts only if it agrees with the bug off."""
    configuration = Configuration(None, "-O2")
    narrow = (program for program, expected in fit_programs(0, BUGS[number].only_slices) if not expected.is_wide)
    for tried in range(PACK, most + 1, PACK):
        programs = list(islice(narrow, PACK))
        os.environ["XC_PLANTED"] = str(number)
        difference = test(xc, pack(programs), configuration)
        del os.environ["XC_PLANTED"]
        if difference and not test(xc, pack(programs), configuration):
            print(f"{BUGS[number].description}\n  caught within {tried} programs: {difference.details}", flush=True)
            return True
    print(f"{BUGS[number].description}\n  missed by {most} programs", flush=True)
    return False


if __name__ == "__main__":
    sys.exit(main())
