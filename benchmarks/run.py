#!/usr/bin/env python3
"""Runs each kernel and its C twin on QEMU, checks what they print, and compares instructions and flash.

With nothing picked out, it also measures compile time and ends with a table of every goal.
"""

import argparse
import functools
import json
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import compile_time

HERE = Path(__file__).resolve().parent
KERNELS = HERE / "kernels"
# NAME_annotated.py shares the C twin and the output of NAME.py.
ANNOTATED = "_annotated"
# The goals are set for the kernels that are also written with annotations.
GROUPS = ["without annotations", "with annotations", "others"]
PLAIN, WITH_ANNOTATIONS, OTHERS = GROUPS
HARNESS = HERE / "harness"
TIME_LIMIT_SECONDS = 120
# Each measure is a key of `xc run --stats`, and is taken at its own optimisation level.
MEASURES = {"speed": ("instructions", "-O2"), "flash": ("flash_bytes", "-Os")}

# What is measured, the figure, and the most that it should be.
Goal = tuple[str, float, float]


@dataclass(frozen=True)
class Processor:
    """How to build and run a C twin."""

    triple: str
    flags: str
    gcc: str
    code_start: int
    ram_start: int
    qemu: str


PROCESSORS = {
    "riscv32": Processor(
        triple="riscv32-unknown-elf",
        flags="-march=rv32imac -mabi=ilp32",
        gcc="riscv64-unknown-elf-gcc",
        code_start=0x80000000,
        ram_start=0x80100000,
        qemu="qemu-system-riscv32 -machine virt -m 16M -bios none -icount shift=0,sleep=off",
    ),
    "cortex-m4f": Processor(
        triple="thumbv7em-none-eabihf",
        flags="-mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard",
        gcc="arm-none-eabi-gcc",
        code_start=0,
        ram_start=0x21000000,
        qemu="qemu-system-arm -machine mps2-an386 -icount shift=7,sleep=off",
    ),
}


class BenchmarkError(Exception):
    pass


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "kernels", nargs="*", metavar="KERNEL", help="only those whose FEATURE/NAME contains one of these"
    )
    parser.add_argument("--xc", default=HERE.parent / "target/release/xc", help="the compiler to measure")
    parser.add_argument("--target", choices=PROCESSORS, help="only this target")
    parser.add_argument("--measure", choices=MEASURES, help="only instructions at -O2, or only flash at -Os")
    options = parser.parse_args()
    groups = {group: kernels for group in GROUPS if (kernels := kernels_of(group, options.kernels))}
    if not groups:
        parser.error("no kernel has such a name")
    try:
        figures = {
            (measure, target, group): compare(options.xc, group, kernels, target, measure)
            for measure in ([options.measure] if options.measure else MEASURES)
            for target in ([options.target] if options.target else PROCESSORS)
            for group, kernels in groups.items()
            if group != WITH_ANNOTATIONS or measure == "speed"
        }
        if not (options.kernels or options.target or options.measure):
            show_goals([*code_goals(options.xc, figures), *compile_time_goals(options.xc)])
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
    return 0


def code_goals(xc: Path, figures: dict[tuple[str, str, str], list[tuple[int, int]]]) -> list[Goal]:
    def ratios(target: str, group: str) -> list[float]:
        return [ours / twin for twin, ours in figures["speed", target, group]]

    hello = HERE / "hello.py"
    greeting = [measure_kernel(xc, hello, hello.with_suffix(".out"), target, "-Os") for target in PROCESSORS]
    flash = [ours for target in PROCESSORS for _, ours in figures["flash", target, PLAIN]]
    return [
        ("instructions on riscv32 against C, mean", statistics.geometric_mean(ratios("riscv32", PLAIN)), 1.25),
        ("  the worst kernel", max(ratios("riscv32", PLAIN)), 2),
        ("  with int32 annotations, mean", statistics.geometric_mean(ratios("riscv32", WITH_ANNOTATIONS)), 1.1),
        ("instructions on cortex-m4f, mean", statistics.geometric_mean(ratios("cortex-m4f", PLAIN)), 1.35),
        ("KB of flash at -Os, hello world", max(stats["flash_bytes"] for stats in greeting) / 1024, 2),
        ("  the largest kernel", max(flash) / 1024, 8),
    ]


def compile_time_goals(xc: Path) -> list[Goal]:
    print()
    small, large = 3_000, 30_000
    usage = compile_time.compare(xc, [small], repeats=3) | compile_time.compare(xc, [large], repeats=1)
    clang = usage["clang -O2", small].wall_seconds
    limits = {"xc build -O2": 1, "xc build -O0": 0.2, "xc check": 0.05}
    pairs = [(usage[name, small], usage[name, large]) for name in limits]
    return [
        *(
            (f"{name}, wall time against clang -O2", usage[name, small].wall_seconds / clang, limits[name])
            for name in limits
        ),
        ("ten times the program, worst wall time", max(b.wall_seconds / a.wall_seconds for a, b in pairs), 12),
        ("  worst memory", max(b.peak_megabytes / a.peak_megabytes for a, b in pairs), 12),
    ]


