"""Builds a kernel's twin in C, runs it on QEMU, and gives its instructions or its flash."""

import functools
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
HARNESS = HERE / "harness"
RUNTIMES = HERE.parent / "target/runtime"
PICOLIBC = Path("/usr/lib/picolibc")
INTEGER_ROUTINES = ["__*[sd]i[34]", "__aeabi_*[il]div*", "__aeabi_lmul", "__aeabi_l[al]s[lr]"]
TIME_LIMIT_SECONDS = 240


class BenchmarkError(Exception):
    pass


@dataclass(frozen=True)
class Processor:
    # What `xc run --target` is given.
    target: str
    triple: str
    flags: str
    gcc: str
    rust_target: str
    code_start: int
    ram_start: int
    qemu: str


PROCESSORS = {
    "riscv32": Processor(
        target="riscv32",
        triple="riscv32-unknown-elf",
        flags="-march=rv32imac -mabi=ilp32",
        gcc="riscv64-unknown-elf",
        rust_target="riscv32imac-unknown-none-elf",
        code_start=0x80000000,
        ram_start=0x80100000,
        qemu="qemu-system-riscv32 -machine virt -m 16M -bios none -icount shift=0,sleep=off",
    ),
    "cortex-m4f": Processor(
        target="cortex-m4f",
        triple="thumbv7em-none-eabihf",
        flags="-mthumb -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard",
        gcc="arm-none-eabi",
        rust_target="thumbv7em-none-eabihf",
        code_start=0,
        ram_start=0x21000000,
        qemu="qemu-system-arm -machine mps2-an386 -icount shift=7,sleep=off",
    ),
    "cortex-m0": Processor(
        target=str(HARNESS / "cortex-m0.toml"),
        triple="thumbv6m-none-eabi",
        flags="-mthumb -mcpu=cortex-m0",
        gcc="arm-none-eabi",
        rust_target="thumbv6m-none-eabi",
        code_start=0,
        ram_start=0x21000000,
        qemu="qemu-system-arm -machine mps2-an385 -icount shift=7,sleep=off",
    ),
}


@functools.cache
def instructions(source: Path, processor: Processor) -> tuple[int, str]:
    """At `-O2`, with what it printed."""
    console = "-chardev stdio,id=console -semihosting-config enable=on,target=native,chardev=console"
    with tempfile.TemporaryDirectory() as folder:
        image = build(source, processor, ["-O2", "-DCOUNT"], Path(folder))
        *lines, count = run(*f"{processor.qemu} -nodefaults -display none {console} -kernel".split(), image).splitlines(
            True
        )
    return int(count), "".join(lines)


@functools.cache
def flash(source: Path, processor: Processor) -> int:
    """At `-Os`, with the harness."""
    with tempfile.TemporaryDirectory() as folder:
        text, data, *_ = run("llvm-size-22", build(source, processor, ["-Os"], Path(folder))).splitlines()[1].split()
    return int(text) + int(data)


@functools.cache
def native_instructions(source: Path) -> int:
    """Of this computer's, at `-O2`, with the process's start."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "twin")
        run("clang-22", "-O2", "-ffp-contract=off", source, HARNESS / "native.c", "-lm", "-o", program)
        return counted_by_valgrind(program)[0]


def counted_by_valgrind(*command: str | Path) -> tuple[int, str]:
    with tempfile.NamedTemporaryFile("r") as counts:
        printed = run(
            "valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={counts.name}", *command
        )
        return int(re.search(r"^summary: (\d+)", counts.read(), re.MULTILINE)[1]), printed


def build(source: Path, processor: Processor, flags: list[str], folder: Path) -> Path:
    machine, gcc = processor.flags.split(), f"{processor.gcc}-gcc"
    clang = ["clang-22", f"--target={processor.triple}", *machine, *flags, "-ffunction-sections", "-fdata-sections"]
    twin, harness, image = folder / "twin.o", folder / "harness.o", folder / "twin.elf"
    picolibc = PICOLIBC / processor.gcc
    # Python rounds after every operation, so the twin must not fuse a multiplication with an addition.
    run(*clang, "-nostdlibinc", "-isystem", picolibc / "include", "-ffp-contract=off", "-c", source, "-o", twin)
    run(*clang, "-ffreestanding", "-fno-strict-aliasing", "-c", HARNESS / "harness.c", "-o", harness)
    libraries = [
        float_library(processor),
        picolibc / "lib" / run(gcc, *machine, "-print-multi-directory").strip() / "libc.a",
        run(gcc, *machine, "-print-libgcc-file-name").strip(),
    ]
    memory = [f"--defsym=code_start={processor.code_start}", f"--defsym=ram_start={processor.ram_start}"]
    linker = ["ld.lld-22", "--gc-sections", "--allow-multiple-definition", *memory, "-T", HARNESS / "link.ld"]
    run(*linker, twin, harness, *libraries, "-o", image)
    return image


@functools.cache
def float_library(processor: Processor) -> Path:
    """xc's runtime, so that both sides have the same software floats. libgcc's integer routines are quicker."""
    runtime = RUNTIMES / processor.rust_target / "release/libxc_runtime.a"
    hidden = [f"--localize-symbol={pattern}" for pattern in INTEGER_ROUTINES]
    with tempfile.NamedTemporaryFile(dir=runtime.parent, delete=False) as copy:
        run("llvm-objcopy-22", "--wildcard", *hidden, runtime, copy.name)
    return Path(copy.name).replace(runtime.with_name("twins.a"))


def run(*command: str | Path) -> str:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=TIME_LIMIT_SECONDS
        )
    except FileNotFoundError:
        raise BenchmarkError(f"{command[0]} was not found; `scripts/setup --benchmarks` provides it") from None
    except subprocess.TimeoutExpired as error:
        raise BenchmarkError(error) from None
    if done.returncode:
        raise BenchmarkError(f"{command[0]} exited with status {done.returncode}\n{done.stderr}")
    return done.stdout
