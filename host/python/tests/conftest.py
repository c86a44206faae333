import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE.parents[1]
sys.path.insert(0, str(PACKAGE))
os.environ.setdefault("XC_BINARY", str(ROOT / "target" / "checked" / "xc"))
os.environ["XC_CHECK_IL"] = "1"
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(PACKAGE), os.environ.get("PYTHONPATH")]))

import xc  # noqa: E402


def examples_in(page):
    return [block.split("```")[0] for block in (ROOT / "docs" / page).read_text().split("```python\n")[1:]]


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    os.environ["XC_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def device():
    with xc.Device("riscv32", optimisation="0") as device:
        yield device


@pytest.fixture
def script(tmp_path):
    """Starts a script of this text."""

    def start(text, **options):
        path = tmp_path / "a script, réglé.py"
        path.write_text(textwrap.dedent(text))
        pipe = subprocess.PIPE
        return subprocess.Popen([sys.executable, "-u", path], stdout=pipe, stderr=pipe, text=True, **options)

    return start


def descendants(pid):
    children = [
        int(word) for task in Path(f"/proc/{pid}/task").glob("*") for word in (task / "children").read_text().split()
    ]
    return [each for child in children for each in (child, *descendants(child))]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
