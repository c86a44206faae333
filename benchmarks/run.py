#!/usr/bin/env python3
"""Runs each kernel and its C twin on QEMU, checks what they print, and compares instructions and flash."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
KERNELS = HERE / "kernels"
HARNESS = HERE / "harness"
TIME_LIMIT_SECONDS = 120
# Each measure is a key of `xc run --stats`, and is taken at its own optimisation level.
MEASURES = {"speed": ("instructions", "-O2"), "flash": ("flash_bytes", "-Os")}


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
        "kernels", nargs="*", metavar="KERNEL", help="run only kernels whose names contain one of these"
    )
    parser.add_argument("--xc", default=HERE.parent / "target/release/xc", help="the compiler to measure")
    parser.add_argument("--target", choices=PROCESSORS, help="only this target")
    parser.add_argument("--measure", choices=MEASURES, help="only instructions at -O2, or only flash at -Os")
    options = parser.parse_args()
    kernels = [path.stem for path in sorted(KERNELS.glob("*.py"))]
    kernels = [name for name in kernels if not options.kernels or any(part in name for part in options.kernels)]
    if not kernels:
        parser.error(f"no kernel in {KERNELS} has such a name")
    passed = [
        compare(options.xc, kernels, target, *MEASURES[measure])
        for measure in ([options.measure] if options.measure else MEASURES)
        for target in ([options.target] if options.target else PROCESSORS)
    ]
    return 0 if all(passed) else 1


def compare(xc: Path, kernels: list[str], target: str, key: str, level: str) -> bool:
    """Prints one table, and says whether every kernel ran correctly."""
    print(f"\n{key} on {target} at {level}\n{'kernel':<16}{'C':>12}{'xc':>12}{'ratio':>8}")
    ratios = []
    for kernel in kernels:
        try:
            with tempfile.TemporaryDirectory() as folder:
                twin = measure_twin(kernel, PROCESSORS[target], key, level, Path(folder))
                print(f"{kernel:<16}{twin:>12,}", end="", flush=True)
                ours = measure_kernel(xc, kernel, target, level, Path(folder))[key]
        except BenchmarkError as error:
            print(f"  {kernel} failed: {error}")
            continue
        ratios.append(ours / twin)
        print(f"{ours:>12,}{ratios[-1]:>8.2f}")
    if len(ratios) == len(kernels):
        print(f"{'geometric mean':<40}{statistics.geometric_mean(ratios):>8.2f}")
    return len(ratios) == len(kernels)


def measure_kernel(xc: Path, kernel: str, target: str, level: str, folder: Path) -> dict[str, int]:
    stats = folder / "stats.json"
    limit = f"--timeout={TIME_LIMIT_SECONDS // 2}"
    check_output(kernel, run(xc, "run", KERNELS / f"{kernel}.py", "--target", target, level, limit, "--stats", stats))
    return dict(json.loads(stats.read_text()))


def measure_twin(kernel: str, processor: Processor, key: str, level: str, folder: Path) -> int:
    counting = key == "instructions"
    image = build_twin(kernel, processor, [level, *(["-DCOUNT"] if counting else [])], folder)
    console = "-chardev stdio,id=console -semihosting-config enable=on,target=native,chardev=console"
    lines = run(*f"{processor.qemu} -nodefaults -display none {console} -kernel".split(), image).splitlines(True)
    check_output(kernel, "".join(lines[:-1] if counting else lines))
    if counting:
        return int(lines[-1])
    text, data, *_ = run("llvm-size-22", image).splitlines()[1].split()
    return int(text) + int(data)


def build_twin(kernel: str, processor: Processor, flags: list[str], folder: Path) -> Path:
    machine = processor.flags.split()
    clang = ["clang-22", f"--target={processor.triple}", *machine, *flags, "-ffunction-sections", "-fdata-sections"]
    twin, harness, image = folder / "twin.o", folder / "harness.o", folder / "twin.elf"
    # Python rounds after every operation, so the twin must not fuse a multiplication with an addition.
    run(*clang, "-nostdlibinc", "-ffp-contract=off", "-c", KERNELS / f"{kernel}.c", "-o", twin)
    run(*clang, "-ffreestanding", "-fno-strict-aliasing", "-c", HARNESS / "harness.c", "-o", harness)
    libgcc = run(processor.gcc, *machine, "-print-libgcc-file-name").strip()
    memory = [f"--defsym=code_start={processor.code_start}", f"--defsym=ram_start={processor.ram_start}"]
    run("ld.lld-22", "--gc-sections", *memory, "-T", HARNESS / "link.ld", twin, harness, libgcc, "-o", image)
    return image


def check_output(kernel: str, output: str) -> None:
    expected = (KERNELS / f"{kernel}.out").read_text()
    if output != expected:
        raise BenchmarkError(f"it printed {output!r} instead of {expected!r}")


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
