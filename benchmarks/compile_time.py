#!/usr/bin/env python3
"""Measures the time and memory that xc takes on a generated program, beside clang on the same program in C."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from string import Template
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
TEMPLATES = HERE / "large_program"
# The status with which xc refuses a program.
REFUSED = 2
C_PRELUDE = """\
void *malloc(__SIZE_TYPE__), *calloc(__SIZE_TYPE__, __SIZE_TYPE__), free(void *);
int printf(const char *, ...);

"""


class Usage(NamedTuple):
    wall_seconds: float
    # Other work on the machine hardly changes this.
    cpu_seconds: float
    peak_megabytes: float


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", nargs="*", type=int, default=[3_000, 30_000], help="sizes of the Python program")
    parser.add_argument("--xc", default=HERE.parent / "target/release/xc", help="the compiler to measure")
    parser.add_argument("--repeats", type=int, default=3, help="report the fastest of this many runs")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the commands that contain this, like 'check'")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the generated programs in this folder")
    options = parser.parse_args()
    compare(options.xc, options.lines, options.repeats, options.only, options.keep)


def compare(
    xc: Path, sizes: list[int], repeats: int, only: str = "", keep: Path | None = None
) -> dict[tuple[str, int], Usage]:
    """Prints a table, and gives the usage for each command and size."""
    print(f"{'command':<16}{'lines':>8}{'wall s':>10}{'CPU s':>10}{'peak MB':>10}")
    found = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for lines in sizes:
            for name, command in commands(xc, *generate(lines, folder)).items():
                if only in name:
                    wall, cpu, megabytes = found[name, lines] = min(measure(command) for _ in range(repeats))
                    print(f"{name:<16}{lines:>8,}{wall:>10.2f}{cpu:>10.2f}{megabytes:>10.0f}", flush=True)
    return found


def generate(lines: int, folder: Path) -> tuple[Path, Path]:
    """Writes one program in both languages: many subsystems, each with its own classes, functions and constants."""
    python, c = ((TEMPLATES / f"subsystem.{language}.template").read_text() for language in ("py", "c"))
    subsystems = [constants(number) for number in range(max(1, round(lines / python.count("\n"))))]
    python_text = "".join(Template(python).substitute(each) for each in subsystems)
    c_text = "".join(Template(c).substitute(each) for each in subsystems)
    calls = "".join(f"    state = run{number}(state);\n" for number in range(len(subsystems)))
    python_path, c_path = folder / f"program_{lines}.py", folder / f"program_{lines}.c"
    python_path.write_text(f"state = 1\n\n\n{python_text}print(state)\n")
    c_main = f'int main(void) {{\n    unsigned state = 1;\n{calls}    printf("%u\\n", state);\n}}\n'
    c_path.write_text(C_PRELUDE + c_text + c_main)
    return python_path, c_path


def constants(number: int) -> dict[str, float]:
    choose = random.Random(number)
    return {
        "n": number,
        "offset": choose.randrange(1, 50),
        "multiplier": choose.randrange(1001, 100_000, 2),
        "span": choose.randrange(500, 4000),
        "polynomial": choose.randrange(0x8001, 0x10000, 2),
        "gain": choose.randrange(90, 150) / 100,
        "capacity": choose.randrange(3, 12),
        "samples": choose.randrange(40, 100),
    }


def commands(xc: Path, python: Path, c: Path) -> dict[str, list[str | Path]]:
    clang: list[str | Path] = ["clang-22", "--target=riscv32-unknown-elf", "-march=rv32imac", "-g", "-c", c]
    return {
        "xc check": [xc, "check", python],
        "xc build -O0": [xc, "build", "-O0", python, "-o", python.with_suffix(".elf")],
        "xc build -O2": [xc, "build", "-O2", python, "-o", python.with_suffix(".elf")],
        "clang -O2": [*clang, "-O2", "-o", c.with_suffix(".o")],
    }


def measure(command: list[str | Path], must_fail: bool = False) -> Usage:
    start = time.perf_counter()
    try:
        child = subprocess.Popen(command, stderr=subprocess.DEVNULL if must_fail else None)
    except FileNotFoundError:
        sys.exit(f"{command[0]} was not found; `scripts/setup --benchmarks` provides it")
    _, status, usage = os.wait4(child.pid, 0)
    if (exit_code := os.waitstatus_to_exitcode(status)) != (REFUSED if must_fail else 0):
        sys.exit(f"{' '.join(map(str, command))} ended with status {exit_code}")
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


if __name__ == "__main__":
    main()
