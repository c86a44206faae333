"""Follows the tutorials in `docs`: it saves each block that has a title, and types each command of a `console` block.

The lines under a command must be among those that it shows, in order. `...` stands for the rest of a line.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
BLOCK = re.compile(r'^```(?:console|python title="(.+?)")\n(.*?)^```', re.MULTILINE | re.DOTALL)


def follow(page, folder, variables):
    """Gives the folder that it ends in."""
    for name, text in BLOCK.findall((ROOT / "docs" / page).read_text()):
        if name:
            (folder / name).write_text(text)
            continue
        for command, *expected in (step.splitlines() for step in f"\n{text}".split("\n$ ")[1:]):
            if command.startswith("cd "):
                folder /= command.removeprefix("cd ")
                continue
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
            finished = subprocess.run(command, shell=True, cwd=folder, env=variables, **pipes)
            shown = iter(finished.stdout.replace(f"{folder}/", "").splitlines())
            for line in expected:
                pattern = re.escape(line).replace(re.escape("..."), ".*")
                assert any(re.fullmatch(pattern, it) for it in shown), f"{command}: {line}\n{finished.stdout}"
            is_to_fail = any(re.match(r"error:|\S+Underflow:", line) for line in expected)
            assert (finished.returncode != 0) == is_to_fail and (expected or not finished.stdout), finished.stdout
    return folder


@pytest.fixture
def variables():
    """With XC_INSTALLED, the command and the package are whichever the environment has."""
    if "XC_INSTALLED" in os.environ:
        return {name: value for name, value in os.environ.items() if not name.startswith("XC_")}
    folders = [Path(os.environ["XC_BINARY"]).parent, Path(sys.executable).parent, os.environ["PATH"]]
    return os.environ | {"PATH": os.pathsep.join(map(str, folders)), "PYTHONPATH": str(ROOT / "host" / "python")}


def test_firmware(tmp_path, variables):
    folder = follow("tutorial-firmware.md", tmp_path, variables)
    from matplotlib.image import imread

    assert imread(folder / "screen.png").tolist() == imread(ROOT / "docs/images/screen.png").tolist()


def test_lab(tmp_path, variables):
    pytest.importorskip("artiq.experiment", reason="ARTIQ is not installed, so the lab's tutorial is not followed")
    folder = follow("tutorial-lab.md", tmp_path, variables)
    assert all(f">{device}<" in (folder / "rabi.svg").read_text() for device in ("cooling", "probe", "pmt_sensitivity"))


def test_the_readmes_program(tmp_path):
    (tmp_path / "watch.py").write_text((ROOT / "README.md").read_text().split("```python\n")[1].split("```")[0])
    (tmp_path / "wiring.py").write_text("def wire(board):\n    board.pin(26).set_voltage(3.3)\n")
    command = [os.environ["XC_BINARY"], "run", "watch.py", "--target", "pico", "--wiring", "wiring.py"]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (finished.stdout, finished.stderr) == ("last ten: 65535 to 65535\n", "")
