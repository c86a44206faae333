"""Runs a script with xc and with decorators that do nothing, each in a fork that has its imports already."""

import contextlib
import importlib
import itertools
import os
import re
import runpy
import signal
import sys
import tempfile
import traceback
import types
from pathlib import Path

from fuzzing.cases import ROOT

# Of the clock, which a run at a low priority needs much of.
SECONDS = 1800


def prepare(xc: Path) -> None:
    os.environ.update(XC_BINARY=str(xc.resolve()), OPENBLAS_NUM_THREADS="1")
    sys.path.insert(0, str(ROOT / "host/python"))
    for module in ("xc", "numpy", "pkgutil"):
        importlib.import_module(module)


class Refused(Exception):
    """With the error that the script was written to draw."""


def difference(text: str, refusal: str | None = None, checks_il: bool = True) -> str | None:
    os.environ["XC_CHECK_IL"] = "1" if checks_il else ""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "script.py")
        script.write_text(text, encoding="utf-8")
        (expected, complaint), (found, error) = (_run(script, is_oracle) for is_oracle in (True, False))
    if complaint:
        raise RuntimeError(f"a generated script fails in CPython:\n{complaint}")
    if error and refusal and re.search(f"^xc.TransferError: .*({refusal})", error, re.MULTILINE):
        raise Refused
    if error:
        return error[-1500:]
    pairs = itertools.zip_longest(expected.splitlines(), found.splitlines())
    return next((f"expected {wanted!r}\n     got {got!r}" for wanted, got in pairs if wanted != got), None)


def _run(script: Path, is_oracle: bool) -> tuple[str, str]:
    """Gives what it printed, and why it failed if it did."""
    output, errors = script.with_name("output"), script.with_name("errors")
    sys.stdout.flush()
    if (child := os.fork()) == 0:
        status = 1
        try:
            with output.open("w", encoding="utf-8") as sys.stdout, errors.open("w", encoding="utf-8") as sys.stderr:
                status = _run_in_child(script, is_oracle)
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    return output.read_text("utf-8"), errors.read_text("utf-8") or f"status {status}" if status else ""


def _run_in_child(script: Path, is_oracle: bool) -> int:
    signal.alarm(SECONDS)
    os.environ["XC_CACHE_DIR"] = str(script.parent)
    if is_oracle:
        sys.modules["xc"] = _doing_nothing()
    # The package prepares for less in a script that has not imported numpy.
    if "import numpy" not in script.read_text("utf-8"):
        for name in [name for name in sys.modules if name.partition(".")[0] == "numpy"]:
            del sys.modules[name]
    try:
        runpy.run_path(str(script), run_name="__main__")
    except Exception:
        traceback.print_exc()
        return 1
    return 0


def _doing_nothing() -> types.ModuleType:
    def unchanged(function: object) -> object:
        return function

    module = types.ModuleType("xc")
    vars(module).update(kernel=unchanged, portable=unchanged, rpc=unchanged)
    vars(module).update(Device=lambda *arguments, **options: contextlib.nullcontext())
    return module
