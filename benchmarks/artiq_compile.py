#!/usr/bin/env python3
"""Measures the CPU time of compiling an experiment's kernels, with ARTIQ's compiler and with xc.

It takes what `python -m xc.artiq` takes, and each measurement is a rehearsal in a process of its own. Only the time
from the call of a kernel until it could be sent counts, with that of any other program that this runs. ARTIQ compiles
a kernel at each call, but is charged only where xc has to look at the kernel anew.
"""

import argparse
import importlib
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parents[1] / "host/python"))

from xc.artiq import Core  # noqa: E402
from xc.artiq.__main__ import main as rehearse  # noqa: E402

# Tells a process that it is one measurement: whose compiler to time, and where to write the seconds.
TASK = "XC_BENCHMARK_TASK"


def main() -> None:
    if TASK in os.environ:
        return time_kernels(*os.environ[TASK].split(":", 1))
    parser = argparse.ArgumentParser(description=__doc__, usage="%(prog)s [--rounds N] FILE ...", allow_abbrev=False)
    parser.add_argument("--rounds", type=int, default=3, help="how many to take the median of")
    options, rehearsal = parser.parse_known_args()
    rounds = [one_round(rehearsal) for _ in range(options.rounds)]
    theirs, cold, cached = map(statistics.median, zip(*rounds))
    print(f"ARTIQ                       {theirs:6.3f} s")
    print(f"xc, with an empty cache     {cold:6.3f} s, {theirs / cold:4.1f} times as fast")
    print(f"xc, cached by another run   {cached:6.3f} s, {theirs / cached:4.1f} times as fast")


def one_round(rehearsal: list[str]) -> tuple[float, float, float]:
    with tempfile.TemporaryDirectory() as folder:
        cold, cached, theirs = (measure(compiler, rehearsal, Path(folder)) for compiler in ("xc", "xc", "artiq"))
    return theirs, cold, cached


def measure(compiler: str, rehearsal: list[str], folder: Path) -> float:
    result = folder / "seconds"
    # ARTIQ runs ld.lld and llvm-strip.
    path = os.environ["PATH"] + ":/usr/lib/llvm-22/bin"
    environment = os.environ | {TASK: f"{compiler}:{result}", "XC_CACHE_DIR": str(folder / "cache"), "PATH": path}
    finished = subprocess.run([sys.executable, __file__, *rehearsal], env=environment, capture_output=True, text=True)
    if finished.returncode != 0:
        sys.exit(finished.stderr)
    return float(result.read_text())


def time_kernels(compiler: str, result: str) -> None:
    artiq_core = importlib.import_module("artiq.coredevice.core").Core
    prepare, programs, times = Core._prepare, [], []

    def timed_prepare(core: Core, *call: Any) -> Any:
        seconds, prepared = timed(lambda: prepare(core, *call))
        if prepared[0] not in programs:
            programs.append(prepared[0])
            times.append(seconds if compiler == "xc" else time_artiq(core, artiq_core, call))
        return prepared

    setattr(Core, "_prepare", timed_prepare)
    sys.path.insert(0, os.getcwd())
    rehearse()
    if not times:
        sys.exit("error: the experiment called no kernel")
    Path(result).write_text(str(sum(times)))


def time_artiq(core: Any, artiq_core: type, call: tuple[Any, ...]) -> float:
    """Every driver holds the core, so for a moment that very object becomes ARTIQ's, with no crate to talk to."""
    target = "rv32ima" if core.target == "riscv32" else "rv32g"
    theirs = artiq_core(core.dmgr, None, core.ref_period, ref_multiplier=core.ref_multiplier, target=target)
    ours = type(core), vars(core)
    core.__class__, core.__dict__ = artiq_core, vars(theirs) | {"core": core}
    try:
        return timed(lambda: core.compile(*call))[0]
    finally:
        core.__class__, core.__dict__ = ours


def timed(action: Callable[[], Any]) -> tuple[float, Any]:
    start = cpu_seconds()
    result = action()
    return cpu_seconds() - start, result


def cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


if __name__ == "__main__":
    main()
