#!/usr/bin/env python3
"""Measures how xc's time, memory and flash grow when a program of each shape becomes four times as large."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from string import Template
from typing import NamedTuple

from compile_time import measure

HERE = Path(__file__).resolve().parent
TEMPLATES = HERE / "large_program"
GROWTH = 4
MOST_GROWTH_OF_COST = 6
CLASSES_PER_MODULE = 5

# The text of each module, by its name.
Modules = dict[str, str]


class Workload(NamedTuple):
    write: Callable[[int], Modules]
    # The smaller of its two sizes.
    size: int
    command: str
    is_accepted: bool = True


class Cost(NamedTuple):
    cpu_seconds: float
    peak_megabytes: float
    flash_bytes: int


def template(name: str, **values: object) -> str:
    return Template((TEMPLATES / f"{name}.py.template").read_text()).substitute(values)


def bus(size: int) -> Modules:
    """Classes of device, each with a class of message that every device is given."""
    modules = {"core": template("bus")}
    main = ["from core import Bus", "bus = Bus()"]
    for first in range(0, size, CLASSES_PER_MODULE):
        numbers = range(first, first + CLASSES_PER_MODULE)
        lines = ["from dataclasses import dataclass", "from core import Device, Message"]
        lines += [template("device", n=number).rstrip() for number in numbers]
        lines += ["def install(bus):", *(f"    bus.devices.append(Device{number}(bus))" for number in numbers)]
        modules[f"part{first}"] = "\n".join(lines)
        main += [f"import part{first}", f"part{first}.install(bus)"]
    main += ["for time in range(3): bus.run(time)", "for device in bus.devices: print(device.describe(), device.count)"]
    return modules | {"main": "\n".join(main)}


def one_module(lines: Callable[[int], Iterator[str]]) -> Callable[[int], Modules]:
    return lambda size: {"main": "\n".join(lines(size))}


@one_module
def tree(size: int) -> Iterator[str]:
    """Classes of node whose children are any node."""
    yield from (template("node", n=number) for number in range(size))
    yield "class Leaf:\n    def value(self, x): return x"
    yield "def build(key, depth):\n    if depth == 0: return Leaf()"
    yield "    left, right = build(key * 7 + 1, depth - 1), build(key * 3 + 2, depth - 1)"
    yield from (f"    if key % {size} == {number}: return Node{number}(left, right)" for number in range(size))
    yield "    return left\nprint(build(1, 6).value(5))"


@one_module
def mistake(size: int) -> Iterator[str]:
    """A misspelt name ahead of many calls through a table of classes."""
    yield f"total = 0\ntable = [None] * {size}"
    for number in range(size):
        yield f"class Step{number}:\n    def run(self):\n        global total\n        total += {number}"
        yield f"table[{number}] = Step{number}()"
    callers = range(size // 4)
    yield from (f"def call{number}(index):\n    table[(index + {number}) % {size}].run()" for number in callers)
    yield "start = totl\nfor index in range(3):"
    yield from (f"    call{number}(index)" for number in callers)


def table(item: Callable[[int], str], brackets: str = "[]") -> Workload:
    @one_module
    def write(size: int) -> Iterator[str]:
        yield f"TABLE = {brackets[0]}"
        yield from (f"    {item(index)}," for index in range(size))
        yield f"{brackets[1]}\nprint(sum(len(str(item)) for item in TABLE))"

    return Workload(write, 5_000, "build")


WORKLOADS = {
    "bus": Workload(bus, 100, "check"),
    "bus, built": Workload(bus, 100, "build"),
    "mistake": Workload(mistake, 400, "check", is_accepted=False),
    "tree": Workload(tree, 50, "build"),
    "strings": table(lambda index: f"'w{index}'"),
    "mixed": table(lambda index: ("0", "1", "0.5")[index * index % 7 % 3]),
    "pairs": table(lambda index: f"({index}, {index * 37 % 99})"),
    "rows": table(lambda index: str([-index, index / 8, None][: index % 4])),
    "dict": table(lambda index: f"'w{index}': ({index}, b'{index % 9}')", "{}"),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=f"only these, of: {'; '.join(WORKLOADS)}")
    parser.add_argument("--xc", default=HERE.parent / "target/release/xc", help="the compiler to measure")
    parser.add_argument("--repeats", type=int, default=3, help="report the least CPU time of this many runs")
    parser.add_argument("--scale", type=int, default=1, help="multiply every size by this")
    options = parser.parse_args()
    if unknown := set(options.shapes) - set(WORKLOADS):
        parser.error(f"there is no shape {min(unknown)!r}")
    print(f"{'shape':<12}{'size':>8}{'lines':>8}{'CPU s':>8}{'peak MB':>9}{'flash':>10}")
    too_steep = []
    for name in options.shapes or WORKLOADS:
        workload = WORKLOADS[name]
        sizes = [workload.size * options.scale * factor for factor in (1, GROWTH)]
        small, large = (cost(options.xc, name, size, options.repeats) for size in sizes)
        if any(after > MOST_GROWTH_OF_COST * before for before, after in zip(small, large, strict=True)):
            too_steep.append(name)
    if too_steep:
        print(f"more than {MOST_GROWTH_OF_COST} times the cost: {'; '.join(too_steep)}")
    return 1 if too_steep else 0


def cost(xc: Path, name: str, size: int, repeats: int) -> Cost:
    """Also prints it as a row."""
    workload = WORKLOADS[name]
    modules = workload.write(size)
    with tempfile.TemporaryDirectory() as scratch:
        for module, text in modules.items():
            Path(scratch, f"{module}.py").write_text(f"{text}\n")
        image = Path(scratch, "image.bin")
        command: list[str | Path] = [xc, workload.command, Path(scratch, "main.py")]
        command += ["-O2", "-o", image] if workload.command == "build" else []
        runs = [measure(command, must_fail=not workload.is_accepted) for _ in range(repeats)]
        _, seconds, megabytes = min(runs, key=lambda usage: usage.cpu_seconds)
        flash = image.stat().st_size if image.exists() else 0
    lines = sum(len(text.splitlines()) for text in modules.values())
    print(
        f"{name:<12}{size:>8,}{lines:>8,}{seconds:>8.2f}{megabytes:>9.0f}{f'{flash:,}' if flash else '':>10}",
        flush=True,
    )
    return Cost(seconds, megabytes, flash)


if __name__ == "__main__":
    sys.exit(main())
