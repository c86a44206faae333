"""Runs a program with xc in one configuration, and says how it differs from the oracle."""

import itertools
import json
import os
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from fuzzing.oracle import Expected

# Processor time, since a run at a low priority may wait for long.
SECONDS = 300
INTERPRETER = ["interpret", "--steps", "50000000"]


@dataclass(frozen=True)
class Configuration:
    # None for the IL's interpreter.
    target: str | None
    level: str

    def __str__(self) -> str:
        return f"{self.target or 'interpreter'} {self.level}"


@dataclass(frozen=True)
class Difference:
    # What shrinking has to keep.
    kind: str
    details: str


CONFIGURATIONS = [
    Configuration(None, "-O2"),
    Configuration("riscv32", "-O2"),
    Configuration("cortex-m4f", "-Os"),
    Configuration("riscv32", "-O0"),
    Configuration(None, "-Os"),
    Configuration("cortex-m4f", "-O2"),
    Configuration("riscv32", "-Os"),
    Configuration("cortex-m3", "-O0"),
]


def compare(xc: Path, text: str, expected: Expected, configuration: Configuration) -> Difference | None:
    with tempfile.TemporaryDirectory() as folder:
        source, stats = Path(folder, "generated.py"), Path(folder, "stats.json")
        source.write_text(text, encoding="utf-8")
        on_device = ["run", "--target", configuration.target, "--timeout", str(SECONDS), "--stats", stats]
        flags = [configuration.level, *["--exact-ints"] * expected.is_wide]
        result = run_xc([xc, *(on_device if configuration.target else INTERPRETER), *flags, source])
        if result.returncode:
            return failure(result.returncode, result.stderr.decode(errors="replace"))
        if configuration.target and (leaked := json.loads(stats.read_text())["leaked_bytes"]):
            return Difference("leak", f"{leaked} bytes")
    pairs = itertools.zip_longest(expected.output.splitlines(), result.stdout.decode(errors="replace").splitlines())
    wrong = (f"expected {wanted!r}, got {found!r}" for wanted, found in pairs if wanted != found)
    return next((Difference("wrong output", details) for details in wrong), None)


def run_xc(command: list[str | Path]) -> subprocess.CompletedProcess[bytes]:
    """With the IL checked after every pass. A compiler that hangs is ended by a signal."""
    return subprocess.run(
        command,
        capture_output=True,
        env=os.environ | {"XC_CHECK_IL": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS)),
    )


def failure(status: int, stderr: str) -> Difference:
    errors = [line for line in stderr.splitlines() if line.startswith("error")]
    details = errors[0] if errors else stderr[-300:].strip()
    return Difference(f"status {status}: {' '.join(details.split()[:4]) if errors else ''}", details)
