#!/usr/bin/env python3
"""Measures host scripts: round trips beside a `multiprocessing.Pipe`, a large array, idling, and memory over time."""

import argparse
import linecache
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "host/python"))
import xc  # noqa: E402

ROUNDS = 7


class Experiment:
    def __init__(self) -> None:
        self.gain = 0.0
        self.samples = np.ones(1_000_000)

    def echo(self, number: int) -> int:
        return number

    @xc.kernel
    def call_host(self, count: int) -> int:
        total = 0
        for number in range(count):
            total += self.echo(number)
        return total

    @xc.kernel
    def scale(self) -> float:
        return self.gain * 2

    @xc.kernel
    def last_sample(self) -> Any:
        return self.samples[-1]

    def call_kernel(self, count: int) -> None:
        for _ in range(count):
            self.gain += 1
            assert self.scale() == self.gain * 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--memory", action="store_true", help="instead, watch memory over many calls and compilations")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache, xc.Device("riscv32") as device:
        os.environ["XC_CACHE_DIR"] = cache
        if options.memory:
            watch_memory(device)
        else:
            compare_times()


def compare_times() -> None:
    near, far = multiprocessing.Pipe()
    peer = multiprocessing.Process(target=echo_forever, args=(far,), daemon=True)
    peer.start()
    experiment = Experiment()

    def ping(count: int) -> None:
        for number in range(count):
            near.send(number)
            near.recv()

    pipe, rpc, call = medians(2000, ping, experiment.call_host, experiment.call_kernel)
    peer.kill()
    copy, embed = medians(1, lambda _: experiment.samples.copy(), lambda _: experiment.last_sample())
    print(f"a round trip of multiprocessing.Pipe {pipe * 1e6:8.1f} us")
    print(f"a synchronous RPC                    {rpc * 1e6:8.1f} us {rpc / pipe:6.1f} times the pipe; the goal is 5")
    print(
        f"a kernel with a changed attribute    {call * 1e6:8.1f} us {call / pipe:6.1f} times the pipe; the goal is 100"
    )
    print(f"a kernel with a million floats       {embed * 1e3:8.1f} ms {embed / copy:6.1f} times a copy of them")
    before = processor_seconds()
    for _ in range(100):
        experiment.last_sample()
    print(f"the same, in CPU time                {(processor_seconds() - before) * 10:8.1f} ms")
    before = processor_seconds()
    time.sleep(2)
    print(f"three idle devices and the script    {(processor_seconds() - before) * 50:8.1f} % of a core")


def echo_forever(connection: Connection) -> None:
    while True:
        connection.send(connection.recv())


def medians(count: int, *actions: Callable[[int], object]) -> list[float]:
    """Seconds for one of each. They take turns, so that all see the same machine, and the first turn warms up."""

    def seconds(action: Callable[[int], object]) -> float:
        start = time.perf_counter()
        action(count)
        return (time.perf_counter() - start) / count

    rounds = [[seconds(action) for action in actions] for _ in range(1 + ROUNDS)]
    return [statistics.median(times) for times in zip(*rounds[1:])]


def processor_seconds() -> float:
    script = psutil.Process()
    return sum(sum(process.cpu_times()[:2]) for process in [script, *script.children(recursive=True)])


def watch_memory(device: xc.Device) -> None:
    print(f"{'resident MB after':<24}{'script':>8}{'xc':>8}{'QEMU':>8}{'processes':>11}")
    experiment = Experiment()
    for done in range(2_500, 10_001, 2_500):
        experiment.call_kernel(2_500)
        show_memory(f"{done:,} calls")
    for number in range(1, 501):
        assert new_kernel(number)() == number
        if number % 125 == 0:
            show_memory(f"{device.compilations - 1} compilations")


def new_kernel(number: int) -> Any:
    text, name = f"def fresh():\n    return {number}\n", "<fresh>"
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
    names: dict[str, Any] = {}
    exec(compile(text, name, "exec"), names)
    return xc.kernel(names["fresh"])


def show_memory(label: str) -> None:
    script = psutil.Process()
    children = script.children(recursive=True)
    groups = [[script], *([it for it in children if it.name().startswith(name)] for name in ("xc", "qemu"))]
    sizes = [max(process.memory_info().rss for process in group) / 1e6 for group in groups]
    print(f"{label:<24}" + "".join(f"{size:8.1f}" for size in sizes) + f"{len(children):11}", flush=True)


if __name__ == "__main__":
    main()