def show_goals(goals: list[Goal]) -> None:
    print(f"\n{'measure':<46}{'xc':>8}{'goal':>8}")
    for name, figure, limit in goals:
        print(f"{name:<46}{figure:>8.2f}{limit:>8}{'  missed' if figure > limit else ''}")


def kernels_of(group: str, parts: Sequence[str] = ()) -> list[Path]:
    paths = [path for path in sorted(KERNELS.glob("*/*.py")) if group_of(path) == group]
    return [path for path in paths if not parts or any(part in f"{path.parent.name}/{path.stem}" for part in parts)]


def group_of(kernel: Path) -> str:
    if kernel.stem.endswith(ANNOTATED):
        return WITH_ANNOTATIONS
    return PLAIN if kernel.with_stem(kernel.stem + ANNOTATED).exists() else OTHERS


def compare(xc: Path, group: str, kernels: list[Path], target: str, measure: str) -> list[tuple[int, int]]:
    """Prints one table, and gives each kernel's figure for C and for xc."""
    key, level = MEASURES[measure]
    print(f"\n{group}: {key} on {target} at {level}\n{'kernel':<16}{'C':>12}{'xc':>12}{'ratio':>8}")
    figures = []
    for kernel in kernels:
        twin = measure_twin(twin_of(kernel), PROCESSORS[target], key, level)
        ours = measure_kernel(xc, kernel, twin_of(kernel).with_suffix(".out"), target, level)[key]
        print(f"{twin_of(kernel).stem:<16}{twin:>12,}{ours:>12,}{ours / twin:>8.2f}", flush=True)
        figures.append((twin, ours))
    print(f"{'geometric mean':<40}{statistics.geometric_mean(ours / twin for twin, ours in figures):>8.2f}")
    return figures


def twin_of(kernel: Path) -> Path:
    return kernel.with_name(f"{kernel.stem.removesuffix(ANNOTATED)}.c")


def measure_kernel(xc: Path, kernel: Path, expected: Path, target: str, level: str) -> dict[str, int]:
    with tempfile.TemporaryDirectory() as folder:
        stats = Path(folder) / "stats.json"
        limit = f"--timeout={TIME_LIMIT_SECONDS // 2}"
        check_output(kernel, run(xc, "run", kernel, "--target", target, level, limit, "--stats", stats), expected)
        return dict(json.loads(stats.read_text()))


@functools.cache
def measure_twin(source: Path, processor: Processor, key: str, level: str) -> int:
    counting = key == "instructions"
    with tempfile.TemporaryDirectory() as folder:
        image = build_twin(source, processor, [level, *(["-DCOUNT"] if counting else [])], Path(folder))
        console = "-chardev stdio,id=console -semihosting-config enable=on,target=native,chardev=console"
        lines = run(*f"{processor.qemu} -nodefaults -display none {console} -kernel".split(), image).splitlines(True)
        check_output(source, "".join(lines[:-1] if counting else lines), source.with_suffix(".out"))
        if counting:
            return int(lines[-1])
        text, data, *_ = run("llvm-size-22", image).splitlines()[1].split()
        return int(text) + int(data)


def build_twin(source: Path, processor: Processor, flags: list[str], folder: Path) -> Path:
    machine = processor.flags.split()
    clang = ["clang-22", f"--target={processor.triple}", *machine, *flags, "-ffunction-sections", "-fdata-sections"]
    twin, harness, image = folder / "twin.o", folder / "harness.o", folder / "twin.elf"
    # Python rounds after every operation, so the twin must not fuse a multiplication with an addition.
    run(*clang, "-nostdlibinc", "-ffp-contract=off", "-c", source, "-o", twin)
    run(*clang, "-ffreestanding", "-fno-strict-aliasing", "-c", HARNESS / "harness.c", "-o", harness)
    libgcc = run(processor.gcc, *machine, "-print-libgcc-file-name").strip()
    memory = [f"--defsym=code_start={processor.code_start}", f"--defsym=ram_start={processor.ram_start}"]
    run("ld.lld-22", "--gc-sections", *memory, "-T", HARNESS / "link.ld", twin, harness, libgcc, "-o", image)
    return image


def check_output(source: Path, output: str, expected: Path) -> None:
    if output != expected.read_text():
        raise BenchmarkError(f"{source} printed {output!r} instead of {expected.read_text()!r}")


def run(*command: str | Path) -> str:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=TIME_LIMIT_SECONDS
        )
    except FileNotFoundError:
        sys.exit(f"\n{command[0]} was not found; `scripts/setup --benchmarks` provides it")
    except subprocess.TimeoutExpired as error:
        raise BenchmarkError(error) from None
    if done.returncode:
        raise BenchmarkError(f"{command[0]} exited with status {done.returncode}\n{done.stderr}")
    return done.stdout


if __name__ == "__main__":
    sys.exit(main())
