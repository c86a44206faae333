"""`xc add`, with a folder of wheels for an index."""

import base64
import hashlib
import os
import subprocess
import tomllib
import zipfile

import pytest
from conftest import XC

SETTINGS = "# Mine\r\n[tool.xc]\r\nmain = 'src/main.py'  # here\r\n\r\n[tool.other]\r\nkept = 1\r\n"


def make_wheel(index, name, version, files, needs=()):
    information = f"{name}-{version}.dist-info"
    metadata = [
        "Metadata-Version: 2.1",
        f"Name: {name}",
        f"Version: {version}",
        *(f"Requires-Dist: {it}" for it in needs),
    ]
    files = files | {
        f"{information}/METADATA": "\n".join(metadata),
        f"{information}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    hashes = {path: base64.urlsafe_b64encode(hashlib.sha256(text.encode()).digest()) for path, text in files.items()}
    files[f"{information}/RECORD"] = "".join(
        f"{path},sha256={it.decode().rstrip('=')},\n" for path, it in hashes.items()
    )
    with zipfile.ZipFile(index / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


@pytest.fixture
def xc(folder, save, tmp_path):
    needs = ["Bus.Tools>=1", "Adafruit-Blinka", "RPi.GPIO", "fast", "absent; extra == 'more'", "absent; os_name == 'x'"]
    make_wheel(tmp_path, "sensor", "1.0", {"sensor/__init__.py": "from bus import NAME", "sensor/old.py": ""}, needs)
    make_wheel(tmp_path, "sensor", "2.0", {"sensor/__init__.py": "from bus import NAME\nNAME += ' again'"}, needs)
    make_wheel(tmp_path, "bus_tools", "1.0", {"bus.py": "NAME = 'bus'", "test_bus.py": "def test(): 1 / 0"}, ["sensor"])
    make_wheel(tmp_path, "fast", "1.0", {"fast.so": ""})
    make_wheel(tmp_path, "picky", "1.0", {"picky.py": ""}, ["sensor<1"])
    save("pyproject.toml", SETTINGS)
    save("src/main.py", "import sensor\nprint(sensor.NAME)\n")
    variables = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": tmp_path.as_uri()}
    return lambda *words: subprocess.run([XC, *words], cwd=folder, env=variables, capture_output=True, text=True)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def recorded(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text())["tool"]["xc"]["packages"]


def test_a_driver_comes_with_its_drivers_and_can_be_upgraded(xc, folder):
    added = xc("add", "sensor==1.0")
    assert added.returncode == 0 and "Left out fast" in added.stderr, added.stderr
    assert recorded(folder) == {"sensor": "1.0", "bus-tools": "1.0"}
    assert set(SETTINGS.encode().split(b"\n")) <= set((folder / "pyproject.toml").read_bytes().split(b"\n"))
    assert xc("run").stdout == "bus\n"
    assert "found no tests" in xc("test").stderr

    (folder / "src/lib/bus.py").unlink()
    assert xc("add").returncode == 0 and xc("run").stdout == "bus\n"
    assert xc("add", "sensor").returncode == 0 and xc("run").stdout == "bus again\n"
    assert recorded(folder)["sensor"] == "2.0"
    assert not [*folder.rglob("old.py"), *folder.rglob("sensor-1.0*"), *folder.rglob("*.so")]


@pytest.mark.parametrize(
    "package, cause",
    [
        ("sensor==2.0", "__init__.py is yours, or you have changed it"),
        ("absent", "pip could not fetch absent"),
        ("picky", "pip could not fetch sensor<1"),
        ("fast", "compiled for a desktop"),
        ("Adafruit_Blinka", "is for a desktop"),
    ],
)
def test_a_refusal_changes_nothing(xc, folder, save, package, cause):
    assert xc("add", "sensor==1.0").returncode == 0
    save("src/lib/sensor/__init__.py", "NAME = 'mended'")
    before, refused = contents(folder), xc("add", package)
    assert refused.returncode == 2 and cause in refused.stderr and contents(folder) == before, refused.stderr
