import os
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[4]
XC = os.environ.get("XC_BINARY", str(ROOT / "target" / "checked" / "xc"))


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path.resolve() / "a project, réglé"
    folder.mkdir()
    return folder


@pytest.fixture
def save(folder):
    def save(name, text):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(textwrap.dedent(text).encode())

    return save
