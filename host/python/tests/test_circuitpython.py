"""Adafruit's drivers, as PyPI has them, on fake buses; and CircuitPython's modules on QEMU's boards.

On xc only `machine` is faked. CPython has stand-ins for the board's modules, and Adafruit's own packages for the rest.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

FAKES = Path(__file__).with_name("circuitpython")
DRIVERS = ROOT / "target" / "circuitpython-drivers"
EXAMPLE = ROOT / "examples" / "weather_display.py"
BUILT_IN = (
    "adafruit_bus_device",
    "adafruit_pixelbuf.py",
    "circuitpython_typing",
    "typing_ext*",
)
PROGRAMS = sorted(path.stem for path in (FAKES / "programs").glob("*.py") if path.stem != "weather")


def output(*command, folder, **environment):
    finished = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout


def xc(*arguments, folder, **environment):
    return output(os.environ["XC_BINARY"], *arguments, folder=folder, **environment)


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    folder = shutil.copytree(ROOT / "runtime" / "lib", tmp_path_factory.mktemp("fake") / "library")
    shutil.copy(FAKES / "device" / "machine.py", folder / "machine" / "__init__.py")
    shutil.copy(FAKES / "wire.py", folder)
    # The fake chip has no timer that could end a doze.
    idle = folder / "machine" / "_idle.py"
    idle.write_text(idle.read_text().replace('has_driver("alarm")', "False"))
    return folder


@pytest.fixture
def project(tmp_path):
    assert DRIVERS.is_dir(), "run scripts/install-packages --tests"
    shutil.copytree(DRIVERS, tmp_path / "lib", ignore=shutil.ignore_patterns("*.dist-info", "__pycache__", *BUILT_IN))
    shutil.copy(EXAMPLE, tmp_path)
    return tmp_path


def compare(program, processor, project, library):
    shutil.copy(FAKES / "programs" / f"{program}.py", project / "main.py")
    (project / "fake.toml").write_text(f'inherits = "{processor}"\n' + (FAKES / "device" / "target.toml").read_text())
    path = os.pathsep.join(map(str, [FAKES, FAKES / "cpython", DRIVERS]))
    expected = output(sys.executable, "-B", "main.py", folder=project, PYTHONPATH=path)
    flags = "--target", "fake.toml", "--timeout", "120", "-O0" if processor == "riscv32" else "-Os"
    assert xc("run", "main.py", *flags, folder=project, XC_LIBRARY=str(library)) == expected
    return expected


@pytest.mark.parametrize(
    "program, processor",
    [(name, "riscv32") for name in PROGRAMS] + [(name, "cortex-m3") for name in ("gps", "lis3mdl", "max31865")],
)
def test_a_driver_does_what_it_does_in_cpython(program, processor, project, library):
    assert " write" in compare(program, processor, project, library)


def test_the_example_gives_the_data_sheets_readings_on_arm(project, library):
    (project / "lib" / "adafruit_framebuf.py").unlink()
    printed = compare("weather", "cortex-m4f", project, library)
    assert "   25.1 C\n 1006.5 hPa\n" in printed


@pytest.mark.parametrize("program", ["neopixels", "ds1307"])
def test_adafruits_own_packages_can_replace_the_built_in_ones(program, project, library):
    shutil.copytree(DRIVERS / "adafruit_bus_device", project / "lib" / "adafruit_bus_device")
    shutil.copy(DRIVERS / "adafruit_pixelbuf.py", project / "lib")
    compare(program, "riscv32", project, library)


@pytest.mark.parametrize("board", ["pico", "blackpill"])
def test_the_example_builds_with_only_the_two_drivers(board, tmp_path):
    shutil.copytree(DRIVERS / "adafruit_bme280", tmp_path / "lib" / "adafruit_bme280")
    shutil.copy(DRIVERS / "adafruit_ssd1306.py", tmp_path / "lib")
    shutil.copy(EXAMPLE, tmp_path)
    xc("build", EXAMPLE.name, "--target", board, "-Os", "-o", "image.uf2", folder=tmp_path)
    assert (tmp_path / "image.uf2").read_bytes().startswith(b"UF2\n")


@pytest.mark.parametrize("board", sorted(path.stem for path in (FAKES / "boards").glob("*.py")))
def test_the_modules_do_what_circuitpython_documents(board):
    """Each of these programs asserts, on the target that it is named for."""
    flags = "--target", board.replace("_", "-"), "-O0", "--timeout", "120"
    assert xc("run", f"{board}.py", *flags, folder=FAKES / "boards") == "done\n"


@pytest.mark.parametrize(
    "board, statement, complaint",
    [
        ("riscv32", "board.I2C()", "no pins named SCL and SDA"),
        ("pico", "board.SPI()", "no pin named SCK"),
        ("microbit", "pwmio.PWMOut(board.P0)", "no PWM on this chip"),
        ("pico", "busio.I2C(5, 4)", "must be of type Pin, not int"),
        ("pico", "print(board.D13)", "no attribute 'D13'"),
    ],
)
def test_what_a_target_lacks_is_refused(board, statement, complaint, tmp_path):
    (tmp_path / "main.py").write_text(f"import board, busio, pwmio\n{statement}\n")
    command = os.environ["XC_BINARY"], "check", "main.py", "--target", board
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert finished.returncode != 0 and complaint in finished.stderr
