#!/usr/bin/env python3
"""Runs each kernel and its C twin on QEMU, checks what they print, and prints a table of xc's figures over C's."""

import argparse
import functools
import json
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import twins
from twins import HARNESS, HERE, PROCESSORS, TIME_LIMIT_SECONDS, BenchmarkError, run

# NAME_annotated.py shares the C twin and the output of NAME.py.
ANNOTATED = "_annotated"
SMALL = "cortex-m4f"
EMPTY = HARNESS / "empty.py"
SINGLE = HERE / "single/filter.py"
POWER = HERE / "modular_power.py"

# Gives nothing for a kernel that it does not apply to.
Column = Callable[[Path, Path], float | None]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="KERNEL", help="only those whose FEATURE/NAME has one of these")
    parser.add_argument("--xc", type=Path, default=HERE.parent / "target/release/xc", help="the compiler to measure")
    parser.add_argument("--column", action="append", choices=COLUMNS, help="only this one; may be repeated")
    options = parser.parse_args()
    kernels = [path for path in sorted(HERE.glob("kernels/*/*.py")) if not path.stem.endswith(ANNOTATED)]
    kernels = [path for path in kernels if not options.names or any(part in name_of(path) for part in options.names)]
    if not kernels:
        parser.error("no kernel has such a name")
    try:
        show_table(options.xc, kernels, options.column or list(COLUMNS))
        if not (options.names or options.column):
            print(f"\nA filter on {SMALL} with --float 32: {speed(SMALL, options.xc, SINGLE, '--float=32'):.2f}")
            hello = max(measure(options.xc, HERE / "hello.py", target, "-Os")["flash_bytes"] for target in PROCESSORS)
            print(f"Hello world: {hello} bytes of flash at most")
            for target in PROCESSORS:
                print(f"A modular power on {target}: {measure(options.xc, POWER, target, '-O2')['instructions']:,}")
            if micropython_is_counted():
                print(f"The same in MicroPython: {micropythons_instructions(POWER):,}")
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
    return 0


def show_table(xc: Path, kernels: list[Path], columns: list[str]) -> None:
    def show(name: str, figures: list[float | None]) -> None:
        print(f"| {name} |", *(" |" if figure is None else f"{figure:.2f} |" for figure in figures), flush=True)

    print("| Kernel |", *(f"{column} |" for column in columns))
    print("|---|" + "--:|" * len(columns))
    rows = []
    with ThreadPoolExecutor(2) as pool:
        measured = pool.map(lambda kernel: [COLUMNS[column](xc, kernel) for column in columns], kernels)
        for kernel, row in zip(kernels, measured, strict=True):
            show(name_of(kernel), row)
            rows.append(row)
    known = [[figure for figure in column if figure is not None] for column in zip(*rows, strict=True)]
    show("**Geometric mean**", [statistics.geometric_mean(figures) if figures else None for figures in known])


def name_of(kernel: Path) -> str:
    return f"{kernel.parent.name}/{kernel.stem}"


def beside(kernel: Path, suffix: str) -> Path:
    return kernel.with_name(kernel.stem.removesuffix(ANNOTATED) + suffix)


def speed(target: str, xc: Path, kernel: Path, *flags: str) -> float:
    count, printed = twins.instructions(beside(kernel, ".c"), PROCESSORS[target])
    check_output(beside(kernel, ".c"), printed)
    return measure(xc, kernel, target, "-O2", *flags)["instructions"] / count


def annotated_speed(xc: Path, kernel: Path) -> float | None:
    annotated = beside(kernel, f"{ANNOTATED}.py")
    return speed("riscv32", xc, annotated) if annotated.exists() else None


def slowing_for_size(xc: Path, kernel: Path) -> float:
    return measure(xc, kernel, SMALL, "-Os")["instructions"] / measure(xc, kernel, SMALL, "-O2")["instructions"]


def flash_sizes(xc: Path, kernel: Path) -> tuple[int, int]:
    return measure(xc, kernel, SMALL, "-Os")["flash_bytes"], twins.flash(beside(kernel, ".c"), PROCESSORS[SMALL])


def flash(xc: Path, kernel: Path) -> float:
    ours, twin = flash_sizes(xc, kernel)
    return ours / twin


def net_flash(xc: Path, kernel: Path) -> float:
    """Each side without its program that only prints a number."""
    (ours, twin), (our_floor, harness) = flash_sizes(xc, kernel), flash_sizes(xc, EMPTY)
    return (ours - our_floor) / (twin - harness)


def slowing_for_exact_ints(xc: Path, kernel: Path) -> float:
    plain, exact = (measure(xc, kernel, SMALL, "-O2", *flags)["instructions"] for flags in ([], ["--exact-ints"]))
    return exact / plain


def growth_for_exact_ints(xc: Path, kernel: Path) -> float:
    plain, exact = (measure(xc, kernel, SMALL, "-Os", *flags)["flash_bytes"] for flags in ([], ["--exact-ints"]))
    return exact / plain


def micropython_is_counted() -> bool:
    return bool(shutil.which("micropython") and shutil.which("valgrind"))


def micropythons_speed(_: Path, kernel: Path) -> float | None:
    """Against the twin on this computer, each without its start."""
    if "numpy" in kernel.read_text() or not micropython_is_counted():
        return None
    twin = twins.native_instructions(beside(kernel, ".c")) - twins.native_instructions(beside(EMPTY, ".c"))
    try:
        return (micropythons_instructions(kernel) - micropythons_instructions(EMPTY)) / twin
    except BenchmarkError:
        # It lacks some of Python.
        return None


@functools.cache
def micropythons_instructions(kernel: Path) -> int:
    count, printed = twins.counted_by_valgrind("micropython", kernel)
    check_output(kernel, printed)
    return count


@functools.cache
def measure(xc: Path, kernel: Path, target: str, *flags: str) -> dict[str, int]:
    with tempfile.NamedTemporaryFile() as stats:
        options = ["--target", PROCESSORS[target].target, f"--timeout={TIME_LIMIT_SECONDS // 2}", "--stats", stats.name]
        check_output(kernel, run(xc, "run", kernel, *options, *flags))
        return dict(json.loads(Path(stats.name).read_text()))


def check_output(source: Path, output: str) -> None:
    expected = beside(source, ".out").read_text()
    if output != expected:
        raise BenchmarkError(f"{source} printed {output!r} instead of {expected!r}")


COLUMNS: dict[str, Column] = {
    **{target: functools.partial(speed, target) for target in PROCESSORS},
    "annotated": annotated_speed,
    "Os/O2": slowing_for_size,
    "flash": flash,
    "net flash": net_flash,
    "exact": slowing_for_exact_ints,
    "exact flash": growth_for_exact_ints,
    "MicroPython": micropythons_speed,
}

if __name__ == "__main__":
    sys.exit(main())
