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


def compare(xc: Path, sizes: list[int], repeats: int, only: str, keep: Path | None) -> None:
    def show(name: str, lines: int, usage: Usage) -> None:
        print(f"{name:<24}{lines:>8,}{usage[0]:>10.2f}{usage[1]:>10.2f}{usage[2]:>10.0f}", flush=True)

    print(f"{'command':<24}{'lines':>8}{'wall s':>10}{'CPU s':>10}{'peak MB':>10}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for lines in sizes:
            python, c = generate(lines, folder)
            for name, command in commands(xc, python, c).items():
                if only in name:
                    show(name, lines, min(measure(command) for _ in range(repeats)))
            for name, usage in rebuilds(xc, python).items() if only in "xc build -O2" else ():
                show(f"  again, {name}", lines, usage)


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


def rebuilds(xc: Path, python: Path) -> dict[str, Usage]:
    """Each after a build of the program as it was. The change is to a function in its middle."""
    text, found = python.read_text(), {}
    place = text.index("    return ", text.index("\ndef ", len(text) // 2))
    edits = {"no change": "", "a changed line": "    print('x'); ", "a new line": "    print('x')\n    "}
    for name, edit in edits.items():
        with tempfile.TemporaryDirectory() as cache:
            for version in (text, text[:place] + edit + text[place:].lstrip() if edit else text):
                python.write_text(version)
                found[name] = measure([xc, "build", python, "-o", python.with_suffix(".elf")], cache=cache)
    python.write_text(text)
    return found


def measure(command: list[str | Path], must_fail: bool = False, cache: str | None = None) -> Usage:
    if cache is None:
        with tempfile.TemporaryDirectory() as empty:
            return measure(command, must_fail, empty)
    start, variables = time.perf_counter(), os.environ | {"XDG_CACHE_HOME": cache}
    try:
        child = subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL if must_fail else None)
    except FileNotFoundError:
        sys.exit(f"{command[0]} was not found; `scripts/setup --benchmarks` provides it")
    _, status, usage = os.wait4(child.pid, 0)
    if (exit_code := os.waitstatus_to_exitcode(status)) != (REFUSED if must_fail else 0):
        sys.exit(f"{' '.join(map(str, command))} ended with status {exit_code}")
    return Usage(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


if __name__ == "__main__":
    main()
