"""Counts what it costs a kernel's loops to look for Ctrl-C, against a library in which they do not."""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "host/python"))

import xc  # noqa: E402

LOOKS = ("poll(WANTED) != 0", "poll(INTERRUPT) != 0", "is_raised(WANTED)", "is_raised(INTERRUPT)")


class Loops:
    def __init__(self) -> None:
        self.count, self.width, self.stop, self.total = 20_000, 4, False, 0
        self.numbers = [number * 7919 % 1000 for number in range(self.count)]
        self.levels = [number / 8 for number in self.numbers]

    @xc.kernel
    def xor_of_a_range(self) -> int:
        found = 0
        for number in range(self.count):
            found ^= number * 3
        return found

    @xc.kernel
    def sum_of_a_list(self) -> int:
        total = 0
        for number in self.numbers:
            total += number
        return total

    @xc.kernel
    def float_filter(self) -> float:
        level = 0.0
        for index in range(self.count):
            level += 0.125 * (self.levels[index] - level)
        return level

    @xc.kernel
    def counter_in_an_attribute(self) -> None:
        for number in range(self.count):
            self.total += number & 3

    @xc.kernel
    def while_with_a_counter(self) -> int:
        state, left = 1, self.count
        while left:
            state = (state * 5 + 1) & 0xFFFF
            left -= 1
        return state

    @xc.kernel
    def comprehension(self) -> int:
        return [number + 1 for number in self.numbers][-1]

    @xc.kernel
    def short_inner_loop(self) -> int:
        total = 0
        for row in range(self.count // self.width):
            for column in range(self.width):
                total += self.numbers[row * self.width + column]
        return total

    @xc.kernel
    def insertion_sort(self) -> int:
        items = self.numbers[: self.count // 100]
        for end in range(1, len(items)):
            item, index = items[end], end
            while index > 0 and items[index - 1] > item:
                items[index] = items[index - 1]
                index -= 1
            items[index] = item
        return items[0]

    @xc.kernel
    def loop_with_a_stop_flag(self) -> int:
        total = 0
        for index in range(self.count):
            if self.stop:
                break
            total += self.numbers[index]
        return total

    @xc.kernel
    def calls_of_a_helper(self) -> int:
        total = 0
        for number in self.numbers:
            total += clipped(number)
        return total

    @xc.kernel
    def try_and_finally(self) -> int:
        total = turns = 0
        for number in self.numbers:
            try:
                total += number
            finally:
                turns += 1
        return total + turns

    @xc.kernel
    def recursion(self) -> int:
        return fibonacci(self.width + 16)


@xc.portable
def clipped(number: int) -> int:
    return 500 if number > 500 else number


@xc.portable
def fibonacci(number: int) -> int:
    return number if number < 2 else fibonacci(number - 1) + fibonacci(number - 2)


@xc.kernel
def instructions(loops: list[Callable[[], object]]) -> list[int]:
    """The emulator's clock advances a nanosecond for each instruction."""
    counts = []
    for loop in loops:
        start = time.monotonic_ns()
        results.append(str(loop()))
        counts.append(time.monotonic_ns() - start)
    return counts


results: list[str] = []


def measure(target: str, library: Path, names: list[str]) -> list[int]:
    os.environ["XC_LIBRARY"] = str(library)
    with xc.Device(target) as device:
        device._flags.append("--count-instructions")
        return instructions([getattr(Loops(), name) for name in names])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", default="riscv32")
    target = parser.parse_args().target
    names = [name for name in vars(Loops) if not name.startswith("_")]
    with tempfile.TemporaryDirectory() as folder:
        blind = Path(shutil.copytree(ROOT / "runtime/lib", Path(folder, "lib")))
        text = (blind / "_xc/host/attention.py").read_text()
        for look in LOOKS:
            assert look in text, look
            text = text.replace(look, "False")
        (blind / "_xc/host/attention.py").write_text(text)
        without, with_looks = (measure(target, library, names) for library in (blind, ROOT / "runtime/lib"))
    assert results[: len(names)] == results[len(names) :]
    for name, before, after in zip(names, without, with_looks, strict=True):
        print(f"{name.replace('_', ' '):28}{before:>10,}{after:>10,}{after / before - 1:>+8.1%}")


if __name__ == "__main__":
    main()
