#!/usr/bin/env python3
"""Measures how many events a second the model of the crate takes, with a trace, and the memory that it needs."""

# Kernels find `delay_mu` and its kin by name.
# ruff: noqa: F821

import argparse
import resource
import sys
import tempfile
import time
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / folder) for folder in ("host/python", "host/python/tests")]

from lab import Experiment, kernel  # noqa: E402

EVENTS_PER_SHOT = 4


class Pulses(Experiment):
    @kernel
    def run(self, shots: int) -> None:
        self.core.reset()
        for _ in range(shots):
            with parallel:
                self.laser.pulse(1000)
                self.pmt.pulse(2000)
            delay_mu(1000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", type=int, nargs="?", default=10_000_000)
    parser.add_argument("--format", choices=["csv", "vcd", "svg"], default="csv")
    options = parser.parse_args()
    most = options.events
    with tempfile.TemporaryDirectory() as folder:
        experiment = Pulses(trace=Path(folder) / f"events.{options.format}")
        experiment.run(1)
        print("    events  a second  a second of the model's CPU  peak memory")
        for events in (most // 100, most // 10, most):
            wall, cpu = time.perf_counter(), time.process_time()
            experiment.run(events // EVENTS_PER_SHOT)
            experiment.core.write_traces()
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{events:10,} {events / wall:9,.0f} {events / cpu:28,.0f} {megabytes:9.1f} MB")
        experiment.core.close()


if __name__ == "__main__":
    main()
