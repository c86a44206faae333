#!/usr/bin/env python3
"""Times the first call of an experiment's kernel, beside ARTIQ's own compiler. ARTIQ must be importable."""

import copy
import importlib
import os
import runpy
import statistics
import sys
import tempfile
import time
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "host/python/tests/experiments"
ROUNDS = 5
ARTIQ_CORE = {"module": "artiq.coredevice.core", "arguments": {"host": None, "ref_period": 1e-9}}
XC_CORE = {"module": "xc.artiq", "arguments": {"ref_period": 1e-9}}


def main() -> None:
    sys.path.insert(0, str(ROOT / "host/python"))
    # ARTIQ runs ld.lld and llvm-strip.
    os.environ["PATH"] += ":/usr/lib/llvm-22/bin"
    theirs, compiling, running, repeating = map(statistics.median, zip(*(one_round() for _ in range(ROUNDS))))
    print(f"ARTIQ's compiler                   {theirs:6.3f} s")
    print(
        f"xc's, with an empty cache          {compiling:6.3f} s, {theirs / compiling:.1f} times as fast; the goal is 10"
    )
    print(f"starting QEMU and running          {running:6.3f} s")
    print(f"running again at another frequency {repeating:6.3f} s, with nothing compiled")


def one_round() -> tuple[float, float, float, float]:
    experiment = prepared(ARTIQ_CORE)
    theirs = seconds(lambda: experiment.core.compile(type(experiment).run, (experiment,), {}))
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XC_CACHE_DIR"] = cache
        experiment = prepared(XC_CORE)
        compiling = seconds(lambda: experiment.core.precompile(experiment.run))
        running = seconds(experiment.run)
        experiment.frequency += 1e6
        # The experiment starts at a fixed time, which has now passed.
        experiment.core.rtio.counter = 0
        repeating = seconds(experiment.run)
        experiment.core.close()
    if experiment.core.compilations != 1:
        sys.exit(f"error: xc compiled {experiment.core.compilations} times")
    return theirs, compiling, running, repeating


def prepared(core: dict[str, Any]) -> Any:
    database = copy.deepcopy(runpy.run_path(str(FOLDER / "device_db.py"))["device_db"])
    database["core"] |= core

    def get(name: str, resolve_alias: bool = False) -> Any:
        return get(database[name]) if isinstance(database[name], str) else database[name]

    worker, environment = map(importlib.import_module, ("artiq.master.worker_db", "artiq.language.environment"))
    devices = worker.DeviceManager(types.SimpleNamespace(get_device_db=lambda: database, get=get))
    module = importlib.import_module("artiq.tools").file_import(str(FOLDER / "ad9910_ramsey.py"))
    experiment = module.Ad9910Ramsey((devices, None, environment.ProcessArgumentManager({}), {}))
    experiment.prepare()
    return experiment


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
