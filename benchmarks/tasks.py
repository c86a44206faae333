"""Prints what tasks and safe points cost, beside MicroPython's tasks if `micropython` is on the path."""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from twins import counted_by_valgrind

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ["riscv32", "cortex-m4f"]
SWITCHES = """
import asyncio
async def spin(turns):
    for _ in range(turns):
        await asyncio.sleep(0)
async def main():
    await asyncio.gather(spin({count} // 2), spin({count} // 2))
asyncio.run(main())
"""
SLEEPERS = """
import asyncio, gc
async def blink(period):
    while True:
        await asyncio.sleep(period)
async def main():
    gc.collect()
    before = gc.mem_alloc()
    for _ in range(500):
        asyncio.create_task(blink(1000))
    await asyncio.sleep(0)
    gc.collect()
    print((gc.mem_alloc() - before) // 500)
asyncio.run(main())
"""
# The timer ticks once in 100 instructions. A late handler has fewer turns before a later tick; its first run times a turn.
COLLECTS = """
import gc
from machine import interrupt, mem32
TIME, COMPARE = 0x200_BFF8, 0x200_4000
class Node:
    def __init__(self, size):
        self.itself, self.load = self, bytes(size)
due, ticks, turns_in_a_million, least, most = 0, 10_000, 0, 1 << 30, 0
mem32[COMPARE + 4] = 1
@interrupt(7)
def on_time():
    global due, ticks, turns_in_a_million, least, most
    end, turns = (due + ticks) & 0xFFFF_FFFF, 0
    while mem32[TIME] < end:
        turns = (turns + 1) & 0xFFFFF
    if turns_in_a_million:
        least, most = min(least, turns), max(most, turns)
    else:
        ticks, turns_in_a_million = 10, turns
    mem32[COMPARE] = due = mem32[TIME] + 3
nodes = [Node(number % 7 * 40) for number in range({count})]
gc.disable()
nodes.clear()
mem32[COMPARE] = due = mem32[TIME] + 3
mem32[COMPARE + 4] = 0
gc.collect()
mem32[COMPARE + 4] = 1
print((most - least + 1) * 1_000_000 // turns_in_a_million if least else "over 900")
"""
# A module of its own, so that the kernel keeps CPython's rules. Its own instructions are taken off.
DEFERS = """
import micropython
logged_lines = []
micropython.schedule(lambda number: logged_lines.append(f"event {number}"), 1)
"""


def run(xc: Path, text: str, target: str) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        source, stats = Path(folder, "main.py"), Path(folder, "stats.json")
        source.write_text(text)
        Path(folder, "defers.py").write_text(DEFERS)
        command = [xc, "run", source, "--target", target, "--stats", stats]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        return json.loads(stats.read_text()) | {"printed": printed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xc", type=Path, default=ROOT / "target/release/xc")
    parser.add_argument("kernels", type=Path, nargs="*", help="programs to run with and without safe points")
    options = parser.parse_args()
    texts = [SWITCHES.format(count=count) for count in (2000, 4000)]
    for target in TARGETS:
        few, many = (run(options.xc, text, target) for text in texts)
        switch = (many["instructions"] - few["instructions"]) / 2000
        growth, size = many["heap_peak_bytes"] - few["heap_peak_bytes"], run(options.xc, SLEEPERS, target)["printed"]
        print(f"{target}: a switch takes {switch:.0f} instructions and {growth} bytes, a task {size.strip()} bytes")
    for count in (600, 12_000):
        held_off = run(options.xc, COLLECTS.format(count=count), TARGETS[0])["printed"].strip()
        print(f"collecting {count} objects delays a handler by {held_off} instructions at most")
    if shutil.which("micropython") and shutil.which("valgrind"):
        few, many = (counted_by_valgrind("micropython", "-c", text)[0] for text in texts)
        print(f"MicroPython, on this computer: a switch takes {(many - few) / 2000:.0f} instructions")
    for path in options.kernels:
        texts = path.read_text(), "import defers\n" + path.read_text(), "import defers"
        plain, polled, alone = (run(options.xc, text, TARGETS[0])["instructions"] for text in texts)
        print(f"{path.stem}: safe points add {(polled - alone) / plain - 1:.1%}")


if __name__ == "__main__":
    main()
