"""Whole scripts, which must print what they would if the decorators did nothing."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from conftest import ROOT, examples_in

FOLDER = Path(__file__).with_name("scripts")
SCRIPTS = sorted(FOLDER.glob("*.py"))
DO_NOTHING = """
import contextlib
kernel = portable = host_only = lambda function: function
rpc = lambda function=None, flags=(): function or kernel
Device = lambda *arguments, **options: contextlib.nullcontext()
"""


def check(script, **settings):
    finished = subprocess.run(
        [sys.executable, script], env=os.environ | settings, capture_output=True, text=True, timeout=300
    )
    assert (finished.stdout, finished.returncode) == (script.with_suffix(".out").read_text(), 0), finished.stderr


@pytest.mark.parametrize("target", ["riscv32", "cortex-m4f"])
@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_on_an_emulator(script, target):
    check(script, XC_TARGET=target)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_with_decorators_that_do_nothing(script, tmp_path):
    (tmp_path / "xc.py").write_text(DO_NOTHING)
    check(script, PYTHONPATH=str(tmp_path))


def test_through_a_probe():
    check(FOLDER / "state_at_calls.py", XC_TARGET="microbit", XC_PROBE="qemu")


def test_the_prompt_keeps_values_and_a_failed_form_changes_nothing():
    typed = """
        def double(x):
            return 2 * x

        values = [double(1), 3]
        values.append(1 // 0)
        values.append(5); total = values[7]
        values + "text"
        values, double(1.5)
        total
        class Counter:
            def __init__(self, start):
                self.count = start

        counter = Counter(values[0])
        from machine import mem32
        counter.count, mem32[0x8000_0000] > 0
    """
    typed = textwrap.dedent(typed)
    finished = subprocess.run(
        [os.environ["XC_BINARY"], "repl"], input=typed, capture_output=True, text=True, timeout=300
    )
    assert finished.stdout == "([2, 3], 3.0)\n(2, True)\n"
    for complaint in ("ZeroDivisionError", "IndexError", "can only concatenate list", "name 'total' is not defined"):
        assert complaint in finished.stderr


def test_the_manuals_example(tmp_path):
    example = examples_in("host-scripts.md")[0]
    (tmp_path / "example.py").write_text(example)
    (tmp_path / "example.out").write_text(example.rpartition("  # ")[2])
    check(tmp_path / "example.py")


def test_the_parameter_scan_finds_its_peak_and_plots_it(tmp_path):
    command = [sys.executable, ROOT / "examples" / "parameter_scan.py"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300, check=True).stdout
    assert 12.48 <= float(printed.split()[4]) <= 12.52
    assert (tmp_path / "parameter_scan.png").read_bytes().startswith(b"\x89PNG")
